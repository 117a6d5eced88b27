"""Stands in for g++, gcc and nvcc: corrects the arguments, says so once, and starts the real compiler."""

import hashlib
import json
import os
import re
import sys

from tfmatrix_devel import files, rules, twin_build, twin_rules
from tfmatrix_image import twins

MYPY = False
if MYPY:
    from typing import Any, List, Sequence  # noqa: F401

SETTINGS = "/opt/devel/settings.json"
SWITCH, ARCHITECTURES = "TFMATRIX_COMPILER_FIXES", "TFMATRIX_ARCHITECTURES"
# A source names TensorFlow's headers, and an object its mangled namespace.
_TENSORFLOW = re.compile(b'#\\s*include\\s*["<]tensorflow/|_ZN10tensorflow')
_GPU_CODE = b"__cudaRegisterFatBinary"


def wanted_gpus():
    # type: () -> List[str]
    """This gives the capabilities that the user names, or else those of the GPUs that are present."""
    named = os.environ.get(ARCHITECTURES, "").replace(",", " ").split()
    if not all(re.match(r"\d+\.\d$", each) for each in named):
        sys.exit("%s cannot be %r. Name compute capabilities, as in 8.6,9.0." % (ARCHITECTURES, " ".join(named)))
    if named:
        return named
    from tfmatrix_image import driver, probe

    try:
        return [str(gpu["capability"]) for gpu in probe.gpus()]
    except driver.DriverError:
        return []


def _is_new(change):
    # type: (str) -> bool
    """Making a folder succeeds only once, also when make starts many compilers at a time."""
    name = "tfmatrix-said-" + hashlib.sha256(change.encode()).hexdigest()[:12]
    try:
        os.mkdir(os.path.join(os.environ.get("TMPDIR", "/tmp"), name))
    except OSError:
        return False
    return True


def _with_plain_strings(value):
    # type: (Any) -> Any
    """Python 2 reads JSON as Unicode, which cannot be joined to a path that is not ASCII."""
    if isinstance(value, dict):
        return {str(key): _with_plain_strings(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_plain_strings(each) for each in value]
    return str(value) if isinstance(value, type(b"".decode())) else value


def _call(program, arguments):
    # type: (str, Sequence[str]) -> rules.Call
    inputs = [files.read(path) for path in rules.inputs_of(arguments)]
    mentions = any(_TENSORFLOW.search(each) or twins.MARK in each for each in inputs)
    return rules.Call(program, arguments, mentions, any(_GPU_CODE in each for each in inputs), wanted_gpus)


def _say(changes):
    # type: (Sequence[str]) -> None
    new = [change for change in changes if _is_new(change)]
    if new:
        sys.stderr.write("tfmatrix corrected this build: %s. %s=0 turns that off.\n" % ("; ".join(new), SWITCH))
        sys.stderr.flush()


def main():
    # type: () -> None
    with open(SETTINGS) as file:
        image = json.load(file, object_hook=_with_plain_strings)
    name, arguments = os.path.basename(sys.argv[0]), sys.argv[1:]
    program = rules.NVCC if name == rules.NVCC else "g++" if "++" in name else "gcc"
    if os.environ.get(SWITCH) != "0":
        call = _call(program, arguments)
        arguments, changes = rules.correct(call, image)
        if "twin" in image and twin_rules.products(call):
            _say(changes + ["ops are also compiled for the kernels of TensorFlow " + image["kernels"]])
            sys.exit(twin_build.Build(call, image).run(arguments))
        _say(changes)
    command = rules.command(program, arguments, image)
    os.execv(command[0], command)
