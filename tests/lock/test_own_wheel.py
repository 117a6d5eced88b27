"""`wheel:`, with small stand-ins. tests/images/test_own_wheel.py uses real ones."""

import hashlib
import io
import struct
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builder.build.facts import gpu_advice
from builder.catalog.model import GpuCode
from builder.lock import wheel_contents
from builder.lock.lockfile import LockFile
from builder.lock.model import Group
from builder.matrix.load import load_matrix
from tests.support.cli import tfmatrix
from tests.support.mirror import Mirror, wheel

NAME = "tensorflow-1.15.4+lab-cp37-cp37m-linux_x86_64.whl"


def fat_binary(entries):
    body = b"".join(struct.pack("<HHIQ12xI", kind, 257, 64, 9, number).ljust(64 + 9) for kind, number in entries)
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(body)) + body


def own_build(cuda="10.0", cudnn="7", entries=((2, 30), (1, 30))):
    data = io.BytesIO(wheel("tensorflow", "1.15.4+lab", ["numpy"]))
    with zipfile.ZipFile(data, "a") as archive:
        header = f'#define TF_CUDA_VERSION "{cuda}"\n#define TF_CUDNN_VERSION "{cudnn}"\n'
        archive.writestr("tensorflow/include/cuda_config.h", header)
        archive.writestr("tensorflow/_pywrap.so", b"code" + fat_binary(entries))
    return data.getvalue()


@pytest.fixture
def write(server):
    mirror = Mirror(server).stock()

    def write(keys="", data=None, wheel=f"wheels/{NAME}"):
        Path("lab/wheels").mkdir(parents=True, exist_ok=True)
        Path("lab/wheels", NAME).write_bytes(data or own_build())
        Path("lab/m.yaml").write_text(mirror.matrix(f"{{tensorflow: 1.15, wheel: '{wheel}', {keys}}}"))
        return "-f", "lab/m.yaml"

    return write


def locked():
    (image,) = LockFile(Path("lab/m.lock")).read().values()
    return image


def test_a_build_for_3_0_is_locked_by_its_hash_and_its_image_is_native_there(write):
    matrix = write()
    tfmatrix("lock", "--upgrade", *matrix)
    (artifact,) = locked().files(Group.TENSORFLOW)
    assert (artifact.file, artifact.sha256) == (NAME, hashlib.sha256(Path("lab/wheels", NAME).read_bytes()).hexdigest())
    assert locked().gpu_code == GpuCode(("3.0",), ("3.0",))
    assert "wheels" not in Path("lab/m.lock").read_text()
    advice = gpu_advice(load_matrix(Path("lab/m.yaml")).images[0].stack.with_code(locked().gpu_code))
    assert (advice["3.0"]["verdict"], advice["6.1"]["verdict"]) == ("native", "jit")

    write(data=own_build(entries=[(2, 35)]))
    assert "has changed" in tfmatrix("lock", "--check", *matrix, expect=1).stderr


def test_a_url_with_its_hash_is_downloaded(write, server):
    data = own_build(cuda="10.1")
    server.put(f"/{NAME}", data)
    url = f"{server.url}/{NAME}#sha256={hashlib.sha256(data).hexdigest()}"
    tfmatrix("lock", "--upgrade", *write("cuda: 10.1", wheel=url))
    assert locked().request.cuda == "10.1"
    assert "://" not in Path("lab/m.lock").read_text()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"keys": "python: 3.6"}, "m.yaml:3: The wheel is for Python 3.7, not 3.6."),
        ({"keys": "cuda: 11.0"}, "cannot supply CUDA 11.0"),
        ({"keys": "cuda: 10.1"}, 'built for CUDA 10.0, not for CUDA 10.1.\n  Use cuda: "10.0".'),
        ({"data": own_build(cuda="", cudnn="")}, "Use cuda: none."),
        ({"data": own_build(cudnn="8")}, "built for cuDNN 8"),
        ({"data": own_build(entries=[])}, "no code for any GPU"),
        ({"data": b"not a zip"}, "cannot be read"),
        ({"wheel": NAME}, "No such file"),
        ({"wheel": "tf.whl"}, "not the name of a wheel"),
        ({"wheel": "tensorflow-1.15.4-cp37-cp37m-win_amd64.whl"}, "not for CPython on Linux"),
        ({"wheel": f"https://example.org/{NAME}"}, "needs its hash"),
        ({"wheel": f"https://example.org/{NAME.replace('1.15.4', '2.3.0')}#sha256={'0' * 64}"}, "is TensorFlow 2.3.0"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_wheel_that_does_not_fit_is_refused_with_the_reason(write, arguments, words):
    assert words in tfmatrix("lock", "--upgrade", *write(**arguments), expect=2).stderr


ENTRIES = st.lists(st.tuples(st.sampled_from([1, 2]), st.integers(20, 130)), max_size=4)


@given(st.lists(st.tuples(st.binary(max_size=40), ENTRIES), max_size=4), st.integers(1, 100))
def test_fat_binaries_are_found_wherever_the_chunks_end(parts, chunk):
    data = b"".join(noise + fat_binary(entries) for noise, entries in parts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wheel_contents, "_CHUNK", chunk)
        found = list(wheel_contents.fat_binary_entries(io.BytesIO(data)))
        assert found == [entry for _, entries in parts for entry in entries]
        cut = list(wheel_contents.fat_binary_entries(io.BytesIO(data[: len(data) // 2])))
        assert cut == found[: len(cut)]
