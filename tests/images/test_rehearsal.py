"""Real TensorFlow on the mock of CUDA. Every GPU here is simulated, and no kernel runs."""

import json
from pathlib import Path

import pytest

from builder import paths
from builder.diagnose.explain import explain
from builder.engine.choose import choose_engine
from builder.engine.model import Finished
from builder.fetch.sources import Sources
from builder.gpu.simulation import FOLDER, mock_environment, simulated_driver
from builder.matrix.spec import Mirrors
from builder.progress import Progress
from builder.smoke.results import read_gpu_checks
from tests.support.docker import Project, run, statuses
from tests.support.specs import spec_of
from tests.support.temporary import temporary_image

pytestmark = pytest.mark.docker

SIMULATED = ("simulated-gpu", "simulated-code", "simulated-placement", "simulated-xla")
ENTRIES = {
    "1.15-cu10.0": "{tensorflow: 1.15}",
    "2.18-cu12.5": '{tensorflow: "2.18", cuda: "12.5"}',
    "2.21-cu12.9": '{tensorflow: "2.21", cuda: "12.9"}',
    "2.22-cu12.9": '{tensorflow: "2.22", cuda: "12.9"}',
}


def on_the_mock(image, capability, *command, options=(), **more):
    driver = simulated_driver(choose_engine().runner, image, Sources(paths.cache_dir(), Mirrors(), Progress()))
    stack = spec_of(ENTRIES[image.rpartition(":")[2]]).stack
    environment = [f"--env={name}={value}" for name, value in mock_environment(stack, capability).items()]
    options = [f"--volume={driver}:/{FOLDER}:ro", "--user=4321", "--network=none", *environment, *options]
    return run(image, *command, options=options, **more)


def self_test(image, capability, tier, expect, options=()):
    result = on_the_mock(image, capability, "tfmatrix-selftest", "--json", tier, options=options, expect=expect)
    checks = read_gpu_checks(Finished(result.returncode, result.stdout, result.stderr), tier)
    return {check.name: check for check in checks}


def with_status(checks, status):
    return [name for name, check in checks.items() if check.status == status]


def test_a_build_of_tensorflow_1_is_rehearsed(gpu_builds):
    found = statuses(gpu_builds["1.15-cu10.0"])
    assert [found[name] for name in SIMULATED] == ["passed", "passed", "passed", "not-run"]


def test_first_use_fails_where_kernels_do_nothing(tf115):
    checks = self_test(tf115, "7.0", "first-use", expect=1)
    names = ("keras-fit", "product", "convolution", "recurrent")
    assert with_status(checks, "failed") == [f"first-use-{name}" for name in names]
    wrong_values = ("the GPU's result is off", "the GPU gave NaN", "the loss went")
    assert all(check.detail.startswith(wrong_values) for check in checks.values())


PROGRAM = """
import tensorflow as tf
values = tf.placeholder(tf.float32, [3])
with tf.device("/gpu:0"):
    kept = tf.Variable([1.0, 2.0, 3.0])
with tf.Session() as session:
    session.run(kept.initializer)
    print(session.run(kept).tolist())
    with tf.device("/gpu:0"):
        text = tf.as_string(values, name="only_for_the_cpu")
    session.run(text, {values: [1, 2, 3]})
"""


def test_a_program_gets_its_copies_back_and_fails_on_an_operation_with_no_gpu_kernel(tf115):
    result = on_the_mock(tf115, "7.0", "python", "-c", PROGRAM, expect=1)
    assert result.stdout == "[1.0, 2.0, 3.0]\n"
    assert "Cannot assign a device for operation only_for_the_cpu" in result.stderr


MEAN = """
import tensorflow as tf
x = tf.placeholder(tf.float32, [None, None, 3])
(slope,) = tf.gradients(tf.reduce_mean(x, 1), x)
print(tf.Session().run(slope, {x: [[[1, 2, 3]] * 4] * 2}).shape)
"""


def test_the_gradient_of_a_mean_has_its_shape_on_the_mock(tf115):
    assert on_the_mock(tf115, "7.0", "python", "-c", MEAN).stdout == "(2, 4, 3)\n"


TWO_GPUS = """
import tensorflow.compat.v1 as tf
from tensorflow.python.ops import nccl_ops
with tf.Graph().as_default(), tf.Session() as session:
    with tf.device("/gpu:0"):
        first = tf.Variable([1.0, 2.0, 3.0])
        parts = [first * 2]
    with tf.device("/gpu:1"):
        second = tf.Variable([0.0, 0.0, 0.0])
        parts.append(second * 2)
    session.run(tf.global_variables_initializer())
    print(session.run(second.assign(first)).tolist(), [each.shape for each in session.run(nccl_ops.all_sum(parts))])
"""


@pytest.mark.parametrize("image", ["tf115", pytest.param("tf221", marks=pytest.mark.slow)])
def test_two_simulated_gpus_copy_to_each_other_and_get_through_nccl(request, image):
    result = on_the_mock(request.getfixturevalue(image), "7.5,7.5", "python", "-c", TWO_GPUS)
    assert result.stdout == "[1.0, 2.0, 3.0] [(3,), (3,)]\n"


