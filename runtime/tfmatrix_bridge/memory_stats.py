"""The ops of tf.contrib.memory_stats, which the kernels lack. The old release has them for GPUs alone."""

import ctypes

from tensorflow.core.framework import types_pb2
from tensorflow.python.framework import errors_impl

from tfmatrix_bridge import c_api

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

_FIELDS = {"BytesInUse": "bytes_in_use", "MaxBytesInUse": "peak_bytes_in_use", "BytesLimit": "bytes_limit"}


def _kernel(field):
    # type: (str) -> Any
    def compute(_, context):
        # type: (int, int) -> None
        stats = c_api.allocator_stats(context)
        if stats is None:
            c_api.fail(
                c_api.OpKernelContext_Failure,
                context,
                errors_impl.UNIMPLEMENTED,
                b"This GPU allocator keeps no counts.",
            )
            return
        tensor = c_api.AllocateOutput(context, 0, types_pb2.DT_INT64, None, 0, ctypes.sizeof(c_api.INT64))
        c_api.INT64.from_address(c_api.TensorData(tensor)).value = getattr(stats, field)
        c_api.DeleteTensor(tensor)

    return c_api.COMPUTE_KERNEL(compute)


def register():
    # type: () -> None
    for op, field in _FIELDS.items():
        definition = c_api.NewOpDefinitionBuilder(op.encode())
        c_api.OpDefinitionBuilderAddOutput(definition, b"out: int64")
        c_api.OpDefinitionBuilderSetIsStateful(definition, True)
        c_api.RegisterOpDefinition(definition)
        c_api.register_kernel(op, "GPU", (c_api.CREATE_KERNEL(), _kernel(field), c_api.DELETE_KERNEL()), [b"out"])
