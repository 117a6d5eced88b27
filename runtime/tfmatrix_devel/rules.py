"""Corrects the arguments of an old build script for this image. Nothing here reads a file or starts a program.

A rule takes the arguments, and returns them with a few words on what it changed, or with None.
"""

import os
import re

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Optional, Pattern, Sequence, Tuple  # noqa: F401

    Corrected = Tuple[List[str], Optional[str]]

NVCC = "nvcc"
_CPP_SOURCE = re.compile(r"[^-].*\.(cc|cpp|cxx|C|cu)$")
_INPUT = re.compile(r"[^-].*\.(cc|cpp|cxx|C|cu|c|o|obj|a)$")
_OUTPUT = re.compile(r"(-o|--output-file|-MT|-MF|-MQ)$")
_NAMES_TENSORFLOW = re.compile(r"/tensorflow(_core)?/+include\b|tensorflow_framework|_pywrap_tensorflow")
TENSORFLOW_LIBRARY = re.compile(r"(-l:?|[^-].*/)?(lib)?(tensorflow_framework|_pywrap_tensorflow\w*)(\.so[.\d]*)?$")
_RUNTIME = re.compile(r"-lcudart(_static)?$|[^-].*/libcudart(\.so[.\d]*|_static\.a)$")
_RUNTIME_OPTION = re.compile(r"--?cudart(=|$)")
_HOST_COMPILER = re.compile(r"(-ccbin|--compiler-bindir)(=|$)")
_STANDARD = re.compile(r"--?std(=|$)")
_ARCHITECTURE = re.compile(r"--?(arch|gpu-architecture|gencode|generate-code|code|gpu-code)(=|$)")
_ABI = re.compile(r"(_GLIBCXX_USE_CXX11_ABI ?= ?)[01]")
_ONE_TARGET = re.compile(r"(-E|-MM?|--preprocess|--generate(-nonsystem)?-dependencies|--?ptx|--?cubin)$")
_NO_LINK = re.compile(r"(-c|-S|-dc|-dw|-lib|--compile|--device-[cw]|--lib|--?fatbin|--?cuda|-fsyntax-only)$")
_OLD_SPELLINGS = {"0x": "11", "1y": "14", "1z": "17", "2a": "20"}


class Call(object):
    """`mentions_tensorflow` and `has_gpu_code` say what its input files hold. `gpus` finds the wanted capabilities."""

    def __init__(self, program, arguments, mentions_tensorflow=False, has_gpu_code=False, gpus=list):
        # type: (str, Sequence[str], bool, bool, Callable[[], List[str]]) -> None
        files = inputs_of(arguments)
        self.program, self.arguments, self.gpus = program, list(arguments), gpus
        self.is_nvcc = program == NVCC
        self.has_inputs = bool(files)
        self.compiles_cpp = any(_CPP_SOURCE.match(each) for each in files)
        self.has_one_target = any(_ONE_TARGET.match(each) for each in arguments)
        self.links = bool(files) and not self.has_one_target and not any(_NO_LINK.match(each) for each in arguments)
        self.is_op = bool(files) and (mentions_tensorflow or any(_NAMES_TENSORFLOW.search(each) for each in arguments))
        self.uses_cuda = self.is_nvcc or has_gpu_code or any(_RUNTIME.match(each) for each in arguments)


def inputs_of(arguments):
    # type: (Sequence[str]) -> List[str]
    before = [""] + list(arguments)
    return [each for flag, each in zip(before, arguments) if _INPUT.match(each) and not _OUTPUT.match(flag)]


def without_option(arguments, option):
    # type: (Sequence[str], Pattern[str]) -> Tuple[List[str], List[str]]
    """This also gives the option's values, each of which may follow `=` or be the next argument."""
    kept, values, rest = [], [], iter(arguments)
    for each in rest:
        if not option.match(each):
            kept.append(each)
        else:
            values.append(each.partition("=")[2] if "=" in each else next(rest, ""))
    return kept, values


def command(program, arguments, image):
    # type: (str, Sequence[str], Dict[str, Any]) -> List[str]
    """nvcc must call the real g++, and not the wrapper. This is so even with the corrections turned off."""
    if program == NVCC:
        arguments = ["-ccbin", image["programs"]["g++"]] + without_option(arguments, _HOST_COMPILER)[0]
    return [image["programs"][program]] + list(arguments)


def headers(arguments, call, image):
    # type: (List[str], Call, Dict[str, Any]) -> Corrected
    """With debug checks on, TensorFlow's headers call functions that its libraries do not have."""
    if not (call.is_op and call.compiles_cpp):
        return arguments, None
    more = ["-DNDEBUG"] + (["--expt-relaxed-constexpr"] if call.is_nvcc else [])
    return ["-I" + each for each in image["include"]] + arguments + more, "this TensorFlow's headers come first"


