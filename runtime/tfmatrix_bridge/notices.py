"""What the bridge says in a program's log. Each line appears once in a process."""

import sys

from tfmatrix_bridge import c_api, releases

MYPY = False
if MYPY:
    from typing import Iterable, Set  # noqa: F401

    from tfmatrix_bridge.division import Need  # noqa: F401

KERNELS = str(c_api.Version().decode())
_said = set()  # type: Set[str]


def _say(text):
    # type: (str) -> None
    if text not in _said:
        _said.add(text)
        sys.stderr.write("tfmatrix: %s\n" % text)


def whose_kernels():
    # type: () -> None
    _say("TensorFlow %s runs its graphs on the kernels of TensorFlow %s." % (releases.VERSION, KERNELS))


def lacking(op):
    # type: (str) -> str
    return "The kernels of TensorFlow %s cannot run the op %s." % (KERNELS, op)


def division(needs, unmet):
    # type: (Iterable[Need], Iterable[Need]) -> None
    for need in needs:
        why = "" if need.is_lacking else ", so that its results stay the same"
        _say("The op %s runs on the CPU, with the kernel of TensorFlow %s%s." % (need.op, releases.VERSION, why))
    for need in unmet:
        _say(
            "With the same seed, the op %s can give other results than in TensorFlow %s." % (need.op, releases.VERSION)
        )


def whole_graph(op):
    # type: (str) -> None
    text = "%s That op shares state with others, so its whole graph runs on the CPU, with the kernels of TensorFlow %s."
    _say(text % (lacking(op), releases.VERSION))


def eager():
    # type: () -> None
    _say("Eager code runs on the CPU, with the kernels of TensorFlow %s." % releases.VERSION)
