"""Finds the guessed version that a program's last traceback points to, and the next version to try."""

import re

from packaging.version import Version

from builder.catalog.imports import known_packages
from builder.catalog.packages import name_of
from builder.catalog.versions import numbers, series_of
from builder.repo.choose.options import Overrides
from builder.repo.image.model import RepoImage

_START = "Traceback (most recent call last):"
_FRAME = re.compile(r'(?m)^\s*File "([^"]+)", line \d+(?:, in (\S+))?')
_INSTALLED = re.compile(r"/(?:site|dist)-packages/([A-Za-z]\w*)")
_ERROR = re.compile(r"(?m)^(?:\w+\.)*(\w+(?:Error|Exception))\b:? ?(.*)")
# Another version can mend these. Most other errors come from a program's data or arguments.
_OF_VERSIONS = ("AttributeError", "ImportError", "ModuleNotFoundError", "NameError", "SyntaxError", "TypeError")
_NAMES_A_MODULE = re.compile(r"module '(\w+)[\w.]*' has no attribute|cannot import name \S+ from '(\w+)")
_TENSORFLOW = ("tensorflow", "tensorflow_core", "tensorflow_estimator")


def _suspect_modules(log: str) -> list[str]:
    """Return the installed modules that the last error may come from, the likeliest first."""
    traceback = log[log.rfind(_START) :] if _START in log else ""
    error, frames = _ERROR.search(traceback), _FRAME.findall(traceback)
    if not error or not frames:
        return []
    inside: list[tuple[str, str]] = []
    for file, function in reversed(frames):
        if module := _INSTALLED.search(file):
            inside.append((module[1], function))
        elif not file.startswith(("<", "/opt/", "/usr/")):  # The repo's own code called those.
            break
    fails_to_load = any(function == "<module>" for _, function in inside)
    if error[1] not in _OF_VERSIONS and not fails_to_load:
        return []
    named = _NAMES_A_MODULE.search(error[2])
    return [*([named[1] or named[2]] if named else []), *(module for module, _ in inside)]


def _earlier_tensorflow(image: RepoImage) -> str | None:
    """The guess is the newest release that fits, so the nearest earlier one comes before any later one."""
    now = numbers(series_of(image.tensorflow))
    others = sorted((each for each in image.tensorflows if numbers(each) != now), key=numbers)
    return next((each for each in reversed(others) if numbers(each) < now), next(iter(others), None))


def earlier_package(name: str, image: RepoImage) -> Overrides | None:
    """Return the change that takes the series before the installed one, unless that version is pinned."""
    if not (version := image.unpinned.get(name)):
        return None
    series = Version(version).release[:2]
    return Overrides(pip=(f"{name}<{'.'.join(map(str, series)) if any(series) else version}",))


def next_try(log: str, image: RepoImage) -> tuple[str, Overrides] | None:
    """Return what was guessed, in a sentence, and the change to try."""
    for module in _suspect_modules(log):
        if module in _TENSORFLOW:
            if series := _earlier_tensorflow(image):
                says = f"The error is about TensorFlow, whose version {series_of(image.tensorflow)} was a guess."
                return says, Overrides(tensorflow=series)
            continue
        known = known_packages()
        name = known.without_display(known.providing(module) or name_of(module.rstrip("_")))
        if change := earlier_package(name, image):
            return f"The error is about {name} {image.unpinned[name]}, a version that the repo did not ask for.", change
    return None
