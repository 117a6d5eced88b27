"""Defines a repo's chosen environment, and reads and writes it as tfmatrix.yaml."""

import datetime
import json
import re
from typing import Annotated

from pydantic import AfterValidator, Field, ValidationError

from builder.catalog.model import STOCK
from builder.errors import InputError
from builder.matrix import values
from builder.matrix.document import read_document
from builder.matrix.schema import Section
from builder.repo.scan.requirements import git_requirement

FORMAT = 1
_HEADER = "# Written by `tfmatrix --save`. Commit it with tfmatrix.lock. Delete it to have everything chosen afresh."


def _git(text: str) -> str:
    if not git_requirement(text, None, None):
        raise ValueError("This is not a git requirement.", "Write git+https://host/repo@COMMIT#egg=NAME.")
    return text


def _release(text: str) -> str:
    if not re.fullmatch(r"[01]\.\d+", text, re.ASCII):
        raise ValueError('written_for must be a release of TensorFlow before 2.0, such as "0.12".')
    return text


class Environment(Section):
    format: int = FORMAT
    tensorflow: values.Version
    flavor: values.Flavor = STOCK
    kernels: Annotated[str, Field(pattern=r"^(?:none|[0-9]+\.[0-9]+(?:\.[0-9]+)?)$")] | None = None
    python: values.Version
    date: datetime.date
    pip: values.Requirements = ()
    override: values.Requirements = ()
    git: tuple[Annotated[str, AfterValidator(_git)], ...] = ()
    apt: values.AptPackages = ()
    python2: bool = False
    keras_backend: Annotated[str, Field(pattern="^[a-z]+$")] | None = None
    written_for: Annotated[str, AfterValidator(_release)] | None = None
    asked_for: Annotated[str, Field(pattern=r"^[0-9]+\.[0-9]+$")] | None = None
    eager: bool = False
    devel: bool = False
    nvcc: bool = False

    @property
    def text(self) -> str:
        lines = [_HEADER]
        for key, value in self.model_dump(mode="json").items():
            if value == STOCK or value is False or value is None:
                continue
            if not isinstance(value, list):
                lines.append(f"{key}: {json.dumps(value)}")
            elif value:
                lines += [f"{key}:", *(f"  - {json.dumps(each)}" for each in value)]
        return "\n".join(lines) + "\n"


def parse_environment(name: str, text: str) -> Environment:
    document = read_document(name, text.encode())
    version = document.value.get("format") if isinstance(document.value, dict) else None
    if isinstance(version, str) and version.isdecimal() and int(version) > FORMAT:
        raise InputError(f"{name} has format {version}, and this tfmatrix reads {FORMAT}.", "Upgrade tfmatrix.")
    try:
        return Environment.model_validate(document.value)
    except ValidationError as error:
        first = error.errors()[0]
        cause = first.get("ctx", {}).get("error")
        what = (
            cause.args[0]
            if isinstance(cause, ValueError)
            else f"{first['loc'][0] if first['loc'] else 'the file'}: {first['msg']}."
        )
        fix = "Correct it, or delete the file to have everything chosen again."
        raise InputError(f"{name}:{document.line(first['loc'])}: {what}", fix) from None
