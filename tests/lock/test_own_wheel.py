"""`wheel:`, with small stand-ins. tests/images/test_own_wheel.py uses real ones."""

import hashlib
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from builder.catalog.model import GpuCode
from builder.lock import binaries
from builder.lock.lockfile import LockFile
from builder.lock.model import Group
from builder.matrix.load import load_matrix
from builder.recipe.manifest import gpu_advice
from tests.support.cli import tfmatrix
from tests.support.mirror import Mirror, fat_binary, gpu_wheel

NAME = "tensorflow-1.15.4+lab-cp37-cp37m-linux_x86_64.whl"


def own_build(cuda="10.0", cudnn="7", entries=((2, 30), (1, 30))):
    return gpu_wheel("1.15.4+lab", cuda, cudnn, entries, ["numpy"])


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


@pytest.mark.parametrize("lock_first", [False, True])
def test_advise_judges_ones_own_wheel_by_its_code(write, lock_first):
    matrix = write("cuda: 10.2, variant: sm30", own_build(cuda="10.2"))
    if lock_first:
        tfmatrix("lock", "--upgrade", *matrix)

    def advice(*arguments, **options):
        return json.loads(
            tfmatrix("advise", "--tensorflow=1.15", "--gpu=GT 755M", "--json", *arguments, **options).stdout
        )

    assert advice()["verdict"] == "unsupported"
    own = advice(*matrix)
    assert [own[key] for key in ("verdict", "cuda", "tag", "wheel")] == ["native", "10.2", "1.15-cu10.2-sm30", NAME]
    assert advice("--driver=418", *matrix)["reason"].startswith("CUDA 10.2 needs driver 440.33")
    Path("lab/m.yaml").rename("lab/matrix.yaml")
    assert advice(cwd="lab") == own


def test_a_broken_matrix_that_nobody_named_does_not_stop_the_advice():
    Path("matrix.yaml").write_text("images: [{tensorflow: 1.15, wheel: gone.whl}]")
    result = tfmatrix("advise", "--tensorflow=1.15", "--gpu=6.1")
    assert "native" in result.stdout
    assert "about the stock wheels" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"keys": "python: 3.6"}, "m.yaml:3: The wheel is for Python 3.7, not 3.6."),
        ({"keys": "cuda: 9.1"}, "cannot supply CUDA 9.1"),
        ({"keys": "cuda: 10.1"}, 'built for CUDA 10.0, not for CUDA 10.1.\n  Use cuda: "10.0".'),
        ({"data": own_build(cuda="", cudnn="")}, "Use cuda: none."),
        ({"data": own_build(cudnn="8")}, "built for cuDNN 8"),
        ({"keys": "cuda: 10.2", "data": own_build(cuda="10.2", cudnn="8")}, 'Use cudnn: "8.1".'),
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


def entries_in(data):
    return [(each.kind, each.capability) for module in binaries.fat_binaries(io.BytesIO(data)) for each in module]


@given(st.lists(st.tuples(st.binary(max_size=40), ENTRIES), max_size=4), st.integers(1, 100))
def test_fat_binaries_are_found_wherever_the_chunks_end(parts, chunk):
    data = b"".join(noise + fat_binary(entries) for noise, entries in parts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(binaries, "_CHUNK", chunk)
        found = entries_in(data)
        assert found == [entry for _, entries in parts for entry in entries]
        cut = entries_in(data[: len(data) // 2])
        assert cut == found[: len(cut)]
