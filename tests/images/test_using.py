"""The images, used as people use them."""

import os
import pty
import re
import subprocess
import time
from contextlib import contextmanager

import pytest

from builder.fetch.settings import host_ca
from tests.support.docker import REPOSITORY, Project, docker, inspect, plain_build, run, running
from tests.support.temporary import temporary_image

pytestmark = pytest.mark.docker

# A release for each Python that the image of 1.15 does not have.
PYTHONS = dict.fromkeys(["2.7", "3.4", "3.5", "3.6"], "1.4") | {"3.8": "2.4", "3.9": "2.8", "3.10": "2.8"}
PYTHONS |= dict.fromkeys(["3.11", "3.12", "3.13", "3.14"], "2.22")
NO_GPU = ("--env=NVIDIA_VISIBLE_DEVICES=void",)
ESSENTIALS = """
set -e
pip --version
touch ~/written
python -c 'import ssl, sys; print(sys.stdout.encoding, ssl.create_default_context().cert_store_stats()["x509_ca"] > 50)'
grep -q CERTIFICATE /etc/ssl/certs/ca-certificates.crt
python -c 'import tensorflow as tf; print(tf.__version__)'
"""


@contextmanager
def online(image):
    """The container borrows the host's network, CA bundle and index. An inner engine has another /etc than the host."""
    borrowed = {name: value for name, value in os.environ.items() if name.lower().endswith(("_proxy", "index_url"))}
    with running(image, env=borrowed, user="4321", network_mode="host") as container:
        docker("cp", "--follow-link", host_ca(), f"{container}:/ca.pem")
        yield container


def test_with_no_command_it_says_what_is_inside(tf115):
    lines = run(tf115, options=NO_GPU).stdout.splitlines()
    assert lines[0] == "TensorFlow 1.15.5, Python 3.7.12, CUDA 10.0.130, cuDNN 7.6.5"
    assert lines[1].startswith("GPU: not in use: no NVIDIA driver")


def test_with_a_terminal_it_opens_a_shell(tf115):
    ours, theirs = pty.openpty()
    with subprocess.Popen(["docker", "run", "--rm", "-it", tf115], stdin=theirs, stdout=theirs) as process:
        os.close(theirs)
        seen = b""
        while b"/workspace" not in seen:
            seen += os.read(ours, 1024)
        os.write(ours, b"exit $((6 * 7))\n")
        assert process.wait(60) == 42
    os.close(ours)
    assert b"TensorFlow 1.15.5" in seen


def test_contrib_is_there_with_no_wall_of_numpy_warnings_and_its_bytecode_is_current(tf115):
    result = run(tf115, "python", "-v", "-c", "import tensorflow as tf; print(tf.contrib.layers)")
    loaded = re.findall(r"^# code object from (.*)", result.stderr, re.MULTILINE)
    assert len(loaded) > 1000
    # On fuse-overlayfs, about one file in a thousand has another time in the image than it had during the build.
    assert len([path for path in loaded if not path.endswith(".pyc'")]) < 15
    assert "module 'tensorflow.contrib.layers'" in result.stdout
    assert "FutureWarning" not in result.stderr


def test_a_command_gets_its_arguments_stdin_and_exit_code(tf115):
    result = run(
        tf115, "sh", "-c", 'printf "%s|" "$@"; cat; exit 7', "-", "a b", "$HOME", options=["-i"], input="in", expect=7
    )
    assert (result.stdout, result.stderr) == ("a b|$HOME|in", "")


@pytest.mark.parametrize("options", [[], ["--init"]])
def test_a_command_with_no_handler_is_stopped_by_a_signal(tf115, options):
    script = "import time; print('ready', flush=True); time.sleep(600)"
    container = docker("run", "-d", *options, tf115, "python", "-c", script).stdout.strip()
    try:
        deadline = time.monotonic() + 60
        while not (logs := docker("logs", container)).stdout and time.monotonic() < deadline:
            time.sleep(0.1)
        docker("stop", container)
        assert (docker("wait", container).stdout, logs.stderr) == ("143\n", "")
    finally:
        docker("rm", "-f", container)


@pytest.mark.parametrize(("user", "shell"), [("0", "-c"), ("4321:4321", "-c"), ("4321", "-lc")])
@pytest.mark.slow
def test_everything_works_through_exec_for_any_user_and_with_no_driver(tf11, user, shell):
    with running(tf11, user=user) as container:
        lines = docker("exec", container, "bash", shell, ESSENTIALS).stdout.splitlines()
    assert [line.lower() for line in lines[1:]] == ["utf-8 true", "1.1.0"]


