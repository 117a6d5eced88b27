"""Bridged images on the mock of CUDA. Every GPU here is simulated, and no kernel runs."""

import json

import pytest

from tests.support.bridge import on_simulated_gpus
from tests.support.docker import run

pytestmark = pytest.mark.docker

ENTRIES = {
    "1.15-cu12.9": '{tensorflow: "1.15", cuda: "12.9"}',
    "1.15-cu12.2": '{tensorflow: "1.15", cuda: "12.2"}',
    "1.4-cu12.9-py2.7": '{tensorflow: "1.4", cuda: "12.9", python: "2.7"}',
    "0.12-cu12.9": '{tensorflow: "0.12", cuda: "12.9"}',
}
FIRST, *OTHERS = ENTRIES
CUDNN_RNN = ["CudnnRNNBackpropV3 GPU:0", "CudnnRNNV3 GPU:0"]


@pytest.fixture(scope="module", params=[FIRST, *(pytest.param(tag, marks=pytest.mark.slow) for tag in OTHERS)])
def old(request, tmp_path_factory):
    with on_simulated_gpus(tmp_path_factory.mktemp("bridged"), ENTRIES[request.param], "bridged.py") as bridged:
        yield bridged


def test_it_passes_every_check_that_needs_no_real_gpu(old):
    (outcome,) = json.loads(old.project.tfmatrix("test", "--all", "--simulate", old.card, "--json").stdout)
    checks = {check["name"]: check for check in outcome["checks"]}
    simulated = [check["status"] for check in checks.values() if check["tier"] == "simulated"]
    assert (checks["bridge"]["status"], simulated) == ("passed", ["passed"] * 4)


def test_the_bridges_check_fails_where_it_is_off(old):
    program = "from tfmatrix_image import with_bridge; with_bridge.agreement()"
    said = old.run("env", "TFMATRIX_NO_BRIDGE=1", "python", "-c", program, expect=1).stderr
    assert "the bridge is off" in said


def test_the_banner_says_whose_kernels_run(old):
    assert f"on the kernels of TensorFlow {old.stack.kernels.version}" in run(old.image).stdout


REFERENCE = """
from tfmatrix_image import checks, comparisons
from tfmatrix_bridge import sessions
placed = comparisons.run_placed
def run_placed(session, *more):
    print("%s %s" % (more[-1], isinstance(session._session, sessions.Session)))
    return placed(session, *more)
comparisons.run_placed = run_placed
print(checks.outcome(lambda: comparisons.compare("product", "GPU"))[1])
"""


def test_the_gpu_is_compared_with_the_old_releases_own_kernels(old):
    gpu, cpu, result = old.run("python", "-c", REFERENCE).stdout.splitlines()
    assert (gpu, cpu) == ("GPU True", "CPU False")
    assert result.startswith("the GPU's result is off")


@pytest.mark.slow
def test_the_gpu_tiers_fail_only_on_values_where_kernels_do_nothing(old):
    lines = old.run("tfmatrix-selftest", "gpu", "first-use", expect=1).stdout.splitlines()
    checks = [line.split(None, 2) for line in lines]
    assert [name for status, name, _ in checks if status == "passed"] == ["gpu-device", "gpu-bandwidth"]
    wrong_values = ("the GPU's result is off", "the GPU gave NaN", "the product is", "the loss went", "the restored")
    assert [each for each in checks if each[0] == "failed" and not each[2].startswith(wrong_values)] == []


def test_questions_about_devices_get_the_real_answers(old):
    devices, no_config, no_gpu = old.answers("devices", "no_config", "no_gpu")
    last = f"device: 1, name: Simulated GPU, pci bus id: 0000:ff:01.0, compute capability: {old.capability}"
    expected = {"names": ["GPU:0", "GPU:1"], "last": last, "cuda": True, "available": True}
    assert devices == expected | ({"name": "/device:GPU:0", "at least": [True, False]} if old.series > (1, 0) else {})
    assert (no_config, no_gpu) == (["MatMul GPU:0"], ["MatMul CPU:0"])
    assert old.answers("second_gpu_alone") == [["MatMul GPU:0"]]


def test_two_towers_take_a_step(old):
    assert old.answers("towers") == [["Conv2DBackpropFilter GPU:0", "Conv2DBackpropFilter GPU:1"]]


def test_the_gradient_of_a_tile_finds_its_shape(old):
    assert old.answers("tiled") == [["ApplyGradientDescent GPU:0"]]


def test_towers_sum_their_gradients_with_nccl(old):
    old.needs(1, 0)
    assert old.answers("nccl") == [["NcclAllReduce GPU:0", "NcclAllReduce GPU:1"]]


def test_contribs_cudnn_rnn_takes_a_step_also_in_a_loop(old):
    assert old.answers("contrib_rnn", "rnn_in_a_loop") == [CUDNN_RNN] * 2


def test_cudnns_weights_are_unpacked_and_packed(old):
    old.needs(1, 0)
    shapes = [[8, 5], [8, 8]] * 2 + [[8, 16], [8, 8]] * 2 + [[8]]
    assert old.answers("canonical_weights") == [{"shapes": shapes, "same": True}]


def test_kerass_cudnn_rnns_and_a_mirrored_estimator_take_a_step(old):
    old.needs(1, 15)
    assert old.answers("keras_rnn", "mirrored_estimator") == [CUDNN_RNN, [["GPU:0", "GPU:1"]] * 2]


def test_contrib_tells_how_much_of_the_gpus_memory_is_used(old):
    old.needs(1, 4)
    ((in_use, most, limit),) = old.answers("memory")
    assert 4 << 20 <= in_use <= most < limit <= 8 << 30
