"""Finds and replaces the functions through which the old release's Python reaches its own C++."""

import importlib
import sys

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Mapping, Optional  # noqa: F401

    Function = Callable[..., Any]
    Replacement = Callable[[Function], Function]

# One module held them all up to 2.0. Then it was split up, and some parts moved.
_MODULES = """
pywrap_tensorflow pywrap_tfe client.pywrap_tf_session
_pywrap_device_lib client._pywrap_device_lib _pywrap_util_port util._pywrap_util_port
"""


def modules(names):
    # type: (str) -> List[Any]
    """Return those that this release has. 1.15 to 2.1 import some modules twice, also as tensorflow_core's."""
    found = []  # type: List[Any]
    for name in names.split():
        try:
            found.append(importlib.import_module("tensorflow.python." + name))
        except ImportError:
            continue
        package, _, leaf = ("tensorflow.python." + name).rpartition(".")
        found += [getattr(sys.modules[package], leaf, None), sys.modules.get("tensorflow_core.python." + name)]
    return list(set(filter(None, found)))


_ALL = modules(_MODULES)


def find(name):
    # type: (str) -> Any
    return next((getattr(each, name) for each in _ALL if hasattr(each, name)), None)


def replace(replacements, owners=None):
    # type: (Mapping[str, Replacement], Optional[List[Any]]) -> None
    """Each key has the names that a function had. Its value makes the new function from the old one."""
    for names, replacement in replacements.items():
        for owner in _ALL if owners is None else owners:
            for name in names.split():
                if hasattr(owner, name):
                    setattr(owner, name, replacement(getattr(owner, name)))


def instead(ours):
    # type: (Function) -> Replacement
    return lambda _: ours


def also(ours):
    # type: (Function) -> Replacement
    def both(theirs):
        # type: (Function) -> Function
        def call(*arguments):
            # type: (*Any) -> Any
            result = theirs(*arguments)
            ours(*arguments)
            return result

        return call

    return both


_get_buffer = find("TF_GetBuffer")
_written = {}  # type: Dict[int, bytes]


def write_buffer(buffer, data):
    # type: (Any, bytes) -> None
    """Python cannot fill one of the old release's TF_Buffers, so `read_buffer` takes the place of TF_GetBuffer."""
    _written[id(buffer)] = data


def read_buffer(buffer):
    # type: (Any) -> bytes
    return _written.pop(id(buffer)) if id(buffer) in _written else _get_buffer(buffer)


def forget_buffer(buffer, written=_written):
    # type: (Any, Dict[int, bytes]) -> None
    """Early releases delete a run's buffer unread, and another may get its id. Python 2 clears `_written` at exit."""
    written.pop(id(buffer), None)
