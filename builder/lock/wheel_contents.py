"""What a TensorFlow wheel was built for, read from its files. None of its code is run."""

import re
import struct
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from builder.catalog.model import GpuCode, Stack
from builder.catalog.versions import numbers, series_of
from builder.errors import InputError

# A fat binary is a header, then entries that each hold PTX or machine code for one compute capability.
_MAGIC = struct.pack("<IHH", 0xBA55ED50, 1, 16)  # with its version and the header's length
_ENTRY = struct.Struct("<HHIQ12xI")  # kind, version, the length of its header and of its code, capability
_PTX, _MACHINE_CODE = 1, 2
_CHUNK = 1 << 20


@dataclass(frozen=True)
class WheelContents:
    """`cuda` and `cudnn` are None in a wheel for the CPU."""

    cuda: str | None
    cudnn: str | None
    code: GpuCode


def read_contents(path: Path) -> WheelContents:
    """Raises one of `metadata.UNREADABLE` for a file that is no TensorFlow wheel."""
    with zipfile.ZipFile(path) as wheel:
        headers = [wheel.read(name).decode() for name in wheel.namelist() if name.endswith("/cuda_config.h")]
        if not headers:
            raise ValueError("it has no cuda_config.h to say what it was built for")
        defined = dict(re.findall(r'#define (\w+) "(\d[\d.]*)"', "".join(headers)))
        cuda = defined.get("TF_CUDA_VERSION")
        found: set[tuple[int, int]] = set()
        for name in wheel.namelist():
            if cuda and re.search(r"\.so(\.\d+)*$", name):
                with wheel.open(name) as library:
                    found.update(fat_binary_entries(library))

    def capabilities(kind: int) -> tuple[str, ...]:
        return tuple(f"{number // 10}.{number % 10}" for each, number in sorted(found) if each == kind)

    code = GpuCode(capabilities(_MACHINE_CODE), capabilities(_PTX))
    return WheelContents(cuda and series_of(cuda), defined.get("TF_CUDNN_VERSION"), code)


def fat_binary_entries(stream: IO[bytes]) -> Iterator[tuple[int, int]]:
    """The kind and capability (52 for 5.2) of each entry. It only reads forward, since the stream is compressed."""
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
        while remaining >= _ENTRY.size and len(entry := take(_ENTRY.size)) == _ENTRY.size:
            kind, _, header, code, capability = _ENTRY.unpack(entry)
            if kind not in (_PTX, _MACHINE_CODE) or header < _ENTRY.size or header + code > remaining:
                break  # The magic number by chance.
            yield kind, capability
            remaining -= header + code
            unread = header + code - _ENTRY.size
            while unread and (skipped := take(min(unread, _CHUNK))):
                unread -= len(skipped)


def check_fits(name: str, contents: WheelContents, stack: Stack) -> None:
    if contents.cuda != stack.cuda:
        built = f"CUDA {contents.cuda}" if contents.cuda else "the CPU"
        asked = f"CUDA {stack.cuda}" if stack.cuda else "the CPU"
        fix = f'Use cuda: "{contents.cuda}".' if contents.cuda else "Use cuda: none."
        raise InputError(f"{name} was built for {built}, not for {asked}.", fix)
    if stack.cudnn and contents.cudnn and numbers(contents.cudnn)[0] != numbers(stack.cudnn)[0]:
        message = f"{name} was built for cuDNN {contents.cudnn}, not for {stack.cudnn}."
        raise InputError(message, f"Build it with cuDNN {stack.cudnn}.")
    if stack.cuda and not (contents.code.machine_code or contents.code.ptx):
        raise InputError(f"{name} holds no code for any GPU.", "Build it with TF_CUDA_COMPUTE_CAPABILITIES set.")
