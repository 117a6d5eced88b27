"""Runs TensorBoard, and answers only requests that have the token or that come from this container's own programs.

Usage: python serve_tensorboard.py TENSORBOARD LOGS --host=ADDRESS --port=PORT

No release has a login. All of them serve through the standard library's request handler, so the check goes there.
"""

import glob
import hmac
import os
import re
import runpy
import socket
import struct
import sys
import tempfile

if sys.version_info[0] == 2:
    from BaseHTTPServer import BaseHTTPRequestHandler
else:
    from http.server import BaseHTTPRequestHandler

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401


def is_from_here(connection):
    # type: (socket.socket) -> bool
    """Tell whether a process that we can see holds the other end. Its address proves nothing on a shared network."""
    ends = [
        "%08X:%04X" % (struct.unpack("=I", socket.inet_aton(address))[0], port)
        for address, port in (connection.getpeername(), connection.getsockname())
    ]
    with open("/proc/net/tcp") as table:
        sockets = ["socket:[%s]" % row[9] for row in map(str.split, table) if row[1:3] == ends]
    for descriptor in glob.glob("/proc/[0-9]*/fd/*") if sockets else ():
        try:
            if os.readlink(descriptor) in sockets:
                return True
        except OSError:
            pass
    return False


def require(token):
    # type: (str) -> None
    handler = BaseHTTPRequestHandler  # type: Any
    parse_request, end_headers = handler.parse_request, handler.end_headers

    def cookie(self):
        # type: (Any) -> str
        """A browser has one set of cookies for all ports of a host."""
        return "tensorboard-%d-token" % self.connection.getsockname()[1]

    def checking(self):
        # type: (Any) -> bool
        self.has_token = False
        if not parse_request(self):
            return False
        offered = re.findall(r"[?&]token=([0-9a-f]+)", self.path)
        offered += re.findall(cookie(self) + "=([0-9a-f]+)", self.headers.get("Cookie", ""))
        offered += re.findall(r"^token ([0-9a-f]+)", self.headers.get("Authorization", ""))
        self.has_token = any(hmac.compare_digest(each, token) for each in offered)
        if self.has_token or is_from_here(self.connection):
            return True
        self.send_error(403, "Open the address that tfmatrix printed, with its token")
        return False

    def remembering(self):
        # type: (Any) -> None
        if getattr(self, "has_token", False):
            self.send_header("Set-Cookie", "%s=%s; Path=/; HttpOnly; SameSite=Lax" % (cookie(self), token))
        end_headers(self)

    handler.parse_request, handler.end_headers = checking, remembering


def plain_name(logs):
    # type: (str) -> str
    """TensorBoard reads a comma or a colon as part of a list of named folders, so such a folder gets a link."""
    if re.match(r"\w+://", logs):
        return logs
    folder = os.path.abspath(os.path.expanduser(logs))
    if not re.search("[,:]", folder):
        return folder
    link = os.path.join(tempfile.mkdtemp(), "logs")
    os.symlink(folder, link)
    return link


def main(program, logs, *flags):
    # type: (str, str, str) -> None
    require(os.environ.pop("TFMATRIX_TENSORBOARD_TOKEN"))
    # From 2.5 on, it would start a second server for the data, which asks for no token.
    sys.modules["tensorboard_data_server"] = None  # type: ignore[assignment]
    sys.argv = [program, "--logdir=" + plain_name(logs)] + list(flags)
    runpy.run_path(program, run_name="__main__")


if __name__ == "__main__":
    main(*sys.argv[1:])
