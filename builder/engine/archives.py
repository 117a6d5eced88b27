"""Puts tar archives together from bytes and from parts of files, so that a large one is never held or copied."""

import hashlib
import tarfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from builder.files import TIME
from builder.parallel import pause

END = bytes(2 * tarfile.BLOCKSIZE)
CHUNK = 1 << 20


class Span(NamedTuple):
    """A part of a file."""

    path: Path
    start: int
    size: int

    @classmethod
    def whole(cls, path: Path) -> "Span":
        return cls(path, 0, path.stat().st_size)


@dataclass(frozen=True)
class Data:
    """The bytes of all its parts. Iterating gives them in chunks."""

    parts: Sequence[bytes | Span]

    @classmethod
    def of_file(cls, path: Path) -> "Data":
        return cls([Span.whole(path)])

    @property
    def size(self) -> int:
        return sum(len(part) if isinstance(part, bytes) else part.size for part in self.parts)

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256()
        for chunk in self:
            digest.update(chunk)
        return f"sha256:{digest.hexdigest()}"

    def save(self, path: Path) -> Path:
        with path.open("wb") as file:
            file.writelines(self)
        return path

    def discard(self) -> None:
        """Remove the files that its parts are in."""
        for path in {part.path for part in self.parts if isinstance(part, Span)}:
            path.unlink(missing_ok=True)

    def __iter__(self) -> Iterator[bytes]:
        for part in self.parts:
            pause()
            yield from filter(None, [part]) if isinstance(part, bytes) else _read(part)


def using_up(data: Data, spent: Iterable[Data]) -> Iterator[bytes]:
    """Yield the chunks, and then discard `spent`. The receiver can have that space when it unpacks them."""
    yield from data
    for each in spent:
        each.discard()


def _read(span: Span) -> Iterator[bytes]:
    with span.path.open("rb") as file:
        file.seek(span.start)
        for done in range(0, span.size, CHUNK):
            pause()
            yield file.read(min(CHUNK, span.size - done))


def header(name: str, size: int = 0, *, executable: bool = False) -> bytes:
    """A name that ends with a slash is a folder's. The header's length depends only on the name."""
    member = tarfile.TarInfo(name)
    member.size, member.mtime, member.mode = size, TIME, 0o755 if executable or name.endswith("/") else 0o644
    member.type = tarfile.DIRTYPE if name.endswith("/") else tarfile.REGTYPE
    return member.tobuf(tarfile.GNU_FORMAT, "utf-8")


def padding(size: int) -> bytes:
    return bytes(-size % tarfile.BLOCKSIZE)


def entry(name: str, content: bytes | Data = b"", *, executable: bool = False) -> list[bytes | Span]:
    data = Data([content]) if isinstance(content, bytes) else content
    return [header(name, data.size, executable=executable), *data.parts, padding(data.size)]


def archive(entries: Iterable[Sequence[bytes | Span]]) -> Data:
    """Spans that follow each other in a file are read as one."""
    parts: list[bytes | Span] = []
    for part in (part for each in entries for part in each):
        last = parts[-1] if parts else None
        if isinstance(last, Span) and isinstance(part, Span) and (last.path, last.start + last.size) == part[:2]:
            parts[-1] = last._replace(size=last.size + part.size)
        else:
            parts.append(part)
    return Data([*parts, END])


def archive_of(files: Mapping[str, bytes | Data]) -> Data:
    return archive(entry(name, content) for name, content in files.items())


def entries_of(path: Path) -> dict[str, list[bytes | Span]]:
    """Return each entry of an archive, with its header, by name. Of two with one name, the later one counts."""
    with tarfile.open(path, "r:", encoding="utf-8") as file:
        return {
            each.name: [Span(path, each.offset, each.offset_data - each.offset + each.size + len(padding(each.size)))]
            for each in file
        }


def files_in(path: Path) -> dict[str, Data]:
    """Return the contents of an archive's plain files, by name."""
    with tarfile.open(path, "r:", encoding="utf-8") as file:
        return {each.name: Data([Span(path, each.offset_data, each.size)]) for each in file if each.isfile()}
