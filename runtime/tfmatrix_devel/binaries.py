"""Reads archives and the symbols of shared libraries, for x86-64. Everything here is pure."""

import struct

MYPY = False
if MYPY:
    from typing import Iterator, Tuple  # noqa: F401

ELF, ARCHIVE = b"\x7fELF", b"!<arch>\n"
_MEMBER = struct.Struct("48x10s2x")  # Its length.
_KIND, _SHARED_OBJECT = struct.Struct("<16xH"), 3
_SECTIONS = struct.Struct("<40xQ12xH")  # Where they start, and their number.
_SECTION = struct.Struct("<4xI16xQQI20x")  # Its type, its start, its length, and the section of its names.
_SYMBOL = struct.Struct("<I2xH16x")  # Where its name starts, and the section that defines it.
_DYNAMIC_SYMBOLS, _BINDING, _WEAK = 11, 4, 0x20


def is_library(elf):
    # type: (bytes) -> bool
    return bool(_KIND.unpack_from(elf)[0] == _SHARED_OBJECT)


def objects_in(archive):
    # type: (bytes) -> Iterator[bytes]
    offset = len(ARCHIVE)
    while offset + _MEMBER.size <= len(archive):
        start, length = offset + _MEMBER.size, int(_MEMBER.unpack_from(archive, offset)[0])
        if archive.startswith(ELF, start):
            yield archive[start : start + length]
        offset = start + length + length % 2


def _symbols(library):
    # type: (bytes) -> Iterator[Tuple[bytes, bool, int]]
    """This gives each one's name, whether the library defines it, and where its entry is."""
    first, count = _SECTIONS.unpack_from(library)
    sections = [_SECTION.unpack_from(library, first + index * _SECTION.size) for index in range(count)]
    for kind, start, length, names in sections:
        for entry in range(start + _SYMBOL.size, start + length, _SYMBOL.size) if kind == _DYNAMIC_SYMBOLS else ():
            name, section = _SYMBOL.unpack_from(library, entry)
            name += sections[names][1]
            yield library[name : library.index(b"\0", name)], bool(section), entry


def needing_only(library, provider):
    # type: (bytes, bytes) -> bytes
    """Return the library with each symbol weak that neither defines. It then loads where such a symbol is missing."""
    provided = {name for name, is_defined, _ in _symbols(provider) if is_defined}
    changed = bytearray(library)
    for name, is_defined, entry in _symbols(library):
        if not is_defined and name not in provided:
            changed[entry + _BINDING] = _WEAK | changed[entry + _BINDING] & 0xF
    return bytes(changed)
