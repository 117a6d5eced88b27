"""What the image is meant to hold, as written when it was rendered."""

import json

MYPY = False
if MYPY:
    from typing import Any, Dict, Tuple  # noqa: F401


def read():
    # type: () -> Dict[str, Any]
    with open("/opt/tfmatrix/image.json") as file:
        return dict(json.load(file))


def series():
    # type: () -> Tuple[int, ...]
    """This gives (2, 15) for TensorFlow 2.15.1."""
    return tuple(int(number) for number in read()["tensorflow"].split(".")[:2])


def cuda():
    # type: () -> Tuple[int, ...]
    """This gives (10, 0) for CUDA 10.0, and nothing for a CPU image."""
    return tuple(int(number) for number in (read()["cuda"] or "").split(".")[:2] if number)


def is_bridged():
    # type: () -> bool
    return bool(read()["kernels"])


def kernels_series():
    # type: () -> Tuple[int, ...]
    """This is the series whose kernels run, which is a later one in a bridged image."""
    return tuple(int(number) for number in read()["kernels"].split(".")[:2]) if is_bridged() else series()
