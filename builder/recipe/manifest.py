"""Describes what a locked image holds, for its self-test, its GPU warning and its pip."""

import re
from collections import defaultdict
from typing import Any

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from builder.catalog.advice import alternatives
from builder.catalog.devel import has_own_runtime, judge_stack, nvcc_targets
from builder.catalog.gpu_code import cudnn_fault
from builder.catalog.load import capabilities
from builder.catalog.model import Stack
from builder.catalog.nvidia import stock_of
from builder.catalog.packages import TENSORFLOW_NAMES, library_caps, name_of, pairs_for
from builder.catalog.release_names import short_tag
from builder.catalog.verdicts import Verdict, judge
from builder.catalog.versions import numbers
from builder.errors import either
from builder.fetch.artifact import Artifact
from builder.lock.model import Group, LockedImage
from builder.matrix.spec import ImageSpec

_ONLY_FOR_BUILDING = (Group.INSTALLER, Group.UNPACKER, Group.KERNELS_PYTHON, Group.BUILD_TOOLS)


def installed(locked: LockedImage) -> list[Artifact]:
    groups = [group for group in Group if group not in _ONLY_FOR_BUILDING]
    return list(dict.fromkeys(artifact for group in groups for artifact in locked.files(group)))


def versions(locked: LockedImage) -> dict[str, str]:
    """Return the version of every installed package, by name. The compilers have their own copies of some."""
    packages = [each for each in installed(locked) if each not in locked.files(Group.KERNELS)]
    compilers_first = sorted(packages, key=lambda each: each not in locked.files(Group.COMPILERS))
    return {artifact.name: artifact.version for artifact in compilers_first}


def manifest(spec: ImageSpec, locked: LockedImage) -> dict[str, Any]:
    """Return the contents of the image's /opt/tfmatrix/image.json."""
    stack = spec.stack

    def version(group: Group, name: str) -> str | None:
        """Return the first three numbers of a version. Packagers add more, which the libraries do not report."""
        found = (each.version for each in locked.files(group) if re.search(name, each.name))
        return next((".".join(map(str, numbers(text)[:3])) for text in found), None)

    described: dict[str, Any] = {
        "tensorflow": stack.release.version,
        "python": version(Group.PYTHON, "^python$") or stack.python,
        "cuda": version(Group.CUDA, "cudatoolkit|cuda-runtime|cuda-cudart") or stack.cuda,
        "cudnn": version(Group.CUDA, "cudnn") or stack.cudnn,
        "kernels": stack.kernels.version if stack.kernels else None,
        "flavor": spec.flavor,
        "api": stack.release.version,
        "libraries": list(stack.sonames),
        "ptxas": "ptxas" in stack.cuda_files,
        "packages": [each.name for each in locked.files(Group.PACKAGES)],
    }
    if stack.devel:
        described["devel"] = {"nvcc": None}
    if stack.nvcc:
        described["devel"] = {
            "nvcc": stack.nvcc.version,
            "capabilities": stack.nvcc.capabilities,
            "targets": nvcc_targets(stack),
            "own_runtime": has_own_runtime(stack),
        }
    return described


def gpu_advice(stack: Stack) -> dict[str, dict[str, str]]:
    """Return the verdicts for the image's GPU warning, by compute capability. `other` stands for any newer GPU."""
    release = stock_of(stack.release)
    cpu_tag = short_tag(release, cpu=True)

    def advice(capability: str) -> dict[str, str]:
        judgement = judge_stack(stack, capability)
        if judgement.verdict.works:
            return {"verdict": judgement.verdict, "text": ""}
        is_stock = stack.runs_on == release
        others = alternatives(release, capability, toolkit=stack.toolkit if is_stock else None)
        tags = [f"{each.tag} (jit)" if each.verdict == Verdict.JIT else each.tag for each in others if each.tag]
        if judge(release, capability).verdict.works and (not is_stock or cudnn_fault(release, stack.cudnn or "")):
            tags = [short_tag(release)]
        text = f"{judgement.reason}\nUse the tag {either(tags or [cpu_tag])}."
        return {"verdict": judgement.verdict, "text": text}

    if not stack.toolkit:
        return {}
    other = f"It is newer than any GPU that this image knows. Use the tag {cpu_tag}."
    return {each: advice(each) for each in capabilities()} | {"other": {"verdict": Verdict.UNRELIABLE, "text": other}}


def constraints(spec: ImageSpec, locked: LockedImage) -> list[tuple[str, list[str]]]:
    """Return the constraints for pip in the image, with the reasons.

    Each package gets one line, since old versions of pip read only the first. TensorFlow's own ranges are repeated,
    since pip only warns when it breaks a package that is already installed.
    """
    release = spec.stack.release
    specifiers: dict[str, SpecifierSet] = defaultdict(SpecifierSet)
    reasons: dict[str, list[str]] = defaultdict(list)
    for text in locked.ranges:
        specifiers[name_of(text)] &= Requirement(text).specifier
    for pair in pairs_for(release):
        specifiers[name_of(pair.keep)] &= Requirement(pair.keep).specifier
        reasons[name_of(pair.keep)].append(pair.reason)
    have = versions(locked)
    for name, cap in library_caps(release).items():
        if name not in have or cap.specifier.contains(have[name], prereleases=True):
            specifiers[name] &= cap.specifier
            reasons[name].append(cap.reason)
    for override in map(Requirement, spec.override):
        specifiers[name_of(override)] = override.specifier
        reasons[name_of(override)] = ["The matrix's override"]
    specifiers |= dict.fromkeys(TENSORFLOW_NAMES, SpecifierSet(f"=={release.version}"))
    return [(f"{name}{specifier}", reasons[name]) for name, specifier in sorted(specifiers.items())]
