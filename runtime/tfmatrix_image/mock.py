"""Turns on the mock of the CUDA libraries, where memory and copies are real and kernels do nothing."""

import ctypes
import os

from tfmatrix_image import driver, manifest
from tfmatrix_image.checks import NotRun

SWITCH = "TFMATRIX_SIMULATED_LIBRARIES"
# The mock knows the runtime's structures from this major version on.
_OLDEST_CUDA = 10
# XLA would compile many forms of each product and time them, for minutes. An older XLA stops at this flag,
# and a bridged image has the old release's XLA too.
_NO_AUTOTUNING, _OLDEST_WITH_THAT_FLAG = "--xla_gpu_autotune_level=0", (2, 4)


def turn_on():
    # type: () -> None
    """It holds for this process from now on, and TensorFlow must not have looked for a GPU yet."""
    if manifest.cuda() < (_OLDEST_CUDA,):
        raise NotRun("the mock of the CUDA libraries needs CUDA %d or later" % _OLDEST_CUDA)
    driver.Driver()
    if not hasattr(ctypes.CDLL("libcuda.so.1"), "tfmatrixMachineCodeModules"):
        raise NotRun("this simulated driver has no mock of the CUDA libraries; a later tfmatrix brings one")
    os.environ[SWITCH] = "1"
    if manifest.series() >= _OLDEST_WITH_THAT_FLAG:
        os.environ.setdefault("XLA_FLAGS", _NO_AUTOTUNING)


def machine_code_modules(capability):
    # type: (str) -> int
    """This counts the modules that were compiled for exactly this capability and loaded so far."""
    return int(ctypes.CDLL("libcuda.so.1").tfmatrixMachineCodeModules(int(capability.replace(".", ""))))
