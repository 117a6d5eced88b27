"""Has TensorFlow itself find a GPU, open its CUDA libraries and register it. This runs no kernel."""

import re
import subprocess
import sys

from tfmatrix_image import manifest, mock, probe
from tfmatrix_image.checks import Failed

# In a process of its own. Before 1.14, listing devices goes on to use them, which a simulated driver does not survive.
_LIST_DEVICES = """
import tensorflow as tf
if hasattr(tf, "config"):
    print("GPUs listed: %d" % len(tf.config.experimental.list_physical_devices("GPU")))
else:
    tf.test.is_gpu_available()
"""
# The kernels of a bridged image look at their libraries only when they make their devices, which takes the mock.
_LIST_THE_KERNELS_DEVICES = """
from tensorflow.python.client import device_lib
print("GPUs listed: %d" % sum(each.device_type == "GPU" for each in device_lib.list_local_devices()))
"""
_REGISTERED = r"Adding visible gpu devices: 0|Creating TensorFlow device \(/(device:GPU|gpu):0"
_CAUSES = (
    r"(?:Could not (?:load dynamic|dlopen) library|ImportError:) '?lib\S+?\.so[\w.]*",
    r"Ignoring visible gpu device.*",
    r"failed call to cuInit.*",
    r"\w+Error: .*",
)


def register():
    # type: () -> str
    gpu = "a simulated GPU of compute capability %(capability)s" % probe.gpus()[0]
    # Elsewhere the mock stays off, so that it is the real libraries that answer.
    switch, program = ("=1", _LIST_THE_KERNELS_DEVICES) if manifest.is_bridged() else ("=0", _LIST_DEVICES)
    command = ["env", "TF_CPP_MIN_LOG_LEVEL=0", mock.SWITCH + switch, sys.executable, "-c", program]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    output = process.communicate()[0].decode("ascii", "ignore")
    sys.stderr.write(output)

    listed = re.search(r"GPUs listed: (\d+)", output)
    if int(listed.group(1)) if listed else re.search(_REGISTERED, output):
        return "TensorFlow opened its libraries and registered %s; no kernel ran" % gpu
    # TensorRT is optional, and TensorFlow 2.1 says so at every import.
    found = ([line for line in re.findall(pattern, output) if "libnvinfer" not in line] for pattern in _CAUSES)
    causes = next((lines for lines in found if lines), ["it gave no reason"])
    raise Failed("TensorFlow did not register %s: %s" % (gpu, "; ".join(sorted(set(causes))).replace("'", "")))
