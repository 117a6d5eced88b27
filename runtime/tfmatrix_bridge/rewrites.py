"""The rewrites of single nodes. Each is pure: it returns new nodes, of which the last has the old node's name."""

import base64

from tensorflow.core.framework import node_def_pb2, types_pb2
from tensorflow.python.framework import device as device_names

from tfmatrix_bridge import signatures
from tfmatrix_bridge.nodes import Helpers, copy_of

MYPY = False
if MYPY:
    from typing import Any, List, Optional  # noqa: F401

    from tfmatrix_bridge.successors import Successor  # noqa: F401

# A callback's token holds the node that it stands for, so that it also works on another task of a cluster.
_TOKEN = b"tfmatrix:"


def to_successor(node, old_def, successor, new_def, in_function):
    # type: (Any, Any, Successor, Any, bool) -> Optional[List[Any]]
    """Return None if this release's form of the op does not fit the successor."""
    given = signatures.arguments(node, old_def)
    helpers, new = Helpers(node, dict(given), in_function), copy_of(node)
    new.op = successor.op
    for name, value in successor.defaults.items():
        if name not in new.attr:
            new.attr[name].s = value
    if not signatures.is_valid(new, new_def):
        return None

    lacking = set(successor.inputs) - {name for name, _ in given}
    if len(given) + len(lacking) != len(new_def.input_arg):
        return None
    old_arguments, inputs = iter(zip(old_def.input_arg, given)), []
    for argument in new_def.input_arg:
        if argument.name in lacking:
            inputs.append(successor.inputs[argument.name](helpers))
        else:
            old, (_, tensors) = next(old_arguments)
            if (old.type, argument.type) == (types_pb2.DT_INT64, types_pb2.DT_INT32):
                tensors = [helpers.add("Cast", tensors, SrcT=old.type, DstT=argument.type)]
            inputs.extend(tensors)
    new.input[:] = inputs + signatures.control_inputs(node)
    return helpers.nodes + [new]


def to_callback(node, old_def):
    # type: (Any, Any) -> Any
    """Return a PyFunc that runs the node on the old release's CPU kernel."""
    bare = node_def_pb2.NodeDef(name=node.name, op=node.op)
    for name in node.attr:
        if not name.startswith("_"):
            bare.attr[name].CopyFrom(node.attr[name])
    place = device_names.DeviceSpec.from_string(node.device)
    cpu = device_names.DeviceSpec(place.job, place.replica, place.task, "CPU", 0).to_string()

    op = "PyFunc" if old_def.is_stateful else "PyFuncStateless"
    new = node_def_pb2.NodeDef(name=node.name, op=op, input=node.input, device=cpu)
    new.attr["token"].s = _TOKEN + base64.b64encode(bare.SerializeToString())
    for name, kinds in (("Tin", signatures.input_types), ("Tout", signatures.output_types)):
        new.attr[name].list.SetInParent()
        new.attr[name].list.type.extend(kinds(node, old_def))
    return new


def node_in(token):
    # type: (bytes) -> Any
    """Return the node that a callback stands for, or None for the token of the program's own py_func."""
    return node_def_pb2.NodeDef.FromString(base64.b64decode(token[len(_TOKEN) :])) if token.startswith(_TOKEN) else None


def with_unknown_shape(placeholder):
    # type: (Any) -> Any
    """Up to 1.1, an empty shape meant any shape. The kernels would take it for a scalar's."""
    new = copy_of(placeholder)
    if not new.attr["shape"].shape.dim:
        new.attr["shape"].shape.unknown_rank = True
    return new
