"""Checks a document's keys and values. The valid ones are kept, so that later checks can report on them too."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from builder.errors import closest
from builder.matrix.document import Document, Place, Value
from builder.matrix.schema import Combination, Entry, MatrixFile, MirrorUrls, Names, Section

Model = TypeVar("Model", bound=Section)

_OTHER_WORDS = {"tf": "tensorflow", "py": "python", "packages": "pip", "requirements": "pip", "environment": "env"}
_SHAPES = {
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "string_type": "a single value",
    "tuple_type": "a value or a list",
    "dict_type": "NAME: value pairs",
}


@dataclass(frozen=True)
class Part(Generic[Model]):
    """A section of the file, without the invalid keys, which are in `refused`."""

    place: Place
    model: Model
    refused: frozenset[str]


@dataclass(frozen=True)
class Parts:
    names: Names
    mirrors: MirrorUrls
    defaults: Part[Entry]
    images: list[Part[Entry]]
    exclude: list[Part[Combination]]


def validate(document: Document) -> Parts:
    top = _mapping(document, (), document.value, MatrixFile.model_fields)
    if not top.get("images"):
        document.complain(("images",), "The matrix has no images.", 'Add some:\nimages:\n  - tensorflow: "1.15"')
    names = {key: top[key] for key in top if key in Names.model_fields}
    return Parts(
        names=_part(document, (), names, Names).model,
        mirrors=_part(document, ("mirrors",), top.get("mirrors"), MirrorUrls).model,
        defaults=_part(document, ("defaults",), top.get("defaults"), Entry),
        images=_parts(document, "images", top.get("images"), Entry),
        exclude=_parts(document, "exclude", top.get("exclude"), Combination),
    )


def _parts(document: Document, key: str, value: Value, model: type[Model]) -> list[Part[Model]]:
    if value and not isinstance(value, list):
        document.complain((key,), f"{key} takes a list.", 'Start each item with a dash: - tensorflow: "1.15"')
    items = value if isinstance(value, list) else []
    return [_part(document, (key, index), item, model) for index, item in enumerate(items)]


def _part(document: Document, place: Place, value: Value, model: type[Model]) -> Part[Model]:
    given = _mapping(document, place, value, model.model_fields)
    refused = set(model.model_fields) if isinstance(value, str | list) else set()
    if isinstance(value, dict):  # Count a misspelt key as refused, not missing, so that one typo gives one error.
        refused |= {_meant(key, model.model_fields) or "" for key in value.keys() - given.keys()} - {"", *given}
    try:
        return Part(place, model.model_validate(given), frozenset(refused))
    except ValidationError as error:
        for detail in error.errors():
            document.complain((*place, *detail["loc"]), *_explain(detail))
            refused.add(str(detail["loc"][0]))
    sound = {key: item for key, item in given.items() if key not in refused}
    return Part(place, model.model_validate(sound), frozenset(refused))


def _mapping(document: Document, place: Place, value: Value, known: Iterable[str]) -> dict[str, Value]:
    """Return a mapping's known keys and their values. Report unknown keys, and a value that is not a mapping."""
    keys = f"The keys here are {', '.join(known)}."
    if not isinstance(value, dict):
        if value is not None:
            document.complain(place, "Expected key: value pairs here, with a space after each colon.", keys)
        return {}
    for key in value:
        if key not in known:
            meant = _meant(key, known)
            document.complain((*place, key), f"Unknown key {key!r}.", f"Did you mean {meant}?" if meant else keys)
    return {key: item for key, item in value.items() if key in known}


def _meant(key: str, known: Iterable[str]) -> str | None:
    return closest(_OTHER_WORDS.get(key.lower(), key), known)


def _explain(detail: ErrorDetails) -> tuple[str, str]:
    key = detail["loc"][0]
    if detail["type"] == "value_error":
        message, fix = detail["ctx"]["error"].args
        return f"{key}: {message}", fix
    if detail["input"] is None:
        return f"{key}: a value is missing here.", 'Give it one ("" for empty text), or leave it out.'
    shape = _SHAPES.get(detail["type"], "something else")
    return f"{key}: expected {shape} here.", "Check the indentation, and put quotes around text with : or [ in it."
