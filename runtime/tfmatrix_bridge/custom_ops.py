"""A repo's own ops. Their library defines them for the old release, and may hold a twin of itself for the kernels."""

import ctypes
import os
import tempfile

import tensorflow
from tensorflow.core.framework import op_def_pb2

from tfmatrix_bridge import c_api
from tfmatrix_bridge.registry import REGISTRY

MYPY = False
if MYPY:
    from typing import Optional, Set  # noqa: F401

# The compilers of a bridged devel image put the twin between these two symbols.
TWIN_START, TWIN_END = "tfmatrix_twin_start", "tfmatrix_twin_end"
_loaded = set()  # type: Set[str]


def add(path, op_list):
    # type: (str, bytes) -> None
    """Take note of a library that the old release has loaded. Without a twin, its ops run through callbacks."""
    ops = {each.name for each in op_def_pb2.OpList.FromString(op_list).op} - _loaded
    if not ops or _is_tensorflows_own(path):
        return
    twin = _twin_in(path)
    if twin:
        with tempfile.NamedTemporaryFile(suffix=".so") as file:
            file.write(twin)
            file.flush()
            c_api.LoadLibrary(file.name.encode())
    _loaded.update(ops)
    REGISTRY.add_custom(ops, have_kernels=bool(twin))


def _is_tensorflows_own(path):
    # type: (str) -> bool
    """1.15 keeps its files in tensorflow_core, beside tensorflow."""
    package = os.path.dirname(os.path.realpath(tensorflow.__file__))
    return os.path.realpath(path).startswith((package + "/", package + "_core/"))


def _twin_in(path):
    # type: (str) -> Optional[bytes]
    library = ctypes.CDLL(path)
    try:
        start, end = (ctypes.addressof(ctypes.c_char.in_dll(library, each)) for each in (TWIN_START, TWIN_END))
    except ValueError:
        return None
    return ctypes.string_at(start, end - start)
