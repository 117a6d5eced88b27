"""Keeps each report with the identity of the image that it is about, and with the GPUs and the driver."""

import datetime
import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from builder import files
from builder.smoke.results import Report, Status

FORMAT = 1


@dataclass(frozen=True)
class Identity:
    """Not the image's ID, which even a cached rebuild can change. `inputs` is None for an image built by hand."""

    inputs: str | None
    layers: Sequence[str]


@dataclass(frozen=True)
class Record:
    """`versions` are those of TensorFlow, Python, CUDA and cuDNN. They and `size` outlast the image."""

    identity: Identity
    report: Report
    size: int | None = None
    versions: Mapping[str, str] = field(default_factory=dict)
    date: str = field(default_factory=lambda: datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds"))

    def passed(self, *, on_gpu: bool = False) -> bool:
        tiers = {check.tier for check in self.report.checks if check.status == Status.PASSED}
        return not self.report.failures and ("gpu" if on_gpu else "cpu") in tiers


def save_record(folder: Path, record: Record) -> Path:
    """One file for each image and hardware. A later test of the same replaces it."""
    report = record.report
    hardware = [[(gpu.name, gpu.capability) for gpu in report.gpus], report.driver]
    path = folder / _digest(asdict(record.identity)) / f"{_digest(hardware)}.json"
    document = {"format": FORMAT, **asdict(record)}
    document |= document.pop("report")
    files.write_text(path, json.dumps(document, indent=2) + "\n")
    return path


def read_records(folder: Path) -> list[Record]:
    """Oldest first. One that cannot be read is left out, so its image counts as untested."""
    reader = TypeAdapter(Record)
    records = []
    for path in folder.glob("*/*.json"):
        with suppress(OSError, ValueError, TypeError):
            document = json.loads(path.read_bytes())
            records.append(reader.validate_python(document | {"report": document}))
    return sorted(records, key=lambda record: record.date)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
