"""Results go to stdout, everything else to stderr. Users' text is never read as markup."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import typer

from builder.errors import TfmatrixError

_COLOURS = {"passed": "green", "built": "green", "failed": "red", "not run": "yellow"}


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]], indent: str = "") -> None:
    """Plain columns that are never cut short, so that a tag can be copied or grepped whole."""
    lines = [[heading.upper() for heading in headings], *rows] if headings else list(rows)
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = [typer.style(cell, fg=_COLOURS[cell]) if cell in _COLOURS else cell for cell in line]
        padded = (cell + " " * (width - len(text)) for cell, text, width in zip(cells, line, widths, strict=True))
        typer.echo((indent + "  ".join(padded)).rstrip())


def exit_on(errors: Iterable[TfmatrixError]) -> None:
    """Print each distinct error, and exit with the highest of their codes, if there are any."""
    distinct = {str(error): error.exit_code for error in errors}
    sys.stdout.flush()
    for text in distinct:
        say(text)
    if distinct:
        raise typer.Exit(max(distinct.values()))
