"""Replaces the functions through which the old release's Python reaches its own runtime.

All of its Python stays as it is, so feeds, fetches and errors are checked and worded as they were. A session's handle
becomes an object of the bridge, which no function of the old runtime takes. So nothing can run there by accident.
"""

from tensorflow.core.protobuf import config_pb2
from tensorflow.python.client import session as client
from tensorflow.python.util.compat import as_bytes, as_str

from tfmatrix_bridge import (
    c_api,
    callbacks,
    custom_ops,
    devices,
    handles,
    kernel_session,
    library,
    memory_stats,
    releases,
    settings,
    stock,
    wrappers,
)
from tfmatrix_bridge.sessions import Session
from tfmatrix_bridge.wrappers import also, instead

MYPY = False
if MYPY:
    from typing import Any, Dict  # noqa: F401

    from tfmatrix_bridge.wrappers import Function, Replacement  # noqa: F401


def _method(kind, ours):
    # type: (type, Function) -> Replacement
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
    # type: (Function) -> Replacement
    def replace(theirs):
        # type: (Function) -> Function
        old = stock.without_xla_flags(theirs)
        return lambda *given, **named: (old if stock.is_wanted() else ours)(*given, **named)

    return replace


def _session_options(theirs):
    # type: (Function) -> Function
    return lambda target=None, config=None: (
        theirs(target=target, config=stock.cpu_config(config)) if stock.is_wanted() else handles.Options(target, config)
    )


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


def _list_devices(session_config=None):
    # type: (Any) -> Any
    is_serialized = isinstance(session_config, bytes)
    return devices.local_devices(config_pb2.ConfigProto.FromString(session_config) if is_serialized else session_config)


def _kernels_of_op(theirs):
    # type: (Function) -> Function
    """A distribution strategy asks this of NcclAllReduce."""

    def ask(op):
        # type: (str) -> Any
        buffer, found = theirs(op), c_api.take_buffer(c_api.GetRegisteredKernelsForOp(as_bytes(op)))
        if found and library.HAS_CUDA:
            wrappers.write_buffer(buffer, found)
        return buffer

    return ask


def _load_library(theirs):
    # type: (Function) -> Function
    def load(path, *status):
        # type: (str, *Any) -> Any
        library.offer_cuda_runtime()
        handle = theirs(path, *status)
        if handle is not None:
            custom_ops.add(as_str(path), as_bytes(wrappers.find("TF_GetOpList")(handle)))
        return handle

    return load


_FUNCTIONS = {
    "TF_NewSessionOptions": _session_options,
    "TF_NewDeprecatedSession TF_NewSession TF_NewSessionRef": _unless_stock(_new_session),
    "TF_DeleteDeprecatedSession TF_DeleteSession": _delete_session,
    "TF_Reset": _unless_stock(kernel_session.reset),
    "PyServer_New TF_NewServer": _unless_stock(handles.Server),
    "TF_GetBuffer": instead(wrappers.read_buffer),
    "TF_DeleteBuffer": also(wrappers.forget_buffer),
    "list_devices": instead(_list_devices),
    "TF_ListPhysicalDevices": instead(devices.physical_devices),
    "IsGoogleCudaEnabled IsBuiltWithNvcc GpuSupportsHalfMatMulAndConv": instead(lambda: library.HAS_CUDA),
    "TF_GetRegisteredKernelsForOp": _kernels_of_op,
    "TF_LoadLibrary": _load_library,
}  # type: Dict[str, Replacement]


def take_over():
    # type: () -> None
    callbacks.register()
    memory_stats.register()
    settings.follow()
    for kind, methods in handles.METHODS.items():
        wrappers.replace({names: _method(kind, ours) for names, ours in methods.items()})
    wrappers.replace(_FUNCTIONS)
    wrappers.replace({"_extend_graph": _extend_graph}, [client.BaseSession])
    if releases.HAS_EAGER_MODE:
        from tfmatrix_bridge.eager import hooks

        hooks.take_over()
