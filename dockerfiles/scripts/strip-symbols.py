"""Removes the C++ names from the symbol tables of libraries. Only debuggers read those. This runs on Python 2.7 too.

Usage: strip-symbols.py FOLDER...

The loader has a table of its own. The names that the simulated driver looks for stay: all C names, and one kernel's.
Linkers put the symbols last, so a file only gets shorter. binutils' `strip` would write each file again, and one of
them is over a gigabyte. The format is in elf(5).
"""

import os
import struct
import sys

MAGIC = b"\x7fELF\x02\x01"  # 64 bits, little-endian
HEADERS_AT, COUNT_AT = 0x28, 0x3C
SECTION, SYMBOL = struct.Struct("<IIQQQQIIQQ"), struct.Struct("<I20s")
TYPE, OFFSET, SIZE, LINK, LOCALS = 1, 4, 5, 6, 7
SYMTAB, NOBITS = 2, 8
STITCH, TRANSPOSE = b"DynamicStitchKernel", b"ShuffleInTensor3SimpleIj"  # See simulated-driver/shapes.c.


def needed(symbols, names, local_count):
    # type: (bytes, bytes, int) -> tuple[bytes, bytes, int]
    """Return the same three for the symbols that stay. A table starts with its local symbols."""
    kept, kept_names, kept_locals = bytearray(), bytearray(), 0
    for index in range(len(symbols) // SYMBOL.size):
        start, rest = SYMBOL.unpack_from(symbols, index * SYMBOL.size)
        name = names[start : names.index(b"\0", start) + 1]
        if not name.startswith(b"_Z") or STITCH in name or TRANSPOSE in name:
            kept += SYMBOL.pack(len(kept_names), rest)
            kept_names += name
            kept_locals += index < local_count
    return bytes(kept), bytes(kept_names), kept_locals


def strip(path):
    # type: (str) -> None
    """Leave the file as it is if another section uses its symbols or comes after them, as after patchelf."""
    with open(path, "r+b") as file:
        header = file.read(64)
        if not header.startswith(MAGIC):
            return
        count, section_names = struct.unpack_from("<HH", header, COUNT_AT)
        file.seek(struct.unpack_from("<Q", header, HEADERS_AT)[0])
        sections = [list(SECTION.unpack(file.read(SECTION.size))) for _ in range(count)]
        table = next((index for index, section in enumerate(sections) if section[TYPE] == SYMTAB), None)
        if table is None:
            return
        last, start = [table, sections[table][LINK], section_names], sections[table][OFFSET]
        others = [each for index, each in enumerate(sections) if index not in last and each[TYPE] != NOBITS]
        if len(set(last)) < 3 or any(each[OFFSET] + each[SIZE] > start or each[LINK] == table for each in others):
            return

        contents = []
        for index in last:
            file.seek(sections[index][OFFSET])
            contents.append(file.read(sections[index][SIZE]))
        contents[0], contents[1], sections[table][LOCALS] = needed(contents[0], contents[1], sections[table][LOCALS])
        file.seek(start)
        for index in last:
            data = contents.pop(0)
            sections[index][OFFSET], sections[index][SIZE] = file.tell(), len(data)
            file.write(data + b"\0" * (-len(data) % 8))
        headers_at = file.tell()
        file.write(b"".join(SECTION.pack(*each) for each in sections))
        file.truncate()
        file.seek(HEADERS_AT)
        file.write(struct.pack("<Q", headers_at))


def main():
    # type: () -> None
    for top in sys.argv[1:]:
        for folder, _, names in os.walk(top):
            for name in names:
                if "so" in name.split(".")[1:]:
                    strip(os.path.join(folder, name))


if __name__ == "__main__":
    main()
