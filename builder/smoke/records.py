"""Keeps each report with the identity of the image that it is about, and with the GPUs and the driver."""

import datetime
import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from builder import files
from builder.smoke.results import Report

FORMAT = 1


@dataclass(frozen=True)
class Identity:
    """Not the image's ID, which even a cached rebuild can change. `inputs` is None for an image built by hand."""

    inputs: str | None
    layers: Sequence[str]


def save_record(folder: Path, identity: Identity, report: Report) -> Path:
    """One file for each image and hardware. A later test of the same replaces it."""
    hardware = [[(gpu.name, gpu.capability) for gpu in report.gpus], report.driver]
    path = folder / _digest(asdict(identity)) / f"{_digest(hardware)}.json"
    now = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
    record = {"format": FORMAT, "identity": asdict(identity), "date": now, **asdict(report)}
    files.write_text(path, json.dumps(record, indent=2) + "\n")
    return path


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
