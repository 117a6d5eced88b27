"""Writes the headers that are searched before TensorFlow's own, which stay as they are."""

import glob
import os
import re

from tfmatrix_devel.files import read
from tfmatrix_image import twins

MYPY = False
if MYPY:
    from typing import Dict, Tuple  # noqa: F401

_MOVED = {
    "tensorflow/core/kernels/bounds_check.h": "tensorflow/core/framework/bounds_check.h",
    "tensorflow/core/util/cuda_device_functions.h": "tensorflow/core/util/gpu_device_functions.h",
    "tensorflow/core/util/cuda_kernel_helper.h": "tensorflow/core/util/gpu_kernel_helper.h",
    "tensorflow/core/util/cuda_launch_config.h": "tensorflow/core/util/gpu_launch_config.h",
    "third_party/eigen3/Eigen/Core": "Eigen/Core",
    "third_party/eigen3/unsupported/Eigen/CXX11/Tensor": "unsupported/Eigen/CXX11/Tensor",
}
_STATUS = "absl/status/status.h"
_STATUS_STARTS = re.compile(b"(?m)^class (?:\\w+ )*Status final \\{\n public:\n")
_OLD_MEMBERS = b"""\
  static Status OK() { return Status(); }
  std::string error_message() const { return std::string(message()); }
"""
_TYPES = ["tensorflow/core/%s.h" % each for each in ("framework/register_types", "framework/types", "platform/types")]
_OP, _OP_KERNEL = "tensorflow/core/framework/op.h", "tensorflow/core/framework/op_kernel.h"
_OP_NAME = """\
#pragma once
#include <cstdlib>
#include <string>
namespace tfmatrix {
inline std::string OpName(const std::string& name) {
  const char* renamed = std::getenv("%s");
  return renamed && std::string(renamed).find(" " + name + " ") != std::string::npos ? name + "%s" : name;
}
}
""" % (twins.RENAMED, twins.SUFFIX)
# Old Eigens include a header that CUDA has dropped, and the oldest also use a macro and a function of CUDA 8.
_FOR_OLD_EIGEN = b"""\
#pragma once
#undef __CUDACC_VER__
#if __CUDA_ARCH__ >= 700
__device__ inline float __shfl_xor(float value, int, int) { return value; }
#endif
"""
_INVOKER = re.compile(b"(_M_invoke\\(const _Any_data& __functor,|using _Invoker_type[^;]*,)(\\s*_ArgTypes)&&")


def for_tensorflow(include):
    # type: (str) -> Dict[str, bytes]
    """This gives each header's text by its name. `include` is the folder of TensorFlow's own."""

    def has(name):
        # type: (str) -> bool
        return os.path.exists(os.path.join(include, name))

    found = {old: ('#include "%s"\n' % new).encode() for old, new in _MOVED.items() if has(new) and not has(old)}
    # Where tensorflow::Status is Abseil's class, it lacks two members. Only a copy of the header can add them.
    if has(_STATUS):
        found[_STATUS] = _STATUS_STARTS.sub(b"\\g<0>" + _OLD_MEMBERS, read(os.path.join(include, _STATUS)))
    # CUDA has an int2 and an int4 too, which would be ambiguous in an op that says `using namespace tensorflow`.
    if b"using tsl::int4;" in read(os.path.join(include, _TYPES[-1])):
        for name in _TYPES:
            text = re.sub(b"using tsl::u?int[24];", b"", read(os.path.join(include, name)))
            found[name] = re.sub(b"\\((?:::tensorflow::)?(u?int[24])\\b", b"(::tsl::\\1", text)
    return found


def for_kernels(include):
    # type: (str) -> Dict[str, bytes]
    """With these, a twin's op can take another name. Two ops of one name would abort the process."""

    def edited(name, old, new):
        # type: (str, bytes, bytes) -> Tuple[str, bytes]
        text = read(os.path.join(include, name))
        if text.count(old) != 1:
            raise SystemExit("The kernels' %s has changed, so it cannot be corrected." % name)
        return name, b'#include "tfmatrix/op_name.h"\n' + text.replace(old, new)

    kernel = b"explicit Name(const char* op)"
    return dict(
        [
            ("tfmatrix/op_name.h", _OP_NAME.encode()),
            edited(_OP, b"builder_(name)", b"builder_(::tfmatrix::OpName(name))"),
            edited(_OP_KERNEL, kernel + b";", kernel + b" : KernelDefBuilder(::tfmatrix::OpName(op).c_str()) {}"),
        ]
    )


def for_old_release(kernels):
    # type: (str) -> Dict[str, bytes]
    """These let nvcc 12 read the old headers. That side's GPU code only has to compile, since it is never run.

    A repo may keep its libraries by the hash of their preprocessed source, which must then differ by the kernels.
    """
    text = '#include_next "%s"\nstruct tfmatrix_kernels_%s;\n' % (_OP, re.sub(r"\W", "_", kernels))
    return {_OP: text.encode(), "cuda/cuda_config.h": b"", "math_functions.hpp": _FOR_OLD_EIGEN}


def for_gcc_4(compilers):
    # type: (str) -> Dict[str, bytes]
    """GCC 4's std::function passes its arguments by value, and later ones pass references.

    An op that hands a function to a wheel from GCC 4, such as its shape function, would load and then crash.
    """
    (path,) = glob.glob(compilers + "/*/include/c++/*/bits/std_function.h") or glob.glob(
        compilers + "/lib/gcc/*/*/include/c++/bits/std_function.h"
    )
    text, count = _INVOKER.subn(b"\\1\\2", read(path))
    if count != 2:
        raise SystemExit("%s is not the header of GCC 11, so it cannot be corrected." % path)
    return {"bits/std_function.h": text}
