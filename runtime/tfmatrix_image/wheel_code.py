"""Checks that a GPU could load every module of the installed TensorFlow. This reads files, and runs no kernel."""

import os
import re
import sysconfig

from tfmatrix_image import fat_binaries, manifest, probe, ptxas
from tfmatrix_image.checks import Failed, expect
from tfmatrix_image.gpu_code import MACHINE_CODE, PTX, can_load, fits

MYPY = False
if MYPY:
    from typing import Dict, Iterator, List, Tuple  # noqa: F401

    Module = List[fat_binaries.Entry]

# TensorFlow 1.15 to 2.1 keep their libraries in the second.
_PACKAGES = ("tensorflow", "tensorflow_core")
_KERNELS = "/opt/kernels/lib"
# ptxas takes minutes over the largest modules.
_LARGEST_SAMPLE = 1 << 17
_SAMPLES_OF_A_KIND = 3


def check():
    # type: () -> str
    capability = probe.gpus()[0]["capability"]
    site_packages = [os.path.join(sysconfig.get_path("platlib"), package) for package in _PACKAGES]
    libraries = _libraries([_KERNELS] if manifest.is_bridged() else site_packages)
    found = [module for path in libraries for module in fat_binaries.modules_in(path)]
    return "%s %s" % (judge(found, capability), compile_sample(kernels(found), capability))


def _libraries(folders):
    # type: (List[str]) -> List[str]
    paths = (os.path.join(folder, name) for top in folders for folder, _, names in os.walk(top) for name in names)
    return sorted({os.path.realpath(path) for path in paths if re.search(r"\.so(\.\d+)*$", path)})


def kernels(modules):
    # type: (List[Module]) -> List[Module]
    """TensorFlow's kernels hold both kinds of code, unless the whole wheel was built with only one.

    The other modules are mostly parts of NCCL or TensorRT, which training on one GPU does not load.
    """
    return [module for module in modules if {entry.kind for entry in module} == {PTX, MACHINE_CODE}] or modules


def _code(module, kind):
    # type: (Module, str) -> Iterator[Tuple[str, str]]
    return ((kind, entry.target()) for entry in module if entry.kind == kind)


def judge(modules, capability):
    # type: (List[Module], str) -> str
    needed = kernels(modules)
    expect(needed, "TensorFlow's libraries hold no GPU code")
    gpu = "a simulated GPU of compute capability " + capability
    compiled_later = [module for module in needed if not can_load(_code(module, MACHINE_CODE), capability)]
    unfit = [module for module in compiled_later if not can_load(_code(module, PTX), capability)]
    if unfit:
        held = (", ".join(target for _, target in _code(unfit[0], kind)) or "none" for kind in (MACHINE_CODE, PTX))
        example = "The first has machine code for %s, and PTX for %s." % tuple(held)
        raise Failed("%d of %d modules have no code for %s. %s" % (len(unfit), len(needed), gpu, example))
    counts = (len(needed), gpu, len(needed) - len(compiled_later), len(compiled_later))
    story = "All %d modules of kernels have code for %s: %d as machine code, and %d as PTX." % counts
    others = len(modules) - len(needed)
    return story + (" Another %d hold only one kind of code, and were not judged." % others if others else "")


def compile_sample(modules, capability):
    # type: (List[Module], str) -> str
    """ptxas stands in for the driver's compiler. It gets the largest few small modules of each version and target."""
    if not ptxas.is_installed():
        return "No sample was compiled, because this image has no ptxas."
    target = ptxas.target_of(capability)
    kinds = {}  # type: Dict[Tuple[str, str], List[bytes]]
    small = (entry for module in modules for entry in module if entry.kind == PTX and entry.size <= _LARGEST_SAMPLE)
    for entry in small:
        text = entry.text()
        version = re.search(b"\\.version (\\d+\\.\\d+)", text)
        if version and b".entry" in text and fits(PTX, entry.target(), capability):
            kinds.setdefault((version.group(1).decode("ascii"), entry.target()), []).append(text)
    if not kinds:
        return "No sample was compiled, because the wheel has no small PTX for %s." % target

    compiled = 0
    for (ptx_version, built_for), texts in sorted(kinds.items()):
        # ptxas takes PTX for one capability alone only under that very name.
        name = built_for if built_for.endswith("a") else target
        if ptxas.error_in_empty_kernel(name, ptx_version):
            continue
        for text in sorted(texts, key=len)[-_SAMPLES_OF_A_KIND:]:
            error = ptxas.error_in(text, name)
            expect(not error, "the wheel's PTX does not compile for %s: %s" % (target, error))
            compiled += 1
    if not compiled:
        return "No sample was compiled, because this image's ptxas does not know %s or the PTX's version." % target
    return "ptxas compiled a sample of %d for %s." % (compiled, target)
