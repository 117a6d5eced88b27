"""Turns a command that builds an op for the old release into one that builds its twin. Everything here is pure."""

import copy
import os
import re

from tfmatrix_devel import rules

MYPY = False
if MYPY:
    from typing import Any, Dict, List, Sequence, Tuple  # noqa: F401

_MAKES_OBJECT = re.compile(r"(-c|-dc|-dw|-dlink|--compile|--device-(c|w|link))$")
_SHARED = re.compile(r"(-Wl,)?--?shared$")
_RELOCATABLE = re.compile(r"(-dc|-dlink|--device-(c|link)|-rdc|--relocatable-device-code)(=|$)")
_OUTPUT = re.compile(r"(-o|--output-file)(=|$)")
# The twin leaves no file in the repo, and the later headers' warnings must not stop it.
_LEFT_OUT = re.compile(r"--?(keep|save-temps(=.*)?)$|-Wp,-M|-MF.|-Werror(?!$)|-pedantic-errors$")
_LEFT_OUT_WITH_VALUE = re.compile(r"(-MF|--dependency-output|--?keep-dir|-odir|--output-directory)(=|$)")


def is_shared(call):
    # type: (rules.Call) -> bool
    return call.links and any(_SHARED.match(each) for each in call.arguments)


def products(call):
    # type: (rules.Call) -> List[Tuple[str, List[str]]]
    """This gives each file that needs a twin, with the arguments that make it alone and do not name it."""
    makes_object = any(_MAKES_OBJECT.match(each) for each in call.arguments)
    if not call.is_op or call.has_one_target or not (makes_object or is_shared(call)):
        return []
    if not call.links and not call.compiles_cpp:
        return []
    arguments = call.arguments
    if not call.is_nvcc:
        arguments = [part for each in arguments for part in (["-o", each[2:]] if re.match("-o.", each) else [each])]
    arguments, named = rules.without_option(arguments, _OUTPUT)
    if named or call.links:
        return [((named or ["a_dlink.o" if makes_object else "a.out"])[-1], arguments)]
    sources = rules.inputs_of(arguments)
    return [
        (
            os.path.splitext(os.path.basename(source))[0] + ".o",
            [a for a in arguments if a == source or a not in sources],
        )
        for source in sources
    ]


def for_old_release(arguments):
    # type: (Sequence[str]) -> List[str]
    """Its GPU code is never run, so PTX for one target is enough. nvcc takes as long again for each further one."""
    targets = re.findall(r"-gencode=arch=(compute_\d+)", " ".join(arguments))
    if not targets or any(_RELOCATABLE.match(each) for each in arguments):
        return list(arguments)
    return [each for each in arguments if not each.startswith("-gencode=")] + ["-arch=" + targets[0]]


def for_kernels(call, arguments, output, image):
    # type: (rules.Call, Sequence[str], str, Dict[str, Any]) -> List[str]
    """A symbol that the library lacks is an error now, and not when it is loaded.

    A unique symbol, such as a static variable of an inline function, would be shared with the old release.
    """
    kernels, twin = image["twin"], copy.copy(call)
    kept = [each for each in rules.without_option(arguments, _LEFT_OUT_WITH_VALUE)[0] if not _LEFT_OUT.match(each)]
    twin.arguments = [each.replace(image["headers"], kernels["headers"]) for each in kept]
    more = ["-w"] + (["-Xcompiler"] if call.is_nvcc else []) + ["-fno-gnu-unique"]
    if is_shared(call):
        more += ["-ldl", "-lpthread", "-lrt", "-Xlinker", "--no-undefined"]
    return rules.correct(twin, dict(image, **kernels))[0] + more + ["-o", output]


def linked_files(arguments):
    # type: (Sequence[str]) -> List[List[str]]
    """For each argument, this gives the paths that it may stand for, in the order in which the linker tries them."""
    pairs = zip([""] + list(arguments), arguments)
    folders = [each if flag == "-L" else each[2:] for flag, each in pairs if flag == "-L" or re.match("-L.", each)]

    def paths(argument):
        # type: (str) -> List[str]
        if rules.TENSORFLOW_LIBRARY.match(argument):
            return []
        if not argument.startswith("-l"):
            return [argument]
        names = [argument[3:]] if argument.startswith("-l:") else ["lib" + argument[2:] + e for e in (".so", ".a")]
        return [os.path.join(folder, name) for folder in folders for name in names]

    return [paths(each) for each in arguments]
