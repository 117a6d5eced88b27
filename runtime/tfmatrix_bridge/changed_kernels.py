"""The table of ops whose kernel gives other results than it did, under the same name and definition.

Each entry was found by running the op on both libraries. Such a node runs on the old kernel, for the author's numbers.
"""

from collections import namedtuple

MYPY = False
if MYPY:
    from typing import Any, Dict, Mapping, Tuple  # noqa: F401

# `matters` takes the node, and the nodes beside it by name.
_Change = namedtuple("_Change", "last_series matters")
_ALL = (1, 15)


def _always(*_):
    # type: (*Any) -> bool
    return True


def is_seeded(node, *_):
    # type: (Any, *Any) -> bool
    return any(name in node.attr and node.attr[name].i for name in ("seed", "seed2"))


def _has_seed_inputs(node, nodes):
    # type: (Any, Mapping[str, Any]) -> bool
    """A shuffle with no seed is given two constant zeros."""
    seeds = [nodes.get(each.partition(":")[0]) for each in node.input[2:4]]
    return any(each is None or each.op != "Const" or any(each.attr["value"].tensor.int64_val) for each in seeds)


def _aligns_corners(node, _):
    # type: (Any, Mapping[str, Any]) -> bool
    return "align_corners" in node.attr and bool(node.attr["align_corners"].b)


_CHANGES = {
    # These draw their random numbers in another order.
    "ShuffleDataset ShuffleAndRepeatDataset": _Change(_ALL, _has_seed_inputs),
    "RandomPoisson": _Change((1, 3), is_seeded),
    "Multinomial": _Change((1, 2), is_seeded),
    # These did too, up to 1.1. They also refuse a true class that is out of range, which every old release took.
    "FixedUnigramCandidateSampler LearnedUnigramCandidateSampler LogUniformCandidateSampler "
    "ThreadUnsafeUnigramCandidateSampler UniformCandidateSampler": _Change(_ALL, _always),
    # These rounded down, and now round to the nearest pixel.
    "ResizeNearestNeighbor ResizeNearestNeighborGrad": _Change((1, 1), _aligns_corners),
    # Its default was the slow and exact transform.
    "DecodeJpeg": _Change((0, 12), _always),
}


def changed_since(series):
    # type: (Tuple[int, ...]) -> Dict[str, Any]
    """Return, for each op that has changed since this release, the test of whether that matters to a node."""
    return {op: each.matters for ops, each in _CHANGES.items() if series <= each.last_series for op in ops.split()}
