"""Decides which nodes that share state stay with the old release. Everything here is pure.

A resource or a variant points into one library's memory. So all nodes that pass one to each other form a group, which
runs on one side: an input pipeline, say, with its iterator and its lookup tables.
"""

import re
from collections import defaultdict, namedtuple

from tfmatrix_bridge import signatures

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Mapping, Sequence, Set  # noqa: F401

# They hand a value on without a look at it.
PASSING = frozenset(["Enter", "Exit", "Identity", "Merge", "Switch"])
# The state of these outlasts a step, and none of them needs a GPU. Variables are not among them.
_MOVABLE = re.compile(r"(?!MultiDevice).*(Dataset|Iterator|Optional|StatsAggregator|Table|ThreadPool)|SaveV2|RestoreV2")
# A string can stand for any iterator, so all that have such a name are one group, with this as a member.
NAMED_ITERATORS = "/named iterators"
_NAMES_ITERATORS = re.compile(r"Iterator(To|From)StringHandle")


class Need(namedtuple("Need", "op is_lacking")):
    """Why a node wants the old release: the kernels lack this op, or else it gives other results there."""


class Untranslatable(Exception):
    """The kernels lack this op, and it shares state with something that cannot leave them."""

    def __init__(self, op):
        # type: (str) -> None
        Exception.__init__(self, op)
        self.op = op


# `old` names the nodes for the old release. `needs` were met by that, and `unmet` could not be.
Division = namedtuple("Division", "old needs unmet")


def names_iterators(op):
    # type: (str) -> bool
    return bool(_NAMES_ITERATORS.match(op))


def divide(nodes, needs, pinned, earlier, definition):
    # type: (Sequence[Any], Mapping[str, Need], Set[str], Mapping[str, bool], Callable[[str], Any]) -> Division
    """`pinned` nodes would lose a GPU by moving. `earlier` tells which of the nodes that were sent before are old."""
    by_name, division = {node.name: node for node in nodes}, Division(set(), [], [])
    for group in _groups(nodes, definition):
        wants = [needs[name] for name in sorted(group) if name in needs]
        sides = {earlier.get(name, False) for name in group if name not in by_name and _is_placed(name, earlier)}
        if not wants and True not in sides:
            continue
        members = [by_name[name] for name in sorted(group) if name in by_name]
        is_held = False in sides or not all(_can_move(node, needs, definition(node.op)) for node in members)
        lacking = [each.op for each in wants if each.is_lacking]
        if is_held and (lacking or True in sides):
            raise Untranslatable(lacking[0] if lacking else members[-1].op)
        if is_held or (group & pinned and not lacking and True not in sides):
            division.unmet.extend(wants)
        else:
            division.old.update(group)
            division.needs.extend(wants)
    return division


def _is_placed(name, earlier):
    # type: (str, Mapping[str, bool]) -> bool
    return name != NAMED_ITERATORS or name in earlier


def _can_move(node, needs, op_def):
    # type: (Any, Mapping[str, Need], Any) -> bool
    if any(each.is_ref for each in list(op_def.input_arg) + list(op_def.output_arg)):
        return False
    return node.name in needs or node.op in PASSING or bool(_MOVABLE.match(node.op))


def _groups(nodes, definition):
    # type: (Sequence[Any], Callable[[str], Any]) -> List[Set[str]]
    neighbours = defaultdict(set)  # type: Dict[str, Set[str]]
    for node in nodes:
        op_def = definition(node.op)
        pairs = zip(node.input, signatures.input_types(node, op_def) if op_def else ())
        sources = [tensor.partition(":")[0] for tensor, kind in pairs if kind in signatures.STATE]
        for source in sources + [NAMED_ITERATORS if names_iterators(node.op) else node.name]:
            neighbours[node.name].add(source)
            neighbours[source].add(node.name)

    groups = []
    while neighbours:
        group, waiting = set(), [next(iter(neighbours))]
        while waiting:
            name = waiting.pop()
            group.add(name)
            waiting.extend(neighbours.pop(name, ()))
        groups.append(group)
    return groups
