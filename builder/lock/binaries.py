"""Reads a shared object: the GPU code in it, and what it asks of the loader."""

import io
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

import zstandard
from elftools.common.exceptions import ELFError
from elftools.elf.dynamic import DynamicSection
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import StringTableSection

# A fat binary is a header, then entries that each hold PTX or machine code for one compute capability.
_MAGIC = struct.pack("<IHH", 0xBA55ED50, 1, 16)  # with its version and the header's length
# An entry starts with its kind, the lengths of its header and its code, the minor and major version of that code's
# format, the capability, and flags.
_ENTRY = struct.Struct("<H2xIQ8xHHI8xQ")
_LZ4, _ZSTANDARD, _ONE_CAPABILITY = 1 << 13, 1 << 15, 1 << 20
PTX, MACHINE_CODE = 1, 2
_CHUNK = 1 << 20
_KEPT_PTX = 1 << 16
_TARGET = re.compile(rb"^\.target (sm_\d+[af]?)\b", re.MULTILINE)
_PREAMBLE = 512


@dataclass(frozen=True)
class Entry:
    """One form of a module's code. `capability` is 52 for 5.2, and `version` is that of its format, such as PTX 8.5.

    `start` holds the first 64 KiB of PTX as it is stored, and nothing of machine code.
    """

    kind: int
    capability: int
    version: str
    flags: int
    start: bytes

    def ptx(self, length: int) -> bytes:
        """Return at most `length` bytes of its text. They end early where `start` does, or where it is damaged."""
        if self.flags & _ZSTANDARD:
            try:
                text = zstandard.ZstdDecompressor().stream_reader(self.start).read(length)
            except zstandard.ZstdError:
                return b""
        else:
            text = _lz4_start(self.start, length) if self.flags & _LZ4 else self.start[:length]
        return text.partition(b"\0")[0]

    @property
    def target(self) -> str:
        """The text of PTX overrules its header: TensorFlow's generated kernels say sm_90a in the text alone."""
        if stated := _TARGET.search(self.ptx(_PREAMBLE)):
            return stated[1].decode()
        return f"sm_{self.capability}{'a' if self.flags & _ONE_CAPABILITY else ''}"


def _lz4_start(block: bytes, length: int) -> bytes:
    """An LZ4 block alternates between literal bytes and repeats of earlier output."""
    source, text = io.BytesIO(block), bytearray()

    def extended(count: int) -> int:
        more = 255 if count == 15 else 0
        while more == 255:
            more = int.from_bytes(source.read(1))
            count += more
        return count

    while len(text) < length and (token := source.read(1)):
        text += source.read(extended(token[0] >> 4))
        distance = int.from_bytes(source.read(2), "little")
        if not 0 < distance <= len(text):
            break
        count = min(extended(token[0] & 15) + 4, length)
        text += (text[-distance:][:count] * (count // distance + 1))[:count]
    return bytes(text[:length])


def dynamic_section(file: IO[bytes]) -> tuple[list[str], bytes]:
    """The sonames that it links, and its table of symbol names. Both are empty if it is no shared object."""
    try:
        elf = ELFFile(file)
        section, names = elf.get_section_by_name(".dynamic"), elf.get_section_by_name(".dynstr")
        if not isinstance(section, DynamicSection) or not isinstance(names, StringTableSection):
            return [], b""
        return [names.get_string(tag["d_val"]) for tag in section.iter_tags("DT_NEEDED")], names.data()
    except (ELFError, OverflowError, ValueError):  # The last two are for an offset that no file can have.
        return [], b""


def fat_binaries(stream: IO[bytes]) -> Iterator[tuple[Entry, ...]]:
    """Yield the entries of each module. The driver loads a module from the one entry that suits the GPU best."""
    buffer = b""

    def take(length: int) -> bytes:
        nonlocal buffer
        buffer += stream.read(max(0, length - len(buffer)))
        taken, buffer = buffer[:length], buffer[length:]
        return taken

    while True:
        start = buffer.find(_MAGIC)
        if start < 0:
            if not (more := stream.read(_CHUNK)):
                return
            buffer = buffer[-len(_MAGIC) :] + more
            continue
        take(start + len(_MAGIC))
        remaining = int.from_bytes(take(8), "little")
        entries = []
        while remaining >= _ENTRY.size and len(entry := take(_ENTRY.size)) == _ENTRY.size:
            kind, header, code, minor, major, capability, flags = _ENTRY.unpack(entry)
            if kind not in (PTX, MACHINE_CODE) or header < _ENTRY.size or header + code > remaining:
                break  # The magic number by chance.
            kept = take(min(header + code, _KEPT_PTX) - _ENTRY.size) if kind == PTX else b""
            entries.append(Entry(kind, capability, f"{major}.{minor}", flags, kept[header - _ENTRY.size :]))
            remaining -= header + code
            unread = header + code - _ENTRY.size - len(kept)
            while unread and (skipped := take(min(unread, _CHUNK))):
                unread -= len(skipped)
        if entries:
            yield tuple(entries)
