"""Explains a program's failure in terms of the flags of `run`."""

import io
import posixpath
import re
import shlex
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from builder.catalog.advice import Alternative
from builder.catalog.bridge import bridged_stacks
from builder.catalog.card_names import Card
from builder.catalog.devel import judge_stack
from builder.catalog.imports import known_packages
from builder.catalog.load import toolkits
from builder.catalog.release_names import find_release
from builder.catalog.versions import series_of
from builder.diagnose.explain import explain
from builder.diagnose.log import Setup, read_log
from builder.diagnose.model import Explanation
from builder.diagnose.remedies import Remedy
from builder.diagnose.tracebacks import last_raised
from builder.diagnose.wording import ImageOffer, Wording, capitalised
from builder.errors import either
from builder.repo.image.model import RepoImage
from builder.repo.request import Overrides
from builder.repo.run.fixes import as_flags
from builder.repo.run.mounts import START
from builder.repo.run.suspects import next_try
from builder.repo.run.unbuilt import unbuilt_library
from builder.repo.source.tree import Tree

_NO_PROGRAM = re.compile(r"exec ([\w.+-]+) failed: No such file|(?m:([\w.+-]+): (?:command )?not found\r?$)")
_COMPILER = r"(?<![\w.+-])(nvcc|g\+\+|gcc|c\+\+|cc|c?make)"
_NO_COMPILER = re.compile(
    rf"(?i){_COMPILER}(?:'?: | failed: )(?:(?:command )?not found|No such file)"
    rf"|No such file or directory: '{_COMPILER}'"
)
# TensorFlow prints these whether or not anything is wrong.
_HARMLESS = ("numpy-warnings", "gast")
_ON_THE_CPU = ("no-driver", "missing-library")
_ON_THE_MOCK = ("nan", "slow-jit")
# An op raises these where its kernel refuses something. Most others are about a program's files or memory.
_OF_KERNELS = ("InternalError", "InvalidArgumentError", "UnimplementedError", "UnknownError")
# Another version of a package that is installed cannot mend these.
_NOT_INSTALLED = ("missing-package", "missing-module")


class _Flags(Wording):
    """Words a fix as flags of `run`, which builds the image and passes the GPUs by itself."""

    def __init__(self, image: RepoImage) -> None:
        super().__init__()
        self._image = image

    def pip(self, requirements: Sequence[str]) -> str:
        return "add " + " ".join(f"--pip {shlex.quote(each)}" for each in requirements)

    def apt(self, packages: Sequence[str]) -> str:
        return "add " + " ".join(f"--apt {each}" for each in packages)

    def python_path(self, folder: str) -> str:
        return f"add -e {shlex.quote('PYTHONPATH=' + posixpath.join(START, folder).rstrip('/'))}"

    def steps(self, remedy: Remedy) -> str:
        flags = as_flags(Overrides(remedy.tensorflow, remedy.python, pip=remedy.pip, apt=remedy.apt))
        return flags and f"add {flags}"

    def install(self, remedy: Remedy) -> str:
        return f"{capitalised(self.steps(remedy))}."

    def image(self, offer: ImageOffer) -> str:
        return ""

    def instead(self, alternatives: Sequence[Alternative]) -> str:
        if self._image.kernels:  # The alternatives are to the release's own kernels, which did not run.
            return f"Try {either(_other_kernels(self._image))}."
        flags = dict.fromkeys(flag for each in alternatives if (flag := _flag_for(each)))
        others = [each.text for each in alternatives if each.kind == "driver"]
        return " ".join([f"Try {either([*flags, '--cpu'])}.", *(f"Or use this: {text}" for text in others)])

    def authors_way(self) -> str:
        return ""

    def pass_gpus(self) -> str:
        return ""


def _flag_for(alternative: Alternative) -> str | None:
    match alternative.kind:
        case "kernels" if alternative.kernels:
            return f"--kernels {series_of(alternative.kernels)}"
        case "flavor":
            return f"--flavor {alternative.flavor}"
        case "untried":
            return f"--flavor {alternative.flavor} --require-gpu"
        case "release":
            return f"--tensorflow {alternative.tensorflow}"
    return None


def _other_kernels(image: RepoImage) -> list[str]:
    """Return the flags for the other kernels that suit the GPU, and last for the release's own on the CPU."""
    if not image.gpu:
        return ["--cpu --kernels none"]
    _, capability, _ = image.gpu
    stacks = bridged_stacks(find_release(image.tensorflow), capability)
    others = (each for each in stacks if each.runs_on.series != series_of(image.kernels or ""))
    flags = [f"--kernels {each.runs_on.series}" for each in others if judge_stack(each, capability).verdict.works]
    return [*flags, "--cpu --kernels none"]


@dataclass(frozen=True)
class Failure:
    """`change` is the fix as flags, where it is one that `run --fix` can apply."""

    cause: str
    fix: str
    change: Overrides = field(default_factory=Overrides)


def failures_in(output: bytes, image: RepoImage, files: Collection[str], tree: Tree | None = None) -> list[Failure]:
    """A guessed version is blamed only where no known error has a fix in flags."""
    log = read_log(io.BytesIO(output))
    if tree and (unbuilt := unbuilt_library(log, image, tree)):
        return [Failure(*unbuilt)]
    if not image.is_devel and (compiler := _NO_COMPILER.search(log)):
        return [Failure(f"The image has no {compiler[1] or compiler[2]}.", "Add --devel.", Overrides(devel=True))]
    known = _explanations(log, image, files)
    found = [Failure(e.cause, e.fix, Overrides(e.tensorflow, e.python, pip=e.pip, apt=e.apt)) for e in known]
    found += _of_the_container(log)
    if any(each.change != Overrides() for each in found) or any(each.id in _NOT_INSTALLED for each in known):
        return found
    if guess := next_try(log, image):
        says, change = guess
        found.append(Failure(says, f"Try {as_flags(change)}.", change))
    if image.kernels and not image.is_simulated and _is_from_an_op(log):
        cause = f"The graph ran on the kernels of TensorFlow {series_of(image.kernels)}, which may be the cause."
        found.append(Failure(cause, f"To find out, try {either(_other_kernels(image))}."))
    return found


def _is_from_an_op(log: str) -> bool:
    raised = last_raised(log)
    return raised is not None and raised.facts["error"] in _OF_KERNELS


def _explanations(log: str, image: RepoImage, files: Collection[str]) -> list[Explanation]:
    name, capability, cuda = image.gpu or ("", "", "")
    card = Card(name, capability) if image.gpu else None
    setup = Setup(card, find_release(image.tensorflow), toolkits().get(cuda), image.python or None, files)
    expected = {*_HARMLESS, *(() if image.gpu else _ON_THE_CPU), *(_ON_THE_MOCK if image.is_simulated else ())}
    return [each for each in explain(log, setup, _Flags(image)) if each.id not in expected]


def _of_the_container(log: str) -> Iterator[Failure]:
    if "Read-only file system" in log[-2000:]:
        cause = "The program can write only to the repo, its home, /tmp and ../, and not to .git."
        yield Failure(cause, "Name one of those places, or mount a folder with -v HERE:THERE. Use git on the host.")
    if program := _NO_PROGRAM.search(log[-500:]):
        name = program[1] or program[2]
        python = known_packages().common.get(name) or ("notebook" if name == "jupyter" else None)
        flag = f"--pip {python}" if python else f"--apt {name}, if that is its Debian package"
        change = Overrides(pip=(python,) if python else ())
        yield Failure(f"The image has no program named {name}.", f"Add {flag}.", change)
