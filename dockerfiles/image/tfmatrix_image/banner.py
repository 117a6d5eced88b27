"""What `docker run IMAGE` prints: the versions, and whether a GPU is in use."""

import os
import subprocess
import sys

from tfmatrix_image import manifest, probe

MYPY = False
if MYPY:
    from typing import Any, Dict, List  # noqa: F401

_ASK_TENSORFLOW = "import sys, tensorflow as tf; sys.exit(0 if tf.test.is_gpu_available() else 1)"


def gpu_lines(image):
    # type: (Dict[str, Any]) -> List[str]
    if not image["cuda"]:
        return ["GPU: not in use: this is a CPU image."]
    found = probe.probe()
    if not found["gpus"]:
        return ["GPU: not in use: %s. Start the container with --gpus all to use one." % found["problem"]]

    names = ", ".join("%(name)s (compute capability %(capability)s)" % gpu for gpu in found["gpus"])
    if not all(gpu["capability"] in image["capabilities"] for gpu in found["gpus"]):
        # TensorFlow is not asked: on a GPU that is too new it would compile kernels for many minutes.
        return [
            "GPU: %s. This image is for compute capability %s." % (names, image["capability_range"]),
            "On another GPU, TensorFlow may ignore it, hang, fail or give wrong results.",
            "To use the CPU, set CUDA_VISIBLE_DEVICES=-1.",
        ]
    if not _tensorflow_has_gpu():
        return ["GPU: not in use: TensorFlow does not take %s. `tfmatrix-selftest gpu` shows why." % names]
    return ["GPU: in use: %s." % names]


def _tensorflow_has_gpu():
    # type: () -> bool
    environment = dict(os.environ, TF_FORCE_GPU_ALLOW_GROWTH="true")
    with open(os.devnull, "w") as nowhere:
        command = [sys.executable, "-c", _ASK_TENSORFLOW]
        return subprocess.call(command, stdout=nowhere, stderr=nowhere, env=environment, cwd="/") == 0


def main():
    # type: () -> None
    image = manifest.read()
    parts = [("TensorFlow", "tensorflow"), ("Python", "python"), ("CUDA", "cuda"), ("cuDNN", "cudnn")]
    print(", ".join("%s %s" % (name, image[key]) for name, key in parts if image[key]))
    sys.stdout.flush()
    print("\n".join(gpu_lines(image)))


if __name__ == "__main__":
    main()