@pytest.mark.slow
def test_everything_works_in_a_from(tf11, tmp_path):
    (tmp_path / "essentials").write_text(ESSENTIALS)
    (tmp_path / "Dockerfile").write_text(f"FROM {tf11}\nCOPY essentials .\nUSER 4321\nRUN bash essentials\n")
    plain_build(tmp_path, f"{REPOSITORY}:derived")
    assert run(f"{REPOSITORY}:derived", "ls", "/home/user").stdout == "written\n"


def test_pip_freeze_gives_versions_that_pip_can_install_elsewhere(tf115):
    lines = run(tf115, "pip", "freeze", "--all").stdout.splitlines()
    assert "tensorflow-gpu==1.15.5" in lines
    assert [line for line in lines if not re.fullmatch(r"[\w.-]+==[\w.]+", line)] == []


@pytest.fixture
def with_python(request, tmp_path, python):
    if python in PYTHONS:
        entry = f"{{tensorflow: '{PYTHONS[python]}', cuda: none, python: '{python}'}}"
        with temporary_image(Project(tmp_path, entry), "--all", "--no-test") as built:
            yield built["image"]
    else:
        yield request.getfixturevalue("tf115")


@pytest.mark.parametrize("python", ["3.7", *(pytest.param(each, marks=pytest.mark.slow) for each in PYTHONS)])
def test_tk_and_the_desktop_build_of_opencv_can_be_imported(with_python, python):
    with online(with_python) as container:
        docker("exec", container, "pip", "install", "--user", "--cert=/ca.pem", "opencv-python")
        tk = "Tkinter" if python == "2.7" else "tkinter"
        script = f"import cv2, numpy, {tk}; print(cv2.resize(numpy.eye(2), (4, 4)).size + {tk}.Tcl().getint('1'))"
        assert docker("exec", container, "python", "-c", script).stdout == "17\n"


def test_the_switch_for_nvidias_libraries_turns_tf32_off_for_xla_too(newest):
    script = "import tensorflow as tf; print(tf.config.experimental.tensor_float_32_execution_enabled())"
    options = ["--env=NVIDIA_TF32_OVERRIDE=0"]
    assert run(newest["image"], "python", "-c", script, options=options).stdout == "False\n"
    assert run(newest["image"], "python", "-c", script).stdout == "True\n"


def test_time_zones_work(tf115):
    assert run(tf115, "date", "--date=@0", "+%H %Z", options=["--env=TZ=Asia/Shanghai"]).stdout == "08 CST\n"


def test_the_nvidia_runtimes_conventions(tf115):
    assert {
        "NVIDIA_VISIBLE_DEVICES=all",
        "NVIDIA_DRIVER_CAPABILITIES=compute,utility",
        "NVIDIA_REQUIRE_CUDA=cuda>=10.0",
        "LD_LIBRARY_PATH=/usr/local/nvidia/lib:/usr/local/nvidia/lib64",
    } <= set(inspect(tf115)["Config"]["Env"])


def test_the_stub_is_off_the_loaders_path(tf11):
    result = run(tf11, "python", "-c", "import ctypes; ctypes.CDLL('libcuda.so.1')", options=NO_GPU, expect=1)
    assert "cannot open shared object file" in result.stderr


@pytest.mark.slow
def test_a_later_pip_install_leaves_tensorflow_working(tf115):
    with online(tf115) as container:
        pip = ("exec", container, "pip", "install", "--cert=/ca.pem")
        docker(*pip, "pandas", "matplotlib", "keras", "tensorflow")
        docker(*pip, "--upgrade", "numpy", "protobuf", "h5py")
        assert "constraint" in docker(*pip, "numpy==1.21.6", expect=1).stdout
        script = "import keras, pandas, matplotlib.pyplot; print(keras.__version__)"
        assert docker("exec", container, "python", "-c", script).stdout == "2.3.1\n"
        docker(*pip, "tensorflow-hub", "tensorflow-datasets", "tensorflow-probability")
        script = (
            "import tensorflow_datasets as d, tensorflow_hub as h, tensorflow_probability; h.Module, d.features.Image()"
        )
        docker("exec", container, "python", "-c", script)
        docker("exec", container, "tfmatrix-selftest")
