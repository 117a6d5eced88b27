"""The only way to a session of the old release itself, on its own CPU kernels."""

import os
import threading
from contextlib import contextmanager

from tensorflow.core.protobuf import config_pb2

MYPY = False
if MYPY:
    from typing import Any, Callable, Iterator  # noqa: F401

_thread = threading.local()


@contextmanager
def old_kernels():
    # type: () -> Iterator[None]
    """A session that this thread makes meanwhile belongs to the old release, for all of its life."""
    before, _thread.wanted = is_wanted(), True
    try:
        yield
    finally:
        _thread.wanted = before


def is_wanted():
    # type: () -> bool
    return getattr(_thread, "wanted", False)


def cpu_config(config):
    # type: (Any) -> Any
    """Return a copy that hides the GPUs. 1.15's own wheel is also built for them, and would take memory on each."""
    copy = config_pb2.ConfigProto.FromString(config.SerializeToString() if config else b"")
    copy.device_count["GPU"] = 0
    return copy


def without_xla_flags(make_devices):
    # type: (Callable[..., Any]) -> Callable[..., Any]
    """XLA_FLAGS is meant for the kernels. The old release reads it with its first devices, and aborts at a new flag."""

    def call(*given, **named):
        # type: (*Any, **Any) -> Any
        flags = os.environ.pop("XLA_FLAGS", None)
        try:
            return make_devices(*given, **named)
        finally:
            if flags is not None:
                os.environ["XLA_FLAGS"] = flags

    return call
