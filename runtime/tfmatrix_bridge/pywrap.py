"""Replaces the functions through which the old release's Python reaches its own runtime.

All of its Python stays as it is, so feeds, fetches and errors are checked and worded as they were. A session's handle
becomes an object of the bridge, which no function of the old runtime takes. So nothing can run there by accident.
"""

import sys

from tensorflow.core.protobuf import config_pb2
from tensorflow.python import pywrap_tensorflow as pywrap
from tensorflow.python.client import session as client
from tensorflow.python.util.compat import as_bytes, as_str

from tfmatrix_bridge import (
    callbacks,
    custom_ops,
    devices,
    handles,
    kernel_session,
    library,
    memory_stats,
    notices,
    releases,
    stock,
)
from tfmatrix_bridge.sessions import Session

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List  # noqa: F401

    Function = Callable[..., Any]


def _method(kind, ours):
    # type: (type, Function) -> Callable[[Function], Function]
    def replace(theirs):
        # type: (Function) -> Function
        def call(first, *rest):
            # type: (Any, *Any) -> Any
            if not isinstance(first, kind):
                return theirs(first, *rest)
            old = getattr(first, "old", None)
            return theirs(old._session, *rest) if old else ours(first, *rest)

        return call

    return replace


def _unless_stock(ours):
    # type: (Function) -> Callable[[Function], Function]
    return lambda theirs: _either(stock.is_wanted, theirs, ours)


def _either(is_theirs, theirs, ours):
    # type: (Callable[[], bool], Function, Function) -> Function
    return lambda *given, **named: (stock.without_xla_flags(theirs) if is_theirs() else ours)(*given, **named)


def _session_options(theirs):
    # type: (Function) -> Function
    return lambda target=None, config=None: (
        theirs(target=target, config=stock.cpu_config(config)) if stock.is_wanted() else handles.Options(target, config)
    )


def _eager_config(theirs):
    # type: (Function) -> Function
    def set_config(options, config, *rest):
        # type: (Any, bytes, *Any) -> None
        theirs(options, stock.cpu_config(config_pb2.ConfigProto.FromString(config)).SerializeToString(), *rest)

    return set_config if releases.CPU_WHEEL_HAS_CUDA else theirs


def _new_session(*arguments):
    # type: (*Any) -> Session
    return Session(*next(each for each in arguments if isinstance(each, handles.Options)))


def _delete_session(theirs):
    # type: (Function) -> Function
    """A bridged session's `old` one, if it has one, is deleted by its own finalizer."""
    kind = Session
    return lambda first, *rest: first.kernels.delete() if isinstance(first, kind) else theirs(first, *rest)


def _extend_graph(theirs):
    # type: (Function) -> Function
    def extend(self):
        # type: (Any) -> None
        if isinstance(self._session, Session):
            self._session.follow(self._graph)
            self._opened = True  # Up to 1.9, `close` does nothing without it.
        else:
            theirs(self)

    return extend


def _is_eager():
    # type: () -> bool
    if not releases.HAS_EAGER_MODE:
        return False
    from tensorflow.python.eager import context

    is_eager = bool(context.in_eager_mode())
    if is_eager and library.HAS_CUDA:
        notices.eager()
    return is_eager


def _unless_eager(ours):
    # type: (Function) -> Callable[[Function], Function]
    """Eager ops run on the old kernels, so eager code must not be told of a GPU."""
    return lambda theirs: _either(_is_eager, theirs, ours)


def _physical_devices():
    # type: () -> List[bytes]
    names = ["CPU:0"] + ["GPU:%d" % index for index in range(devices.gpu_count())]
    return [b"/physical_device:" + each.encode() for each in names]


def _load_library(theirs):
    # type: (Function) -> Function
    def load(path, *status):
        # type: (str, *Any) -> Any
        handle = theirs(path, *status)
        if handle is not None:
            custom_ops.add(as_str(path), as_bytes(pywrap.TF_GetOpList(handle)))
        return handle

    return load


_FUNCTIONS = {
    "TF_NewSessionOptions": _session_options,
    "TFE_ContextOptionsSetConfig": _eager_config,
    "TFE_NewContext": stock.without_xla_flags,
    "TF_NewDeprecatedSession TF_NewSession TF_NewSessionRef": _unless_stock(_new_session),
    "TF_DeleteDeprecatedSession TF_DeleteSession": _delete_session,
    "TF_Reset": _unless_stock(kernel_session.reset),
    "PyServer_New TF_NewServer": _unless_stock(handles.Server),
    "list_devices": _unless_eager(lambda session_config=None: devices.local_devices(session_config)),
    "TF_ListPhysicalDevices": _unless_eager(_physical_devices),
    "IsGoogleCudaEnabled": _unless_eager(lambda: library.HAS_CUDA),
    "TF_LoadLibrary": _load_library,
}  # type: Dict[str, Callable[[Function], Function]]


def _replace(owner, names, replacement):
    # type: (Any, str, Callable[[Function], Function]) -> None
    for name in names.split():
        if hasattr(owner, name):
            setattr(owner, name, replacement(getattr(owner, name)))


def take_over():
    # type: () -> None
    callbacks.register()
    memory_stats.register()
    # 1.15 imports this module twice, also as tensorflow_core's, and a few of its modules hold the other copy.
    for module in {pywrap, sys.modules["tensorflow.python.pywrap_tensorflow"]}:
        for kind, methods in handles.METHODS.items():
            for names, ours in methods.items():
                _replace(module, names, _method(kind, ours))
        for names, replacement in _FUNCTIONS.items():
            _replace(module, names, replacement)
    _replace(client.BaseSession, "_extend_graph", _extend_graph)
    if releases.HAS_EAGER_MODE:  # Distribution strategies count the GPUs here, also for a graph.
        from tensorflow.python.eager import context

        _replace(context.Context, "num_gpus", _unless_eager(lambda _: devices.gpu_count()))
