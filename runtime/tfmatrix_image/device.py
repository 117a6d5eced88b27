"""Checks of the GPU itself, through the driver alone."""

import ctypes
import os
import time

from tfmatrix_image import driver, probe
from tfmatrix_image.checks import expect

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

_BYTES = 32 << 20
_COPIES = 10


def query():
    # type: () -> str
    gpu = probe.gpus()[0]
    facts = (gpu["name"], gpu["capability"], gpu["memory"] >> 20, gpu["multiprocessors"], driver.version() or "unknown")
    return "%s, compute capability %s, %d MiB, %d multiprocessors, driver %s" % facts


def bandwidth():
    # type: () -> str
    """With pinned host memory, as NVIDIA's bandwidthTest measures it."""
    cuda = driver.Driver()
    cuda.use_first_gpu()
    size = ctypes.c_size_t(_BYTES)

    def rate(function, target, source):
        # type: (str, Any, Any) -> float
        cuda.call(function, target, source, size)
        started = time.time()
        for _ in range(_COPIES):
            cuda.call(function, target, source, size)
        cuda.call("cuCtxSynchronize")
        return _BYTES * _COPIES / (time.time() - started) / 1e9

    on_gpu = cuda.get(ctypes.c_uint64, "cuMemAlloc_v2", size)
    on_host = cuda.get(ctypes.c_void_p, "cuMemHostAlloc", size, 0)
    data = os.urandom(_BYTES)
    ctypes.memmove(on_host, data, _BYTES)
    there = rate("cuMemcpyHtoD_v2", on_gpu, on_host)
    ctypes.memset(on_host, 0, _BYTES)
    back = rate("cuMemcpyDtoH_v2", on_host, on_gpu)
    intact = ctypes.string_at(on_host, _BYTES) == data
    cuda.call("cuMemFreeHost", on_host)
    cuda.call("cuMemFree_v2", on_gpu)
    expect(intact, "the bytes that came back from the GPU are not those that were sent")
    return "%.1f GB/s to the GPU, %.1f GB/s back" % (there, back)
