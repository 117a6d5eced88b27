"""Hides the values of variables in this process's command line, which every user of the host can read with `ps`."""

import re
from contextlib import suppress
from pathlib import Path

# Words end with a zero byte. A value follows -e or --env, or comes between -- and the program.
_NAME = rb"[A-Za-z_][\w.]*="
_GIVEN = re.compile(rb"\0(?:-e\0?|--env[\0=])%b[^\0]*|\0--(?:\0%b[^\0]*)+" % (_NAME, _NAME))
_VALUE = re.compile(rb"(\0(?:--env=|-e)?%b)([^\0]*)" % _NAME)
_ARGUMENTS_START = 45  # This is its place among the fields that follow the name in /proc/PID/stat.


def hide_values() -> None:
    """Python has its own copy of the arguments, so that keeps the values. Only Linux has these files."""
    with suppress(OSError):
        shown = Path("/proc/self/cmdline").read_bytes()
        hidden = _GIVEN.sub(lambda given: _VALUE.sub(lambda each: each[1] + b"*" * len(each[2]), given[0]), shown)
        if hidden != shown:
            fields = Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()
            with Path("/proc/self/mem").open("r+b", buffering=0) as memory:
                memory.seek(int(fields[_ARGUMENTS_START]))
                memory.write(hidden)
