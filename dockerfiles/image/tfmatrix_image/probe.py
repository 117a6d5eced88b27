"""Asks the NVIDIA driver which GPUs this container has, without TensorFlow and without running a kernel."""

import ctypes
import json

MYPY = False
if MYPY:
    from typing import Any, Dict  # noqa: F401

_NO_DEVICE = 100
_CAPABILITY_MAJOR, _CAPABILITY_MINOR = 75, 76


class _DriverError(Exception):
    pass


def probe():
    # type: () -> Dict[str, Any]
    """`gpus`, and `cuda`, the newest CUDA that the driver runs. With no GPU, `problem` says why."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return {"gpus": [], "problem": "no NVIDIA driver is mounted in the container"}

    def call(function, *arguments):
        # type: (str, *Any) -> None
        status = getattr(driver, function)(*arguments)
        if status == _NO_DEVICE:
            raise _DriverError("the NVIDIA driver sees no GPU")
        if status:
            raise _DriverError("the NVIDIA driver's %s failed with error %d" % (function, status))

    def number(function, *arguments):
        # type: (str, *Any) -> int
        result = ctypes.c_int()
        call(function, ctypes.byref(result), *arguments)
        return result.value

    def describe(index):
        # type: (int) -> Dict[str, Any]
        device = number("cuDeviceGet", index)
        name = ctypes.create_string_buffer(256)
        call("cuDeviceGetName", name, len(name), device)
        major = number("cuDeviceGetAttribute", _CAPABILITY_MAJOR, device)
        minor = number("cuDeviceGetAttribute", _CAPABILITY_MINOR, device)
        return {"index": index, "name": name.value.decode("utf-8", "replace"), "capability": "%d.%d" % (major, minor)}

    try:
        call("cuInit", 0)
        version = number("cuDriverGetVersion")
        gpus = [describe(index) for index in range(number("cuDeviceGetCount"))]
    except _DriverError as error:
        return {"gpus": [], "problem": str(error)}
    if not gpus:
        return {"gpus": [], "problem": "the NVIDIA driver sees no GPU"}
    return {"gpus": gpus, "cuda": "%d.%d" % (version // 1000, version % 1000 // 10)}


if __name__ == "__main__":
    print(json.dumps(probe()))
