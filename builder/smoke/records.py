"""Keeps each report with the identity of the image that it is about, and with the GPUs and the driver."""

import datetime
import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from builder import files
from builder.recipe.identity import Identity
from builder.smoke.results import Check, Report, Status

FORMAT = 1
_CAPABILITY_IN_DETAIL = re.compile(r"simulated GPU of compute capability (\d+\.\d)")


@dataclass(frozen=True)
class Record:
    """`versions` are those of TensorFlow, Python, CUDA and cuDNN. They and `size` remain after the image is removed.

    `layer_sizes` are the sizes of the non-empty layers, bottom first.
    """

    identity: Identity
    report: Report
    size: int | None = None
    versions: Mapping[str, str] = field(default_factory=dict)
    date: str = field(default_factory=lambda: datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds"))
    layer_sizes: Sequence[int] = ()

    def passed(self, *, on_gpu: bool = False) -> bool:
        tiers = {check.tier for check in self.report.checks if check.status == Status.PASSED}
        return not self.report.failures and ("gpu" if on_gpu else "cpu") in tiers


def _hardware(report: Report) -> str:
    simulated = sorted({report.capability_of(check) or "" for check in report.checks if check.tier == "simulated"})
    return _digest([[(gpu.name, gpu.capability) for gpu in report.gpus], report.driver, *filter(None, simulated)])


def latest(records: Iterable[Record]) -> list[Record]:
    """Return the latest record for each set of GPUs and driver, oldest first."""
    ordered = sorted(records, key=lambda record: (record.date, bool(record.report.failures)))  # A failure wins a tie.
    return sorted({_hardware(each.report): each for each in ordered}.values(), key=lambda record: record.date)


def document_of(record: Record) -> dict[str, Any]:
    document = asdict(record)
    report = document.pop("report")
    return {"format": FORMAT, **document, **report}


def save_record(folder: Path, record: Record) -> Path:
    """Save a record, in one file for each image and hardware. A later test of the same pair replaces it."""
    path = folder / record.identity.digest / f"{_hardware(record.report)}.json"
    files.write_text(path, json.dumps(document_of(record), indent=2) + "\n")
    return path


def parse_records(documents: Any) -> list[Record]:
    """Parse records, oldest first. An unreadable record is left out, so its image counts as untested."""
    reader = TypeAdapter(Record)
    records = []
    for document in documents if isinstance(documents, list) else ():
        with suppress(ValueError, TypeError):
            record = reader.validate_python(document | {"report": document})
            checks = tuple(map(_with_capability, record.report.checks))
            records.append(replace(record, report=replace(record.report, checks=checks)))
    return sorted(records, key=lambda record: record.date)


def _with_capability(check: Check) -> Check:
    """Migrate a stored check that names its simulated GPU only in its detail."""
    named = check.tier == "simulated" and check.capability is None and _CAPABILITY_IN_DETAIL.search(check.detail)
    return replace(check, capability=named[1]) if named else check


def read_records(folder: Path) -> list[Record]:
    """Read the records in a folder and its subfolders, so that several machines' results can share a folder."""
    documents = []
    for path in folder.rglob("*.json"):
        with suppress(OSError, ValueError):
            documents.append(json.loads(path.read_bytes()))
    return parse_records(documents)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
