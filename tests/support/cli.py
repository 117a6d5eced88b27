"""Runs the real command, in a process of its own."""

import os
import subprocess
import sys

from builder import paths

ROOT = paths.SHIPPED


def tfmatrix(*arguments, cwd=None, env=None, stdin="", expect=0):
    command = [sys.executable, "-m", "builder", *map(str, arguments)]
    result = subprocess.run(
        command, cwd=cwd, env=os.environ | (env or {}), input=stdin, capture_output=True, text=True, timeout=1500
    )
    assert expect in (None, result.returncode), result.stdout + result.stderr
    assert "Traceback" not in result.stderr
    return result
