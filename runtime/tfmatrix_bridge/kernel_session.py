"""A session of the kernels. It takes serialized graphs, the names of tensors, and NumPy's arrays."""

import ctypes
from collections import namedtuple
from contextlib import contextmanager

from tensorflow.python.framework import errors_impl

from tfmatrix_bridge import c_api, library, tensors
from tfmatrix_bridge.stock import cpu_config

MYPY = False
if MYPY:
    from typing import Any, Callable, Iterator, List, Optional, Sequence, Tuple  # noqa: F401

    Feeds = Sequence[Tuple[bytes, Any]]
    Names = Sequence[bytes]

Device = namedtuple("Device", "name device_type memory_limit incarnation")


class KernelSession(object):
    def __init__(self, target, config):
        # type: (Optional[bytes], Any) -> None
        library.pass_on_determinism()
        self._steps = []  # type: List[None]
        with _options(target, config) as options:
            self._handle = c_api.NewDeprecatedSession(options)
        # Python 2 clears a module's names at exit, before the last sessions end.
        self._close, self._delete = c_api.CloseDeprecatedSession, c_api.DeleteDeprecatedSession

    def extend(self, graph_def):
        # type: (Any) -> None
        data = graph_def.SerializeToString()
        c_api.ExtendGraph(self._handle, data, len(data))

    def run(self, feeds, fetches, targets, options=None, metadata=None):
        # type: (Feeds, Names, Names, Optional[int], Optional[int]) -> List[Any]
        """The last two are addresses of TF_Buffers, which are alike in every release."""
        return self._step(c_api.Run, options, feeds, fetches, _names(targets) + (metadata,))

    def partial_run_setup(self, feeds, fetches, targets):
        # type: (Names, Names, Names) -> bytes
        handle = c_api.TEXT()
        c_api.PRunSetup(self._handle, *(_names(feeds) + _names(fetches) + _names(targets) + (ctypes.byref(handle),)))
        name = handle.value or b""
        c_api.DeletePRunHandle(handle)
        return name

    def partial_run(self, handle, feeds, fetches):
        # type: (bytes, Feeds, Names) -> List[Any]
        return self._step(c_api.PRun, handle, feeds, fetches, _names(()))

    def _step(self, function, first, feeds, fetches, last):
        # type: (Callable[..., None], Any, Feeds, Names, Tuple[Any, ...]) -> List[Any]
        inputs, outputs = (c_api.POINTER * len(feeds))(), (c_api.POINTER * len(fetches))()
        self._steps.append(None)
        try:
            if not self._handle:
                raise errors_impl.CancelledError(None, None, "Session has been closed.")
            for index, (_, array) in enumerate(feeds):
                inputs[index] = tensors.from_array(array)
            fed, fetched = _names([name for name, _ in feeds])[0], _names(fetches)[0]
            function(self._handle, first, fed, inputs, len(feeds), fetched, outputs, len(fetches), *last)
        finally:
            self._steps.pop()
            for tensor in inputs:
                c_api.DeleteTensor(tensor)
        return [tensors.take(each) for each in outputs]

    def devices(self):
        # type: () -> List[Device]
        found = c_api.DeprecatedSessionListDevices(self._handle)
        fields = c_api.DeviceListName, c_api.DeviceListType, c_api.DeviceListMemoryBytes, c_api.DeviceListIncarnation
        rows = [[field(found, index) for field in fields] for index in range(c_api.DeviceListCount(found))]
        c_api.DeleteDeviceList(found)
        return [Device(str(name.decode()), str(kind.decode()), memory, number) for name, kind, memory, number in rows]

    def close(self):
        # type: () -> None
        """Cancel the runs of other threads."""
        if self._handle:
            self._close(self._handle)

    def delete(self):
        # type: () -> None
        """No thread may be using it."""
        handle, self._handle = self._handle, None
        if handle:
            self._delete(handle)

    def delete_if_idle(self):
        # type: () -> None
        if not self._steps:
            self.close()
            self.delete()


def reset(target, containers, config):
    # type: (Optional[bytes], Names, Any) -> None
    with _options(target, config) as options:
        c_api.Reset(options, *_names(containers))


def _names(names):
    # type: (Names) -> Tuple[Any, int]
    return (c_api.TEXT * len(names))(*names) if names else None, len(names)


@contextmanager
def _options(target, config):
    # type: (Optional[bytes], Any) -> Iterator[int]
    options = c_api.NewSessionOptions()
    try:
        c_api.SetTarget(options, target or b"")
        config = config if library.HAS_CUDA else cpu_config(config)  # Otherwise it logs an error about the driver.
        data = config.SerializeToString() if config else b""
        c_api.SetConfig(options, data, len(data))
        yield options
    finally:
        c_api.DeleteSessionOptions(options)
