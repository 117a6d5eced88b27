"""Replaces the functions through which the old release's Python reaches its own runtime.

All of its Python stays as it is, so feeds, fetches and errors are checked and worded as they were. A session's handle
becomes an object of the bridge, which no function of the old runtime takes. So nothing can run there by accident.
"""

import sys
from collections import namedtuple

from tensorflow.python import pywrap_tensorflow as pywrap
from tensorflow.python.client import session as client
from tensorflow.python.util.compat import as_bytes, as_str

from tfmatrix_bridge import (
    c_api,
    callbacks,
    custom_ops,
    devices,
    kernel_session,
    library,
    memory_stats,
    notices,
    releases,
    stock,
)
from tfmatrix_bridge.callables import Callable
from tfmatrix_bridge.sessions import Session

MYPY = False
if MYPY:
    import typing
    from typing import Any, Dict, List, Optional, Sequence  # noqa: F401

    Function = typing.Callable[..., Any]

_Options = namedtuple("_Options", "target config")


class _Devices(list):  # type: ignore[type-arg]
    pass


class _Server(object):
    def __init__(self, server_def, *_):
        # type: (bytes, *Any) -> None
        self.handle = c_api.NewServer(server_def, len(server_def))
        notices.whose_kernels()

    def target(self):
        # type: () -> bytes
        return bytes(c_api.ServerTarget(self.handle))


def _address(buffer):
    # type: (Any) -> Optional[int]
    return None if buffer is None else int(getattr(buffer, "this", buffer))


def _tensor_name(output):
    # type: (Any) -> bytes
    """The old release gives a name, or from 1.8 on a TF_Output."""
    if hasattr(output, "oper"):
        return bytes(("%s:%d" % (pywrap.TF_OperationName(output.oper), output.index)).encode())
    return bytes(as_bytes(output))


def _op_name(operation):
    # type: (Any) -> bytes
    is_name = isinstance(operation, (bytes, type(b"".decode())))
    return bytes(as_bytes(operation if is_name else pywrap.TF_OperationName(operation)))


def _feeds(feed_dict):
    # type: (Dict[Any, Any]) -> List[Any]
    return [(_tensor_name(tensor), array) for tensor, array in feed_dict.items()]


def _run(session, options, feeds, fetches, targets, metadata, *_):
    # type: (Session, Any, Dict[Any, Any], Sequence[Any], Sequence[Any], Any, *Any) -> List[Any]
    names = [_tensor_name(each) for each in fetches], [_op_name(each) for each in targets]
    return session.kernels.run(_feeds(feeds), names[0], names[1], _address(options), _address(metadata))


def _deprecated_run(session, options, feeds, fetches, targets, _, metadata):
    # type: (Session, Any, Dict[Any, Any], Sequence[Any], Sequence[Any], Any, Any) -> List[Any]
    return _run(session, options, feeds, fetches, targets, metadata)


def _partial_run_setup(session, feeds, fetches, targets, *_):
    # type: (Session, Sequence[Any], Sequence[Any], Sequence[Any], *Any) -> str
    fed, fetched = ([_tensor_name(each) for each in tensors] for tensors in (feeds, fetches))
    return str(as_str(session.kernels.partial_run_setup(fed, fetched, [_op_name(each) for each in targets])))


def _partial_run(session, handle, feeds, fetches, *_):
    # type: (Session, str, Dict[Any, Any], Sequence[Any], *Any) -> List[Any]
    return session.kernels.partial_run(as_bytes(handle), _feeds(feeds), [_tensor_name(each) for each in fetches])


def _make_callable(session, options, *_):
    # type: (Session, Any, *Any) -> Callable
    return Callable(session, client.config_pb2.CallableOptions.FromString(pywrap.TF_GetBuffer(options)))


def _nothing(*_):
    # type: (*Any) -> None
    pass


