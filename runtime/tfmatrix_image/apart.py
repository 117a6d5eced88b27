"""Runs a check in a process of its own, which gives the GPU back when it ends."""

import importlib
import json
import os
import subprocess
import sys

from tfmatrix_image.checks import MARK, Failed, NotRun, outcome

# A user's program gets these variables. The self-test changes its own later.
_ENVIRONMENT = dict(os.environ)


def call(module, function, *arguments):
    # type: (str, str, *str) -> str
    return str(getattr(importlib.import_module("tfmatrix_image." + module), function)(*arguments))


def call_apart(*words):
    # type: (*str) -> str
    """It takes the same arguments as `call`."""
    command = [sys.executable, "-m", "tfmatrix_image.apart"] + list(words)
    process = subprocess.Popen(command, stdout=subprocess.PIPE, env=_ENVIRONMENT)
    said = process.communicate()[0].decode("ascii", "ignore")
    if MARK not in said:
        raise Failed("its process ended with %d" % process.returncode)
    status, detail = json.loads(said.rpartition(MARK)[2].splitlines()[0])
    if status != "passed":
        raise (NotRun if status == "not-run" else Failed)(detail)
    return str(detail)


if __name__ == "__main__":
    print(MARK + json.dumps(outcome(lambda: call(*sys.argv[1:]))))
