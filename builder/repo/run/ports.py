"""Claims a free port on the host's loopback address."""

import atexit
import socket
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from builder.errors import HostError

LOOPBACK = "127.0.0.1"


def claim_port(ports: Sequence[int], fix: str = "Stop the program that uses it.") -> int:
    """The container opens the port only after its build. So this process holds the UDP port of the same number.

    That keeps other runs off it, whoever starts them, and leaves nothing behind.
    """
    for port in ports:
        with ExitStack() as held, socket.socket() as probe, suppress(OSError):
            held.enter_context(socket.socket(type=socket.SOCK_DGRAM)).bind((LOOPBACK, port))
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((LOOPBACK, port))
            atexit.register(held.pop_all().close)
            return port
    raise HostError(f"Port {ports[0]} is in use.", fix)
