"""Turns an old release's graph into one that the kernels can run. Everything here is pure.

Each node is kept, or rewritten to its successor, or becomes a callback that runs it on the old CPU kernel.
"""

from collections import namedtuple

from tensorflow.core.framework import graph_pb2

from tfmatrix_bridge import division, loops, releases, rewrites, signatures
from tfmatrix_bridge.cudnn_weights import EXPANSIONS
from tfmatrix_bridge.division import CHANGED, IN_PIPELINE, LACKING, Division, Need
from tfmatrix_bridge.nodes import copy_of
from tfmatrix_bridge.successors import SUCCESSORS

MYPY = False
if MYPY:
    from typing import Any, Dict, Iterable, Iterator, List, Mapping, Optional, Sequence, Set, Tuple  # noqa: F401

    from tfmatrix_bridge.registry import Registry  # noqa: F401

_LAST_PRODUCER_WITH_VAGUE_PLACEHOLDERS = 21

# All of a graph but its nodes. `functions` and `gradients` go by the function's name. `token` starts each callback's.
Context = namedtuple("Context", "versions functions gradients registry token")
# What earlier parts of the graph have decided. `sides` is True for each node that is left to the old release.
Earlier = namedtuple("Earlier", "sides functions ordered_loops")
# `old_nodes` are the nodes behind the callbacks, by key.
Translation = namedtuple("Translation", "graph_def old_nodes division ordered_loops")
# `equal` has the nodes that stand for a node that is not kept as it is. Both go by the node's name.
_Reading = namedtuple("_Reading", "equal needs")


def translate(nodes, context, earlier):
    # type: (Sequence[Any], Context, Earlier) -> Translation
    if context.versions.producer <= _LAST_PRODUCER_WITH_VAGUE_PLACEHOLDERS:
        nodes = [rewrites.with_unknown_shape(node) if node.op == "Placeholder" else node for node in nodes]
    ordered = earlier.ordered_loops | loops.drawing_in_order(nodes)
    if ordered:
        nodes = [rewrites.one_iteration_at_a_time(node) if loops.enters(node, ordered) else node for node in nodes]
    reading = _read(nodes, context, in_function=False)
    callers = [node for node in nodes if _called(node, context)] if context.functions else []
    needs, pinned = (
        _needs(nodes, callers, reading, context),
        {each.name for each in callers if _is_pinned(each, context)},
    )
    split = Division({}, [], [])
    if needs or any(earlier.sides.values()):
        split = division.divide(nodes, needs, pinned, earlier.sides, lambda op: definition(op, context))
    old = {name for sides in (earlier.sides, split.sides) for name, is_old in sides.items() if is_old}

    result = Translation(graph_pb2.GraphDef(versions=context.versions), {}, split, ordered)
    result.graph_def.node.extend(_rewritten(nodes, reading, old, "", context, result.old_nodes))
    _free_from(result.graph_def.node, old)
    for name in sorted(_reachable([each for each in callers if each.name not in old], context) - earlier.functions):
        _add_function(name, context, result)
    return result


def definition(op, context):
    # type: (str, Context) -> Any
    """Return the old release's definition of an op or a function."""
    return context.functions[op].signature if op in context.functions else context.registry.old(op)


def _read(nodes, context, in_function):
    # type: (Sequence[Any], Context, bool) -> _Reading
    registry, reading = context.registry, _Reading({}, {})
    doubtful = [node for node in nodes if not registry.is_unchanged(node.op)]
    by_name = {node.name: node for node in nodes} if doubtful else {}
    for node in doubtful:
        equal = _equal_nodes(node, registry, in_function)
        if equal:
            reading.equal[node.name] = equal
        if not equal or registry.gives_other_results(node, by_name):
            reading.needs[str(node.name)] = Need(CHANGED if equal else LACKING, node.op)
    return reading


def _equal_nodes(node, registry, in_function):
    # type: (Any, Registry, bool) -> Optional[List[Any]]
    old_def, successor = registry.old(node.op), SUCCESSORS.get(node.op)
    if registry.is_custom(node.op):
        twin = registry.new(node.op)
        return None if twin is None else [rewrites.renamed(node, twin.name)]
    if node.op in EXPANSIONS and not in_function:
        return EXPANSIONS[node.op](node, old_def) or [node]
    if successor and registry.new(successor.op):
        return rewrites.to_successor(node, old_def, successor, registry.new(successor.op), in_function)
    return [node] if signatures.fits(node, old_def, registry.new(node.op)) else None


