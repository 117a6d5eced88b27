"""Keeps the result of the first-use check for each TensorFlow series, kernels, CUDA, kind of GPU and driver."""

import datetime
import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from builder import files, paths
from builder.errors import bullets
from builder.gpu.devices import Devices, FailedCheck

FORMAT = 1


@dataclass(frozen=True)
class Subject:
    """Says what was checked. Every image with this TensorFlow, these kernels and this CUDA has the same GPU code.

    A `devel` image also compiles an op. Its failure is not held against the next repo, which may need no op.
    """

    series: str
    cuda: str
    gpu: str
    capability: str
    driver: str | None
    devel: bool = False
    kernels: str | None = None

    @property
    def title(self) -> str:
        kernels = f" with the kernels of {self.kernels}" if self.kernels else ""
        return f"TensorFlow {self.series}{kernels} on CUDA {self.cuda}"

    def path(self, outcome: str) -> Path:
        named = {key: value for key, value in asdict(self).items() if value or key != "kernels"}
        digest = hashlib.sha256(json.dumps(named).encode()).hexdigest()[:16]
        return paths.first_use_dir() / outcome / f"{digest}.json"


@dataclass(frozen=True)
class Result:
    """`failures` gives the detail of each check that failed, by its name."""

    subject: Subject
    failures: Mapping[str, str]
    date: str = field(default_factory=lambda: datetime.date.today().isoformat())

    @property
    def as_failure(self) -> FailedCheck:
        subject = self.subject
        lines = bullets([f"{name}: {detail}" for name, detail in self.failures.items()])
        findings = f"{subject.title} failed its check on the {subject.gpu} on {self.date}:{lines}"
        return FailedCheck(subject.series, subject.cuda, subject.gpu, findings, subject.kernels)


def save(result: Result) -> None:
    kept, dropped = ("failed", "passed") if result.failures else ("passed", "failed")
    files.write_text(result.subject.path(kept), json.dumps({"format": FORMAT, **asdict(result)}, indent=2) + "\n")
    result.subject.path(dropped).unlink(missing_ok=True)


def has_passed(subject: Subject) -> bool:
    return subject.path("passed").exists()


def failure_files() -> list[Path]:
    return sorted((paths.first_use_dir() / "failed").glob("*.json"))


def with_failures(devices: Devices) -> Devices:
    """Add the stored failures of these GPUs on this driver. A file that cannot be read counts as no result."""
    here = {(gpu.name, gpu.capability, devices.driver) for gpu in devices.gpus}
    failures = []
    for path in failure_files():
        with suppress(OSError, ValueError, TypeError, KeyError):
            stored = json.loads(path.read_bytes())
            subject = Subject(**stored["subject"])
            if (subject.gpu, subject.capability, subject.driver) in here and not subject.devel:
                failures.append(Result(subject, dict(stored["failures"]), stored["date"]).as_failure)
    return replace(devices, failures=tuple(failures))
