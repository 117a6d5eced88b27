"""Reads and writes whole files."""

import os


def read(path):
    # type: (str) -> bytes
    """This gives nothing for a file that cannot be read. The compiler will say so."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return b""
    with open(path, "rb") as file:
        return file.read()


def write(path, data):
    # type: (str, bytes) -> None
    with open(path, "wb") as file:
        file.write(data)
