"""Rewrites a function from the format of 0.12, which the kernels no longer read. Everything here is pure.

There, a node has no name, but gives a name to each of its output arguments. Two helper ops pack and unpack lists.
"""

from tensorflow.core.framework import function_pb2

from tfmatrix_bridge import signatures

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List  # noqa: F401

_HELPERS = ("_ListToArray", "_ArrayToList")


def with_node_defs(function, definition):
    # type: (Any, Callable[[str], Any]) -> Any
    """`definition` gives that of an op or of another function."""
    new = function_pb2.FunctionDef(signature=function.signature)
    lists = {each.ret[0]: each.arg for each in function.node if each.op in _HELPERS}
    nodes = [each for each in function.node if each.op not in _HELPERS]
    outputs = {each.name: [each.name] for each in function.signature.input_arg}  # type: Dict[str, List[str]]
    for node in nodes:
        for name, argument in zip(node.ret, definition(node.op).output_arg):
            count = len(signatures.types(node, definition(node.op), argument))
            outputs[name] = ["%s:%s:%d" % (node.ret[0], argument.name, index) for index in range(count)]

    def tensors(text):
        # type: (str) -> List[str]
        name, _, index = text.partition(":")
        found = [each for part in lists[name] for each in tensors(part)] if name in lists else outputs[name]
        return [found[int(index)]] if index else found

    for node in nodes:
        inputs = [each for argument in node.arg for each in tensors(argument)] + ["^" + each for each in node.dep]
        node_def = new.node_def.add(name=node.ret[0], op=node.op, input=inputs)
        for name in node.attr:
            node_def.attr[name].CopyFrom(node.attr[name])
    for argument in function.signature.output_arg:
        (new.ret[argument.name],) = tensors(argument.name)
    return new
