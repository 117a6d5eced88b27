"""Checks of the CUDA libraries, which need no GPU."""

import ctypes
import re

from tfmatrix_image.checks import Failed, expect, expect_version

MYPY = False
if MYPY:
    from typing import Any, Dict  # noqa: F401


def load(image):
    # type: (Dict[str, Any]) -> str
    """Opens each by its soname, as TensorFlow does. If one is missing, TensorFlow only warns and uses the CPU."""
    errors = []
    for soname in image["libraries"]:
        try:
            ctypes.CDLL(soname)
        except OSError as error:
            errors.append(str(error))
    expect(not errors, "; ".join(errors))
    return "all %d load" % len(image["libraries"])


def versions(image):
    # type: (Dict[str, Any]) -> str
    loaded = {soname.partition(".")[0]: soname for soname in image["libraries"]}
    ctypes.CDLL(loaded["libcudart"])
    # cudaRuntimeGetVersion fails where there is no driver, so the name of the loaded file has to tell.
    with open("/proc/self/maps") as maps:
        cudart = re.search(r"/libcudart\.so\.([0-9.]+)", maps.read())
    if not cudart:
        raise Failed("the CUDA runtime's file has no version in its name")

    get_version = ctypes.CDLL(loaded["libcudnn"]).cudnnGetVersion
    get_version.restype = ctypes.c_size_t
    number = get_version()
    cudnn = "%d.%d.%d" % (number // 1000, number % 1000 // 100, number % 100)
    found = [expect_version("CUDA", cudart.group(1), image["cuda"]), expect_version("cuDNN", cudnn, image["cudnn"])]
    return ", ".join(found)
