"""Prints why other programs leave no room for a check on the GPU, if that is so: python -m tfmatrix_image.busy"""

import ctypes

from tfmatrix_image import driver

MYPY = False
if MYPY:
    from typing import Optional  # noqa: F401

# CUDA 11 loads all the kernels of TensorFlow, cuBLAS and cuDNN at once. Of a small card, half is enough to try.
_NEEDED = 2 << 30
_IN_USE = "another program has it in exclusive mode"
_NO_CONTEXT = {2: "its memory is full", 46: _IN_USE, 101: _IN_USE, 216: _IN_USE}


def reason():
    # type: () -> Optional[str]
    """Any other fault is left for the checks to report."""
    free, total = ctypes.c_size_t(), ctypes.c_size_t()
    try:
        cuda = driver.Driver()
        cuda.use_first_gpu()
        cuda.call("cuMemGetInfo_v2", ctypes.byref(free), ctypes.byref(total))
    except driver.DriverError as error:
        return _NO_CONTEXT.get(error.status) if error.function != "cuInit" else None
    if free.value < min(_NEEDED, total.value // 2):
        return "only %d of its %d MiB are free" % (free.value >> 20, total.value >> 20)
    return None


if __name__ == "__main__":
    print(reason() or "")
