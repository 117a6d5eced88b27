"""Reads a node by its op's definition. Everything here is pure."""

from tensorflow.core.framework import types_pb2

MYPY = False
if MYPY:
    from typing import Any, List, Sequence, Tuple  # noqa: F401

# The oldest releases have no name for DT_VARIANT.
STATE = frozenset([types_pb2.DT_RESOURCE, 21])
_REFERENCE = 100  # A reference's type is its value's, plus this.


def attr(node, op_def, name):
    # type: (Any, Any, str) -> Any
    """Return the node's value, or else the default, which is empty where there is none."""
    if name in node.attr:
        return node.attr[name]
    return next(each.default_value for each in op_def.attr if each.name == name)


def types(node, op_def, argument):
    # type: (Any, Any, Any) -> List[int]
    """Return the type of each tensor in one argument."""
    if argument.type_list_attr:
        kinds = list(attr(node, op_def, argument.type_list_attr).list.type)
    else:
        kind = attr(node, op_def, argument.type_attr).type if argument.type_attr else argument.type
        kinds = [kind] * (attr(node, op_def, argument.number_attr).i if argument.number_attr else 1)
    return [each + _REFERENCE * argument.is_ref for each in kinds]


def input_types(node, op_def):
    # type: (Any, Any) -> List[int]
    return [kind for argument in op_def.input_arg for kind in types(node, op_def, argument)]


def output_types(node, op_def):
    # type: (Any, Any) -> List[int]
    return [kind for argument in op_def.output_arg for kind in types(node, op_def, argument)]


def output_names(node, op_def):
    # type: (Any, Any) -> List[str]
    """Return what a function's body calls each output."""
    counts = [(each.name, len(types(node, op_def, each))) for each in op_def.output_arg]
    return ["%s:%s:%d" % (node.name, name, index) for name, count in counts for index in range(count)]


def arguments(node, op_def):
    # type: (Any, Any) -> List[Tuple[str, List[str]]]
    """Return each input argument's name, with the tensors that the node gives it."""
    given = iter(node.input)
    return [(each.name, [next(given) for _ in types(node, op_def, each)]) for each in op_def.input_arg]


def control_inputs(node):
    # type: (Any) -> List[str]
    return [each for each in node.input if each.startswith("^")]


def is_valid(node, op_def):
    # type: (Any, Any) -> bool
    """Tell whether the definition takes the node's attributes, and has a default for each other one."""
    known = {each.name for each in op_def.attr}
    if any(name not in known and not name.startswith("_") for name in node.attr):
        return False
    return all(
        _allows(each, node.attr[each.name]) if each.name in node.attr else each.HasField("default_value")
        for each in op_def.attr
    )


def _allows(definition, value):
    # type: (Any, Any) -> bool
    allowed = definition.allowed_values.list
    if definition.type == "type":
        return not allowed.type or value.type in allowed.type
    return definition.type != "string" or not allowed.s or value.s in allowed.s


def fits(node, old_def, new_def):
    # type: (Any, Any, Any) -> bool
    """Tell whether the node means the same by both definitions."""
    if new_def is None or not is_valid(node, new_def):
        return False
    return all(kinds(node, old_def) == kinds(node, new_def) for kinds in (input_types, output_types))


def has_state(node, op_def):
    # type: (Any, Any) -> bool
    """Tell whether it takes or gives a tensor that points into one library's memory."""
    return any(each > _REFERENCE or each in STATE for each in input_types(node, op_def) + output_types(node, op_def))
