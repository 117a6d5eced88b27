"""Bridged TensorFlow 2 on the mock of CUDA. Every GPU here is simulated, and no kernel runs."""

import pytest

from tests.support.bridge import on_simulated_gpus

pytestmark = pytest.mark.docker

CONVOLUTIONS = ["Conv2D GPU:0", "Conv2DBackpropFilter GPU:0"]
CUDNN_RNN = ["CudnnRNNBackpropV3 GPU:0", "CudnnRNNV3 GPU:0"]
PHYSICAL = {"physical": ["/physical_device:GPU:0", "/physical_device:GPU:1"], "cuda": True}


@pytest.fixture(
    scope="module", params=["2.8", *(pytest.param(each, marks=pytest.mark.slow) for each in ("2.1", "2.15"))]
)
def old(request, tmp_path_factory):
    entry = f'{{tensorflow: "{request.param}", cuda: "12.9"}}'
    with on_simulated_gpus(tmp_path_factory.mktemp("eager"), entry, "eager_steps.py") as bridged:
        yield bridged


def test_fit_and_an_eager_loop_take_a_step_on_the_gpu(old):
    devices, scopes, fit, eager_loop, copies = old.answers("devices", "scopes", "fit", "eager_loop", "copies_back")
    assert devices == PHYSICAL | {"logical": ["GPU:0", "GPU:1"], "variable": "GPU:0", "product": "GPU:0"}
    assert scopes == [["CPU:0"] * 3, ["GPU:1"] * 3]
    assert fit == CONVOLUTIONS
    assert set(eager_loop) >= set(CONVOLUTIONS) and all(each.endswith("GPU:0") for each in eager_loop)
    if old.series >= (2, 5):
        assert copies == [[]], "only the loss comes back"


def test_keras_takes_cudnns_rnns_and_half_precision(old):
    in_fit, in_eager_code, mixed = old.answers("rnns_in_fit", "rnns_in_eager_code", "mixed_precision")
    assert in_fit == [f"{way} {kind} GPU:0" for way in ("backward", "forward") for kind in ("gru", "lstm")]
    assert in_eager_code == CUDNN_RNN
    assert mixed == [CONVOLUTIONS, ["float16"]]


def test_a_mirrored_model_takes_a_step_on_two_gpus(old):
    reduction = "NcclAllReduce" if old.series < (2, 15) else "CollectiveReduceV2"
    expected = [f"{op} GPU:{index}" for op in sorted(["Conv2DBackpropFilter", reduction]) for index in (0, 1)]
    assert old.answers("mirrored") == [expected]


@pytest.mark.slow
def test_the_visible_devices_and_their_limits_reach_the_kernels(old):
    assert old.answers("no_visible_gpu") == [PHYSICAL | {"logical": [], "variable": "CPU:0", "product": "CPU:0"}]
    assert old.answers("second_gpu_in_three_parts") == [["GPU:0", "GPU:1", "GPU:2"]]


def test_a_gpu_tells_its_name_and_its_memory_is_freed(old):
    old.needs(2, 5)
    details = {"device_name": "Simulated GPU", "compute_capability": [12, 0]}
    assert old.answers("details_and_memory") == [[details, 4, 0]]