RECURRENT = """
import tensorflow.compat.v1 as tf
for name, steps in (("CudnnRNN", None), ("CudnnRNNV2", None), ("CudnnRNNV3", 4), ("CudnnRNNV3", 3)):
    with tf.Graph().as_default(), tf.device("/gpu:1"), tf.Session() as session:
        x, state, weights = (tf.Variable(tf.ones(shape)) for shape in ((3, 8, 12), (1, 8, 16), (1920,)))
        more = {"sequence_lengths": [steps] * 8} if steps else {}
        y = getattr(tf.raw_ops, name)(input=x, input_h=state, input_c=state, params=weights, **more)[0]
        session.run(tf.global_variables_initializer())
        try:
            print([each.shape for each in session.run([y] + tf.gradients(y, [x, weights]))])
        except tf.errors.OpError:
            print("refused")
"""


@pytest.fixture(scope="module")
def blackwell_project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("blackwell"), *ENTRIES.values())


@pytest.fixture(scope="module")
def tf222(blackwell_project):
    with temporary_image(blackwell_project, "2.22-cu12.9", "--no-test") as built:
        yield built["image"]


@pytest.fixture(scope="module")
def tf221(blackwell_project):
    with temporary_image(blackwell_project, "2.21-cu12.9", "--no-test") as built:
        yield built["image"]


def simulate(project, tag, card, expect):
    (outcome,) = json.loads(project.tfmatrix("test", tag, "--simulate", card, "--json", expect=expect).stdout)
    return {check["name"]: check for check in outcome["checks"] if check["tier"] == "simulated"}


@pytest.mark.slow
@pytest.mark.parametrize(("card", "target"), [("RTX 5090", "sm_120"), ("H100", "sm_90")])
def test_2_22_on_cuda_12_9_passes_every_simulated_check(blackwell_project, tf222, card, target):
    checks = simulate(blackwell_project, "2.22-cu12.9", card, expect=0)
    assert {name: check["status"] for name, check in checks.items()} == dict.fromkeys(SIMULATED, "passed")
    assert "ptxas compiled a sample" in checks["simulated-code"]["detail"]
    assert target in checks["simulated-code"]["detail"]
    assert target in checks["simulated-xla"]["detail"]


@pytest.mark.slow
def test_2_18_has_no_code_for_an_rtx_5090(blackwell_project):
    with temporary_image(blackwell_project, "2.18-cu12.5", "--no-test"):
        check = simulate(blackwell_project, "2.18-cu12.5", "RTX 5090", expect=1)["simulated-code"]
    assert check["status"] == "failed"
    assert "PTX for sm_90a" in check["detail"]


@pytest.mark.slow
def test_xla_fails_in_an_image_without_libdevice(tf222):
    Path("empty").mkdir()
    hidden = [f"--volume={Path('empty').resolve()}:/usr/local/cuda/nvvm/libdevice:ro"]
    check = self_test(tf222, "9.0", "simulated", expect=1, options=hidden)["simulated-xla"]
    assert check.status == "failed"
    assert "libdevice" in check.detail


@pytest.mark.slow
@pytest.mark.parametrize(("image", "capability"), [("tf115", "7.0"), ("tf221", "12.0"), ("tf222", "12.0")])
def test_every_check_that_computes_fails_where_kernels_do_nothing(request, image, capability):
    image = request.getfixturevalue(image)
    checks = self_test(image, capability, "gpu", expect=1) | self_test(image, capability, "first-use", expect=1)
    assert with_status(checks, "passed") == ["gpu-device", "gpu-bandwidth"]
    assert set(with_status(checks, "not-run")) <= {"gpu-xla"}
    assert checks["gpu-device"].detail.startswith("Simulated GPU")
    wrong_values = ("the GPU's result is off", "the GPU gave NaN", "the product is", "the loss went", "the restored")
    assert [name for name in with_status(checks, "failed") if not checks[name].detail.startswith(wrong_values)] == []


@pytest.mark.slow
def test_2_22_cannot_allocate_on_a_workstation_card_under_wsl2_and_the_check_says_why(tf222):
    fault = ["--env=TFMATRIX_SIMULATED_FAULT=wsl2-rdma"]
    details = "\n".join(check.detail for check in self_test(tf222, "12.0", "first-use", 1, fault).values())
    assert [each.id for each in explain(details)] == ["wsl2-rdma"]


@pytest.mark.slow
def test_2_22_cannot_allocate_4_gib_at_once_under_wsl2(tf222):
    program = "import tensorflow as tf; tf.zeros([3 << 28]); print('3 GiB'); tf.zeros([5 << 28])"
    fault = ["--env=TFMATRIX_SIMULATED_FAULT=wsl2-export"]
    result = on_the_mock(tf222, "12.0", "python", "-c", program, options=fault, expect=1)
    assert (result.stdout, [each.id for each in explain(result.stderr)]) == ("3 GiB\n", ["wsl2-large-allocation"])


@pytest.mark.slow
def test_cudnn_9_takes_a_recurrent_network_only_with_lengths_that_fit(tf221):
    result = on_the_mock(tf221, "12.0,12.0", "python", "-c", RECURRENT)
    assert result.stdout.splitlines() == ["refused"] * 3 + ["[(3, 8, 16), (3, 8, 12), (1920,)]"]
    assert "Sequence lengths for RNN are required" in result.stderr