def standard(arguments, call, image):
    # type: (List[str], Call, Dict[str, Any]) -> Corrected
    """Too late a standard is wrong too: from C++17 on, Abseil's types are others than an older wheel was built with."""
    kept, asked = without_option(arguments, _STANDARD)
    year = asked[-1].rpartition("+")[2] if asked else ""
    if not (call.is_op and call.compiles_cpp) or _OLD_SPELLINGS.get(year, year) in image["standards"]:
        return arguments, None
    return kept + ["-std=c++" + image["standards"][0]], "the standard is C++" + image["standards"][0]


def abi(arguments, call, image):
    # type: (List[str], Call, Dict[str, Any]) -> Corrected
    """The flag may also be inside another option, as in --compiler-options '-fPIC -D_GLIBCXX_USE_CXX11_ABI=0'."""
    if not (call.compiles_cpp and (call.is_op or call.is_nvcc)):
        return arguments, None
    corrected = [_ABI.sub(r"\g<1>%d" % image["abi"], each) for each in arguments]
    if call.is_op and not image["abi"] and not any(_ABI.search(each) for each in arguments):
        corrected.append("-D_GLIBCXX_USE_CXX11_ABI=0")
    return corrected, None if corrected == arguments else "_GLIBCXX_USE_CXX11_ABI is %d" % image["abi"]


def framework(arguments, call, image):
    # type: (List[str], Call, Dict[str, Any]) -> Corrected
    """Before 1.4 there is no such library. An op then takes its symbols from the process that loads it."""
    if not (call.is_op and call.links):
        return arguments, None
    named = [each for each in arguments if TENSORFLOW_LIBRARY.match(each)]
    kept = [each for each in arguments if each not in named]
    wanted = ["-l:" + os.path.basename(each) for each in image["framework"]]
    folders = ["-L" + os.path.dirname(each) for each in image["framework"][:1]]
    says = "TensorFlow's library is linked" if wanted else "this TensorFlow has no library to link"
    return kept + folders + wanted, None if named == wanted else says


def runtime(arguments, call, image):
    # type: (List[str], Call, Dict[str, Any]) -> Corrected
    """A runtime that is not the image's is linked statically, so that it stays private to the op.

    TensorFlow 1.15 has stubs of the runtime. With a second, shared one, an op's calls are split between the two, and
    the heap is corrupt when the process ends.
    """
    if not (image["nvcc"] and call.uses_cuda and call.links):
        return arguments, None
    kept = [each for each in without_option(arguments, _RUNTIME_OPTION)[0] if not _RUNTIME.match(each)]
    folders = ["-L" + each for each in image["cuda_libraries"]]
    if image["own_runtime"]:
        wanted = ["-cudart=static"] if call.is_nvcc else ["-lcudart_static", "-ldl", "-lrt", "-lpthread"]
        return kept + folders + wanted, "the runtime of CUDA %s is linked statically" % image["nvcc"]
    says = None if "-lcudart" in arguments else "the image's CUDA runtime is linked"
    return kept + folders + ["-cudart=shared" if call.is_nvcc else "-lcudart"], says


def _numbers(capability):
    # type: (str) -> List[int]
    return [int(part) for part in capability.split(".")]


def targets_for(gpus, image):
    # type: (Sequence[str], Dict[str, Any]) -> List[str]
    """A GPU that nvcc does not know gets the nearest earlier target, whose PTX the driver can compile."""
    known = image["capabilities"]
    nearest = [[each for each in known if _numbers(each) <= _numbers(gpu)][-1:] for gpu in gpus]
    return sorted({each for found in nearest for each in found}, key=_numbers) or list(image["targets"])


def architectures(arguments, call, image):
    # type: (List[str], Call, Dict[str, Any]) -> Corrected
    if not (call.is_nvcc and call.has_inputs):
        return arguments, None
    targets = targets_for(call.gpus(), image)
    names = [each.replace(".", "") for each in targets]
    kept, asked = without_option(arguments, _ARCHITECTURE)
    if call.has_one_target:
        return kept + ["-arch=sm_" + names[0]], None
    wanted = ["-gencode=arch=compute_%s,code=sm_%s" % (name, name) for name in names]
    wanted.append("-gencode=arch=compute_%s,code=compute_%s" % (names[-1], names[-1]))
    is_same = set(re.findall(r"_(\d+)", " ".join(asked))) == set(names)
    return kept + wanted, None if is_same else "GPU code is for compute capability " + ", ".join(targets)


def correct(call, image):
    # type: (Call, Dict[str, Any]) -> Tuple[List[str], List[str]]
    """This gives the arguments and the changes. A call that is no TensorFlow op and no CUDA code stays as it is."""
    arguments, changes = call.arguments, []
    for rule in (headers, standard, abi, framework, runtime, architectures):
        arguments, change = rule(arguments, call, image)
        changes += [change] if change else []
    return arguments, changes
