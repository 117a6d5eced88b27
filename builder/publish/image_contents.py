"""Lists what a built image holds, by running a container from it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from builder.engine.interface import Runner
from builder.engine.model import ContainerSpec, up_to
from builder.errors import TfmatrixError
from builder.fetch.artifact import Artifact
from builder.publish.licences import QUESTION, Licences, read_licences

_QUESTIONS = {
    "manifest": "cat /opt/tfmatrix/image.json",
    "system": '. /etc/os-release; echo "$ID $VERSION_ID"',
    "debian": "dpkg-query --show --showformat '${Package} ${Version}\\n'",
    "sources": "dpkg-query --show --showformat '${Package} ${source:Package} ${source:Version}\\n'",
    "python": "python -m pip list --format=freeze --disable-pip-version-check",
    "ptxas": "find / -xdev -name ptxas ! -type d || true",
    "licences": QUESTION,
}
_BREAK = "\n--- tfmatrix ---\n"


@dataclass(frozen=True)
class Contents:
    """`files` are the locked files. `python` also lists packages that were installed in other ways.

    `sources` has the name and version of each Debian package's source, with a space between them. `kernels`
    is the version of the later TensorFlow in a bridged image.
    """

    files: tuple[Artifact, ...]
    system: str
    debian: Mapping[str, str]
    python: Mapping[str, str]
    has_ptxas: bool
    sources: Mapping[str, str] = field(default_factory=dict)
    licences: Licences = field(default_factory=Licences)
    kernels: str | None = None


def _ask(runner: Runner, image: str, *names: str) -> list[str]:
    script = f"; printf %s '{_BREAK}'; ".join(_QUESTIONS[name] for name in names)
    container = ContainerSpec(image, (), ["sh", "-ec", script], "0", environment={"NVIDIA_VISIBLE_DEVICES": "void"})
    finished = runner.run(container, up_to(600))
    if finished.exit_code != 0 or '"files"' not in finished.stdout:
        said = finished.stderr.strip()[-200:] or "it is from an earlier tfmatrix"
        raise TfmatrixError(f"The image does not list its contents: {said}.", "Build it again.")
    return finished.stdout.split(_BREAK)


def _files(manifest: str) -> tuple[Artifact, ...]:
    return tuple(Artifact(**each) for each in json.loads(manifest)["files"])


def locked_files(runner: Runner, image: str) -> tuple[Artifact, ...]:
    return _files(*_ask(runner, image, "manifest"))


def read_contents(runner: Runner, image: str) -> Contents:
    manifest, system, debian, sources, python, ptxas, licences = _ask(runner, image, *_QUESTIONS)

    def versions(text: str, between: str) -> dict[str, str]:
        return dict(line.split(between, 1) for line in text.splitlines() if between in line)

    return Contents(
        _files(manifest),
        system.strip(),
        versions(debian, " "),
        versions(python, "=="),
        bool(ptxas.strip()),
        versions(sources, " "),
        read_licences(licences),
        json.loads(manifest).get("kernels"),
    )
