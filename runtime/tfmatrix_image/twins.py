"""A twin is an op's object or library, compiled for the kernels. It travels inside the one for the old release.

The compilers of a bridged devel image write it, and the bridge reads it.
"""

import json
import struct
from collections import namedtuple

MYPY = False
if MYPY:
    from typing import Optional  # noqa: F401

# `kernels` is their version. Where it could not be built, `code` is empty and `failure` says why.
Twin = namedtuple("Twin", "kernels code failure")
MARK = b"\0tfmatrix twin\0"
# While a twin is loaded, each op that this variable names is registered with the suffix, since its own name is taken.
RENAMED, SUFFIX = "TFMATRIX_RENAMED_OPS", "_Custom"
_LENGTHS = struct.Struct("<QQ")


def packed(twin):
    # type: (Twin) -> bytes
    facts = json.dumps([twin.kernels, twin.failure]).encode()
    return MARK + _LENGTHS.pack(len(facts), len(twin.code)) + facts + bytes(twin.code)


def found_in(data):
    # type: (bytes) -> Optional[Twin]
    start = data.find(MARK)
    if start < 0:
        return None
    facts = start + len(MARK) + _LENGTHS.size
    facts_length, code_length = _LENGTHS.unpack(data[facts - _LENGTHS.size : facts])
    code = facts + facts_length
    kernels, failure = json.loads(data[facts:code].decode())
    return Twin(str(kernels), data[code : code + code_length], str(failure))
