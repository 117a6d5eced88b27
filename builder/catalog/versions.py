"""Dotted version numbers, compared as numbers: 1.10 comes after 1.9."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache


def is_version(text: str) -> bool:
    return re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,6})*", text) is not None


@lru_cache(maxsize=1024)
def numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in re.findall(r"[0-9]{1,6}", version))


def series_of(version: str) -> str:
    """`1.15` for `1.15.5`, and `10.0` for `10`."""
    return ".".join([*version.split("."), "0"][:2])


def span(versions: Sequence[str]) -> str:
    """Of versions that follow each other: `2.5 to 2.11`."""
    return " to ".join(dict.fromkeys([versions[0], versions[-1]]))


def nearest(version: str, known: Iterable[str]) -> str:
    """The known version closest to `version`, by its most significant number first. The newer wins a tie."""

    def weight(text: str) -> int:
        major, minor, patch, *_ = (*numbers(text), 0, 0, 0)
        return (major * 1000 + minor) * 1000 + patch

    return min(known, key=lambda other: (abs(weight(other) - weight(version)), -weight(other)))