# By the type of the first argument. Releases have one or two names for each function, and some add a status at the end.
_METHODS = {
    _Options: {"TF_DeleteSessionOptions": _nothing},
    Session: {
        "TF_Run": _deprecated_run,
        "TF_SessionRun_wrapper": _run,
        "TF_PRunSetup TF_SessionPRunSetup_wrapper": _partial_run_setup,
        "TF_PRun TF_SessionPRun_wrapper": _partial_run,
        "TF_DeprecatedSessionMakeCallable TF_SessionMakeCallable": _make_callable,
        "TF_DeprecatedSessionRunCallable TF_SessionRunCallable": lambda _, callable, values, *rest: callable(
            values, _address(rest[-1])
        ),
        "TF_DeprecatedSessionReleaseCallable TF_SessionReleaseCallable": _nothing,
        "TF_DeprecatedSessionListDevices TF_SessionListDevices": lambda session, *_: _Devices(
            session.kernels.devices()
        ),
        "TF_CloseDeprecatedSession TF_CloseSession": lambda session, *_: session.close(),
    },
    _Devices: {
        "TF_DeviceListCount": len,
        "TF_DeviceListName": lambda found, index, *_: found[index].name,
        "TF_DeviceListType": lambda found, index, *_: found[index].device_type,
        "TF_DeviceListMemoryBytes": lambda found, index, *_: found[index].memory_limit,
        "TF_DeviceListIncarnation": lambda found, index, *_: found[index].incarnation,
        "TF_DeleteDeviceList": _nothing,
    },
    _Server: {
        "PyServer_Start TF_ServerStart": lambda server, *_: c_api.ServerStart(server.handle),
        "PyServer_Join TF_ServerJoin": lambda server, *_: c_api.ServerJoin(server.handle),
        "TF_ServerStop": lambda server: c_api.ServerStop(server.handle),
        "TF_ServerTarget": lambda server: as_str(server.target()),
    },
}  # type: Dict[type, Dict[str, Any]]


def _method(kind, ours):
    # type: (type, Function) -> typing.Callable[[Function], Function]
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
    # type: (Function) -> typing.Callable[[Function], Function]
    return lambda theirs: _either(stock.is_wanted, theirs, ours)


def _either(is_theirs, theirs, ours):
    # type: (typing.Callable[[], bool], Function, Function) -> Function
    return lambda *given, **named: (stock.without_xla_flags(theirs) if is_theirs() else ours)(*given, **named)


def _session_options(theirs):
    # type: (Function) -> Function
    return lambda target=None, config=None: (
        theirs(target=target, config=stock.cpu_config(config)) if stock.is_wanted() else _Options(target, config)
    )


def _eager_config(theirs):
    # type: (Function) -> Function
    def set_config(options, config, *rest):
        # type: (Any, bytes, *Any) -> None
        theirs(options, stock.cpu_config(client.config_pb2.ConfigProto.FromString(config)).SerializeToString(), *rest)

    return set_config if releases.CPU_WHEEL_HAS_CUDA else theirs


def _new_session(*arguments):
    # type: (*Any) -> Session
    return Session(*next(each for each in arguments if isinstance(each, _Options)))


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
    # type: (Function) -> typing.Callable[[Function], Function]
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
    "PyServer_New TF_NewServer": _unless_stock(_Server),
    "list_devices": _unless_eager(lambda session_config=None: devices.local_devices(session_config)),
    "TF_ListPhysicalDevices": _unless_eager(_physical_devices),
    "IsGoogleCudaEnabled": _unless_eager(lambda: library.HAS_CUDA),
    "TF_LoadLibrary": _load_library,
}  # type: Dict[str, typing.Callable[[Function], Function]]


def _replace(owner, names, replacement):
    # type: (Any, str, typing.Callable[[Function], Function]) -> None
    for name in names.split():
        if hasattr(owner, name):
            setattr(owner, name, replacement(getattr(owner, name)))


def take_over():
    # type: () -> None
    callbacks.register()
    memory_stats.register()
    # 1.15 imports this module twice, also as tensorflow_core's, and a few of its modules hold the other copy.
    for module in {pywrap, sys.modules["tensorflow.python.pywrap_tensorflow"]}:
        for kind, methods in _METHODS.items():
            for names, ours in methods.items():
                _replace(module, names, _method(kind, ours))
        for names, replacement in _FUNCTIONS.items():
            _replace(module, names, replacement)
    _replace(client.BaseSession, "_extend_graph", _extend_graph)
    if releases.HAS_EAGER_MODE:  # Distribution strategies count the GPUs here, also for a graph.
        from tensorflow.python.eager import context

        _replace(context.Context, "num_gpus", _unless_eager(lambda _: devices.gpu_count()))
