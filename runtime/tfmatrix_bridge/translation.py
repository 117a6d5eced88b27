"""Turns an old release's graph into one that the kernels can run. Everything here is pure.

Each node is kept, or rewritten to its successor, or run on the old CPU kernel through a callback.
"""

from collections import namedtuple

from tensorflow.core.framework import graph_pb2

from tfmatrix_bridge import rewrites, signatures
from tfmatrix_bridge.nodes import copy_of
from tfmatrix_bridge.successors import SUCCESSORS

MYPY = False
if MYPY:
    from typing import Any, Dict, Iterable, List, Optional, Sequence, Set, Tuple  # noqa: F401

    from tfmatrix_bridge.registry import Registry  # noqa: F401

# `called_back` holds the old nodes that became callbacks.
Translation = namedtuple("Translation", "graph_def called_back")
_LAST_PRODUCER_WITH_VAGUE_PLACEHOLDERS = 21


class Untranslatable(Exception):
    """The kernels lack this op, and it has state that a callback cannot reach."""

    def __init__(self, op):
        # type: (str) -> None
        Exception.__init__(self, op)
        self.op = op


def translate(nodes, library, versions, registry):
    # type: (Iterable[Any], Any, Any, Registry) -> Translation
    graph_def = graph_pb2.GraphDef(versions=versions)
    if versions.producer <= _LAST_PRODUCER_WITH_VAGUE_PLACEHOLDERS:
        nodes = (rewrites.with_unknown_shape(node) if node.op == "Placeholder" else node for node in nodes)
    new, called_back = _translate_nodes(nodes, registry, in_function=False)
    graph_def.node.extend(new)
    if called_back:
        _free_from(graph_def.node, {b"loc:@" + node.name.encode() for node in called_back})

    graph_def.library.gradient.extend(library.gradient)
    for function in library.function:
        translated, inside = _translate_function(function, registry)
        graph_def.library.function.extend([translated])
        called_back += inside
    return Translation(graph_def, called_back)


def _translate_nodes(nodes, registry, in_function):
    # type: (Iterable[Any], Registry, bool) -> Tuple[List[Any], List[Any]]
    new, called_back = [], []  # type: Tuple[List[Any], List[Any]]
    for node in nodes:
        equal = [node] if registry.is_unchanged(node.op) else _equal_nodes(node, registry, in_function)
        if equal is None:
            equal = [_callback(node, registry.old(node.op))]
            called_back.append(node)
        new.extend(equal)
    return new, called_back


def _equal_nodes(node, registry, in_function):
    # type: (Any, Registry, bool) -> Optional[List[Any]]
    old_def, successor = registry.old(node.op), SUCCESSORS.get(node.op)
    if registry.new(node.op) is None and registry.is_custom(node.op):
        return None
    if successor and registry.new(successor.op):
        return rewrites.to_successor(node, old_def, successor, registry.new(successor.op), in_function)
    return [node] if _fits(node, old_def, registry.new(node.op)) else None


def _fits(node, old_def, new_def):
    # type: (Any, Any, Any) -> bool
    if new_def is None or not signatures.is_valid(node, new_def):
        return False
    return all(
        _alike(kinds(node, old_def), kinds(node, new_def))
        for kinds in (signatures.input_types, signatures.output_types)
    )


def _alike(old, new):
    # type: (Sequence[int], Sequence[int]) -> bool
    """In 1.2 and 1.3, a dataset was a resource. It is a variant now."""
    pairs = zip(old, new)
    return len(old) == len(new) and all(a == b or (a, b) == (signatures.RESOURCE, signatures.VARIANT) for a, b in pairs)


def _callback(node, old_def):
    # type: (Any, Any) -> Any
    kinds = signatures.input_types(node, old_def) + signatures.output_types(node, old_def)
    if signatures.has_state_in_tensors(kinds) or any("func" in each.type for each in old_def.attr):
        raise Untranslatable(node.op)
    return rewrites.to_callback(node, old_def)


def _free_from(nodes, places):
    # type: (Iterable[Any], Set[bytes]) -> None
    """A callback is on the CPU, and must not draw there what was meant to be beside its op."""
    for node in nodes:
        if "_class" in node.attr:
            groups = node.attr["_class"].list.s
            groups[:] = [each for each in groups if each not in places]


def _translate_function(function, registry):
    # type: (Any, Registry) -> Tuple[Any, List[Any]]
    new = copy_of(function)
    nodes, called_back = _translate_nodes(function.node_def, registry, in_function=True)
    del new.node_def[:]
    new.node_def.extend(nodes)

    renamed = {
        name: "%s:output:%d" % (node.name, index)
        for node in called_back
        for index, name in enumerate(signatures.output_names(node, registry.old(node.op)))
    }
    for node in new.node_def:
        node.input[:] = [renamed.get(each, each) for each in node.input]
    for name in list(new.ret):
        new.ret[name] = renamed.get(new.ret[name], new.ret[name])
    _return_datasets_as_variants(new, registry)
    return new, called_back


def _return_datasets_as_variants(function, registry):
    # type: (Any, Registry) -> None
    ops = {node.name: node.op for node in function.node_def}
    for argument in function.signature.output_arg:
        if argument.type == signatures.RESOURCE:
            maker = registry.new(ops.get(function.ret[argument.name].partition(":")[0], "NoOp"))
            if maker and [each.type for each in maker.output_arg] == [signatures.VARIANT]:
                argument.type = signatures.VARIANT
