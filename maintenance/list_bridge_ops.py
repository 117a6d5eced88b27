"""Prints, as JSON, what the bridge does with each op that it cannot pass on as it is. It runs in a bridged image."""

import json
import sys
from typing import Any, Optional

import tensorflow as tf
from tensorflow.python.framework import op_def_registry

from tfmatrix_bridge import division, releases, signatures
from tfmatrix_bridge.changed_kernels import changed_since
from tfmatrix_bridge.cudnn_weights import EXPANSIONS
from tfmatrix_bridge.registry import REGISTRY
from tfmatrix_bridge.successors import SUCCESSORS


def load_contrib() -> None:
    """Each part of tf.contrib loads its own ops when it is imported, and some parts cannot be imported here."""
    for name in dir(tf.contrib):
        try:
            dir(getattr(tf.contrib, name))
        except (ImportError, tf.errors.OpError) as error:
            print(name, error, file=sys.stderr)


def fate(op: str, old: Any) -> Optional[str]:
    new, arguments = REGISTRY.new(op), list(old.input_arg) + list(old.output_arg)
    if REGISTRY.is_unchanged(op) or op.startswith("_") or any(part in op for part in ("TPU", "Infeed", "Outfeed")):
        return None
    if op in SUCCESSORS or op in EXPANSIONS:
        return "rewritten"
    if op in changed_since(releases.SERIES):
        return "changed"
    if new and (len(new.input_arg), len(new.output_arg)) == (len(old.input_arg), len(old.output_arg)):
        if not division.is_in_pipeline(op):
            return None if all(_takes(new, each) for each in old.attr) else "narrowed"
        if [each.type for each in new.output_arg] == [each.type for each in old.output_arg]:
            return None
    if any(each.is_ref for each in arguments):
        return "whole"
    return "group" if any(each.type in signatures.STATE for each in arguments) else "callback"


def _takes(new: Any, attribute: Any) -> bool:
    allowed = [set(each.allowed_values.list.type) for each in new.attr if each.name == attribute.name]
    return bool(allowed) and (not allowed[0] or set(attribute.allowed_values.list.type) <= allowed[0])


if __name__ == "__main__":
    load_contrib()
    fates = {op: fate(op, op_def) for op, op_def in op_def_registry.get_registered_ops().items()}
    print(json.dumps({op: each for op, each in fates.items() if each}))
