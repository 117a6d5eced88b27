"""Makes NVIDIA_TF32_OVERRIDE=0 hold for XLA too. NVIDIA's libraries read it, but XLA compiles products of its own.

A .pth file calls `install` where the variable is 0 and TensorFlow has TF32, so this needs no Python before 3.6.
"""

import sys
from importlib.machinery import ExtensionFileLoader, PathFinder

MYPY = False
if MYPY:
    from importlib.machinery import ModuleSpec  # noqa: F401
    from types import ModuleType  # noqa: F401
    from typing import Sequence  # noqa: F401

# tf.config.experimental.enable_tensor_float_32_execution calls this module. Its folder differs between releases.
_SWITCH = "._pywrap_tensor_float_32_execution"


class _TurningOff(ExtensionFileLoader):
    def exec_module(self, module):
        # type: (ModuleType) -> None
        ExtensionFileLoader.exec_module(self, module)
        module.enable(False)


class _Finder(object):
    def find_spec(self, name, path=None, target=None):
        # type: (str, Sequence[str] | None, object) -> ModuleSpec | None
        spec = PathFinder.find_spec(name, path) if name.endswith(_SWITCH) else None
        if spec and spec.origin:
            spec.loader = _TurningOff(name, spec.origin)
        return spec


def install():
    # type: () -> None
    sys.meta_path.insert(0, _Finder())