def _rewritten(nodes, reading, old, scope, context, old_nodes):
    # type: (Iterable[Any], _Reading, Set[str], str, Context, Dict[str, Any]) -> Iterator[Any]
    """Yield the new nodes, and put those that have become callbacks in `old_nodes`."""
    for node in nodes:
        if node.name not in old:
            for each in reading.equal.get(node.name, (node,)):
                yield each
        elif node.op in division.PASSING:
            yield rewrites.passing_a_string(node)
        else:
            old_nodes[scope + node.name] = node
            token = context.token + (scope + node.name).encode()
            yield rewrites.to_callback(node, definition(node.op, context), token)


def _free_from(nodes, names):
    # type: (Iterable[Any], Set[str]) -> None
    """A callback is on the CPU, and must not draw there what was meant to be beside its op."""
    places = {b"loc:@" + name.encode() for name in names}
    for node in nodes if places else ():
        if "_class" in node.attr:
            groups = node.attr["_class"].list.s
            groups[:] = [each for each in groups if each not in places]


def _called(node, context):
    # type: (Any, Context) -> List[str]
    functions = [each for name in node.attr for each in [node.attr[name].func] + _listed_functions(node.attr[name])]
    return [name for name in [node.op] + [each.name for each in functions] if name in context.functions]


def _listed_functions(value):
    # type: (Any) -> List[Any]
    return list(value.list.func) if releases.HAS_NODE_DEFS_IN_FUNCTIONS else []


def _reachable(callers, context):
    # type: (Iterable[Any], Context) -> Set[str]
    found, waiting = set(), [name for node in callers for name in _called(node, context)]
    while waiting:
        name = waiting.pop()
        if name not in found and name in context.functions:
            found.add(name)
            waiting.extend(each for node in context.functions[name].node_def for each in _called(node, context))
            waiting.append(context.gradients.get(name))
    return found


def _needs(nodes, callers, reading, context):
    # type: (Sequence[Any], Sequence[Any], _Reading, Context) -> Dict[str, Need]
    """A function's op that has state takes the function's caller along. One with none is a callback inside it."""
    pipeline = {op for op in {node.op for node in nodes} if division.is_in_pipeline(op) and op not in context.functions}
    wants = [(node.name, Need(IN_PIPELINE, node.op)) for node in nodes if node.op in pipeline]
    wants += reading.needs.items()
    for caller in callers:
        for name in _reachable([caller], context):
            body = context.functions[name].node_def
            inside = _read(body, context, in_function=True).needs
            wanting = (node for node in body if node.name in inside)
            wants += [(caller.name, inside[node.name]) for node in wanting if _has_state(node, context)]
    return dict(sorted(wants, key=lambda pair: pair[1]))


def _has_state(node, context):
    # type: (Any, Context) -> bool
    return signatures.has_state(node, definition(node.op, context))


def _is_pinned(caller, context):
    # type: (Any, Context) -> bool
    """A pipeline makes such a call to copy its items to a GPU."""
    bodies = (context.functions[name].node_def for name in _reachable([caller], context))
    return any(node.op == "RemoteCall" for body in bodies for node in body)


def _add_function(name, context, result):
    # type: (str, Context, Translation) -> None
    function = context.functions[name]
    reading = _read(function.node_def, context, in_function=True)
    old = [node for node in function.node_def if node.name in reading.needs and not _has_state(node, context)]
    result.division.needs.extend(reading.needs[node.name] for node in old)

    new = copy_of(function)
    del new.node_def[:]
    names = {node.name for node in old}
    new.node_def.extend(_rewritten(function.node_def, reading, names, name + "/", context, result.old_nodes))
    renamed = {
        tensor: "%s:output:%d" % (node.name, index)
        for node in old
        for index, tensor in enumerate(signatures.output_names(node, definition(node.op, context)))
    }
    result.graph_def.library.function.extend([rewrites.with_tensors_renamed(new, renamed)])
    if name in context.gradients:
        result.graph_def.library.gradient.add(function_name=name, gradient_func=context.gradients[name])
