"""The image's self-test: tfmatrix-selftest [cpu] [libraries] [gpu]"""

import argparse
import json
import os
import platform
import sys
import traceback

from tfmatrix_image import libraries, manifest
from tfmatrix_image.checks import Failed, expect, expect_version

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Tuple  # noqa: F401

    Check = Tuple[str, str, Callable[[], str]]

# Starts each line for programs, to tell it from what TensorFlow prints.
MARK = "tfmatrix-selftest "


def versions(image):
    # type: (Dict[str, Any]) -> str
    import tensorflow as tf

    found = [
        expect_version("TensorFlow", tf.__version__, image["tensorflow"]),
        expect_version("Python", platform.python_version(), image["python"]),
    ]
    with_cuda = bool(tf.test.is_built_with_cuda())
    expect(with_cuda == bool(image["cuda"]), "this TensorFlow was built %s CUDA" % ("with" if with_cuda else "without"))
    return ", ".join(found)


def _workload(name, *arguments):
    # type: (str, *str) -> Callable[[], str]
    """Imports late, so that a TensorFlow that cannot be imported is a failed check."""

    def run():
        # type: () -> str
        from tfmatrix_image import workloads

        return str(getattr(workloads, name)(*arguments))

    return run


def plan(tiers, image):
    # type: (List[str], Dict[str, Any]) -> List[Check]
    checks = [("cpu", "versions", lambda: versions(image))]  # type: List[Check]
    checks += [("cpu", name, _workload(name, "CPU")) for name in ("matmul", "convnet", "lstm", "checkpoint")]
    checks += [("cpu", "keras-hdf5", _workload("keras_hdf5"))]
    if image["cuda"]:
        checks += [("libraries", "cuda-libraries", lambda: libraries.load(image))]
        checks += [("libraries", "cuda-versions", lambda: libraries.versions(image))]
    checks += [("gpu", "gpu-" + name, _workload(name, "GPU")) for name in ("matmul", "convnet", "lstm", "checkpoint")]
    return [check for check in checks if check[0] in tiers]


def _outcome(check):
    # type: (Callable[[], str]) -> Tuple[str, str]
    try:
        return "passed", check()
    except Failed as error:
        return "failed", str(error)
    except Exception as error:
        traceback.print_exc()
        return "failed", "%s: %s" % (type(error).__name__, str(error).strip().partition("\n")[0])


def _say(line):
    # type: (str) -> None
    sys.stdout.write(line + "\n")
    sys.stdout.flush()


def main():
    # type: () -> int
    parser = argparse.ArgumentParser(prog="tfmatrix-selftest", description="Check that this image works.")
    parser.add_argument("tiers", nargs="*", metavar="TIER", help="cpu, libraries or gpu (default: cpu libraries)")
    parser.add_argument("--expect", type=json.loads, default={}, help="versions to expect, as JSON")
    parser.add_argument("--json", action="store_true", help="print the plan, then each result, as marked JSON lines")
    options = parser.parse_args()
    tiers = options.tiers or ["cpu", "libraries"]
    if not set(tiers) <= {"cpu", "libraries", "gpu"}:
        parser.error("the tiers are cpu, libraries and gpu")
    if "gpu" not in tiers:
        os.environ["CUDA_VISIBLE_DEVICES"] = "-1"

    image = dict(manifest.read(), **options.expect)
    if options.json:
        everything = plan(["cpu", "libraries", "gpu"], image)
        _say(MARK + json.dumps({"plan": [{"tier": tier, "name": name} for tier, name, _ in everything]}))
    failed = False
    for tier, name, check in plan(tiers, image):
        status, detail = _outcome(check)
        failed = failed or status == "failed"
        result = {"tier": tier, "name": name, "status": status, "detail": detail}
        _say(MARK + json.dumps(result) if options.json else "%(status)-7s %(name)-15s %(detail)s" % result)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
