"""Arguments that several commands share."""

import os
from pathlib import Path
from typing import Annotated

import typer

_SELECTOR_HELP = "A tag (1.15-cu10.0), a series (1.15) or a glob ('*-cpu')."

DEFAULT_JOBS = min(4, max(2, os.cpu_count() or 2))

Selectors = Annotated[
    list[str] | None, typer.Argument(metavar="[SELECTOR]...", help=_SELECTOR_HELP, show_default=False)
]
MatrixPath = Annotated[
    Path | None, typer.Option("--file", "-f", metavar="FILE", help="The matrix. Default: ./matrix.yaml, else built-in.")
]
All = Annotated[bool, typer.Option("--all", help="Every image of the matrix.")]
Json = Annotated[bool, typer.Option("--json", help="Print the results as JSON.")]
Jobs = Annotated[int, typer.Option("--jobs", "-j", min=1, metavar="N", help="How many images to work on at once.")]
RequireGpu = Annotated[bool, typer.Option("--require-gpu", help="Fail an image whose GPU checks cannot run.")]
TemplatesPath = Annotated[
    Path | None,
    typer.Option("--templates", metavar="DIR", envvar="TFMATRIX_TEMPLATES", help="Your own templates and files."),
]
