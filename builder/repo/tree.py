"""Finds the files of a repo that can hold evidence, and reads them as text however they were saved."""

import codecs
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

SAVED_FILE = "tfmatrix.yaml"
SAVED_LOCK = "tfmatrix.lock"
CODE = (".py", ".ipynb")
NATIVE = (".c", ".cc", ".cpp", ".cxx", ".pyx", ".cu")

LARGEST_TEXT = 2 << 20
LARGEST_NOTEBOOK = 50 << 20
_WANTED = re.compile(
    r"(?i)(readme|install\b|dockerfile|pipfile$|makefile$|\.python-version|runtime\.txt|tfmatrix\.|setup\.cfg|pyproject)"
    r"|.*(req|depend|constraint|pip).*\.(txt|in|pip)$|.*(env|conda).*\.ya?ml$|.*\.dockerfile$"
)
_SUFFIXES = (*CODE, *NATIVE, ".sh", ".h", ".hpp", ".pxd")
_MAYBE = (".txt", ".in", ".pip", ".yml", ".yaml", ".md", ".rst", ".cfg", ".toml", ".lock", "file", "version")
_NOT_THE_REPOS = {"__pycache__", "site-packages", "dist-packages", "node_modules", "__MACOSX"}
# After this many folders in a row with nothing to read, and none before them that had, the rest are data too.
_DATA_FOLDERS = 50


@dataclass(frozen=True)
class Entry:
    size: int
    modified_ns: int


@dataclass(frozen=True)
class Tree:
    """`files` are by their paths from `root`, in order."""

    root: Path
    files: Mapping[str, Entry] = field(default_factory=dict)

    def text(self, path: str) -> str:
        """Empty for a file that is too large or cannot be read."""
        limit = LARGEST_NOTEBOOK if path.endswith(".ipynb") else LARGEST_TEXT
        file = self.root / path
        with suppress(OSError):
            if path in self.files or file.is_file():
                with file.open("rb") as stream:
                    too_large = os.fstat(stream.fileno()).st_size > limit
                    return "" if too_large else decode(stream.read())
        return ""


def decode(data: bytes) -> str:
    """With LF line ends. What is neither UTF-8 nor UTF-16 is tried as GBK, and then taken as Latin-1."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:4]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "gb18030"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            break
    else:
        text = data.removeprefix(codecs.BOM_UTF8).decode("latin-1")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def find_files(root: Path) -> Tree:
    """Hidden folders, environments and links to folders are not entered."""
    found: dict[str, Entry] = {}

    def visit(folder: str, prefix: str) -> None:
        try:
            with os.scandir(folder) as listing:
                entries = list(listing)
        except OSError:
            return
        if prefix and any(entry.name in ("pyvenv.cfg", "conda-meta") for entry in entries):
            return
        folders = []
        for entry in entries:
            name = entry.name
            with suppress(OSError):
                if entry.is_dir(follow_symlinks=False):
                    if name[0] != "." and name not in _NOT_THE_REPOS:
                        folders.append(name)
                elif _is_wanted(prefix, name) and entry.is_file():
                    status = entry.stat()
                    found[prefix + name] = Entry(status.st_size, status.st_mtime_ns)
        inside = len(found)
        may_be_data = prefix and f"{prefix}__init__.py" not in found
        for number, name in enumerate(sorted(folders)):
            if may_be_data and number >= _DATA_FOLDERS and len(found) == inside:
                break
            if prefix.count("/") < 100:
                visit(f"{folder}/{name}", f"{prefix}{name}/")

    visit(str(root), "")
    return Tree(root, dict(sorted(found.items())))


def _is_wanted(prefix: str, name: str) -> bool:
    if name.endswith(_SUFFIXES):
        return not name.startswith("._")
    if prefix.endswith("requirements/"):
        return name.endswith(".txt")
    return (name.endswith(_MAYBE) or name[0] in "RrDd") and _WANTED.match(name) is not None
