"""Devel images: real compilers, and old build scripts."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest

from builder import paths
from builder.engine.choose import choose_engine
from builder.fetch.sources import Sources
from builder.gpu.simulation import FOLDER, mock_environment, simulated_driver
from builder.matrix.spec import Mirrors
from builder.progress import Progress
from tests.support.docker import REPOSITORY, Project, plain_build, run, statuses
from tests.support.runner import Runner
from tests.support.specs import spec_of
from tests.support.temporary import temporary_image

pytestmark = pytest.mark.docker

OP = """
#include "tensorflow/core/framework/op.h"
#include "tensorflow/core/framework/op_kernel.h"
using namespace tensorflow;
REGISTER_OP("Answer").Output("y: int32");
struct Answer : OpKernel {
  using OpKernel::OpKernel;
  void Compute(OpKernelContext* context) override {
    Tensor* y;
    OP_REQUIRES_OK(context, context->allocate_output(0, {}, &y));
    y->scalar<int32>()() = 42;
  }
};
REGISTER_KERNEL_BUILDER(Name("Answer").Device(DEVICE_CPU), Answer);
"""
WITH_CMAKE = {
    "README.md": "Tested with TensorFlow 1.4.1.",
    "ops/answer.cc": OP,
    "ops/CMakeLists.txt": """
        cmake_minimum_required(VERSION 2.8)
        set(CMAKE_CXX_COMPILER /usr/bin/g++)
        project(answer)
        set(CMAKE_CXX_FLAGS "-std=c++11 -I/home/author/anaconda/lib/python2.7/site-packages/tensorflow/include")
        add_library(answer SHARED answer.cc)
    """,
    "train.py": "import tensorflow as tf\nops = tf.load_op_library('ops/build/libanswer.so')\n"
    "print tf.Session().run(ops.answer())\n",
}


def devel_image(folder, entry, *flags):
    return temporary_image(Project(folder, f"{{{entry}, devel: true}}"), "--all", *flags)


@pytest.fixture
def built(tmp_path):
    with ExitStack() as stack:
        yield lambda entry: stack.enter_context(devel_image(tmp_path, entry))


def test_a_repo_is_told_how_to_build_its_op_and_then_loads_it(tmp_path):
    """This also covers Python 2.7, CMake, and a wheel from GCC 4."""
    runner = Runner(tmp_path, WITH_CMAKE)
    try:
        said = runner.failing("--", "python", "train.py")
        flags = ["--devel", "--tensorflow", "1.4.1", "--python", "2.7", "--workdir", "ops", "--", "sh", "-c"]
        assert "ops/build/libanswer.so has not been built." in said
        assert f"{' '.join(flags)} 'cmake -B build && make -C build'" in said
        assert runner.run(*flags, "cmake -B build && make -C build").stderr.count("TensorFlow's library is linked") == 1
        assert runner.run("--", "python", "train.py").stdout == "42\n"
    finally:
        runner.remove_images()


@pytest.mark.slow
@pytest.mark.parametrize("tensorflow", ["1.4", "1.12", "1.14"])
def test_the_self_tests_op_runs_on_a_wheel_from_gcc_4(built, tensorflow):
    assert statuses(built(f'tensorflow: "{tensorflow}", cuda: none'))["custom-op"] == "passed"


@pytest.fixture(scope="module")
def with_nvcc(tmp_path_factory, tf115):
    with devel_image(tmp_path_factory.mktemp("devel"), "tensorflow: 1.15") as outcome:
        yield outcome


@pytest.mark.slow
def test_a_gpu_image_compiles_for_the_gpus_that_it_supports(with_nvcc):
    checks = {check["name"]: (check["status"], check["detail"]) for check in with_nvcc["checks"]}
    assert [checks[name][0] for name in ("custom-op", "gpu-custom-op")] == ["passed", "not-run"]
    assert checks["custom-op-code"] == ("passed", "the op has machine code for 5.0, 6.0, 7.0")
    assert "release 12.2" in run(with_nvcc["image"], "nvcc", "-V").stdout


@pytest.mark.slow
def test_the_corrections_can_be_turned_off_and_leave_other_code_alone(with_nvcc):
    script = """
        echo 'int main() { return 7; }' >plain.cc; g++ -std=c++98 plain.cc && ./a.out; echo $?
        echo '__global__ void f() {}' >old.cu; TFMATRIX_COMPILER_FIXES=0 nvcc -c -arch=sm_30 old.cu || git --version
    """
    result = run(with_nvcc["image"], "sh", "-c", script, options=["--user=4321"])
    assert result.stdout.startswith("7\ngit version")
    assert "sm_30" in result.stderr and "tfmatrix" not in result.stderr


def in_twin_ops(image, script, options=()):
    """Run a script in a copy of the folder twin_ops, as a user other than root."""
    options = ["--user=4321", f"--volume={Path(__file__).parent / 'twin_ops'}:/ops:ro", *options]
    return run(image, "sh", "-ec", f"cp -r /ops /tmp/ops; cd /tmp/ops; {script}", options=options)


@pytest.fixture(scope="module")
def with_twins(tmp_path_factory):
    """1.2 loads its symbols globally, and is from GCC 4."""
    entry = "tensorflow: 1.2, python: 2.7, cuda: none, kernels: 2.21"
    with devel_image(tmp_path_factory.mktemp("twins"), entry, "--no-test") as outcome:
        yield outcome["image"]


def test_a_makefile_gives_a_library_that_runs_on_the_kernels_and_on_the_old_release(with_twins):
    result = in_twin_ops(with_twins, "make -s; python roll.py; TFMATRIX_NO_BRIDGE=1 python roll.py")
    assert result.stdout == "42\n41\n"
    assert result.stderr.count("ops are also compiled for the kernels of TensorFlow 2.21") == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("build", "reason"),
    [
        ("make -s MORE=-DONLY_OLD", "roll.cc:.*PersistentTensor"),
        ("make -s; objcopy -R .tfmatrix_twin ops.so", "it was built in another image"),
    ],
)
def test_an_op_with_no_twin_runs_on_the_old_kernel_and_says_why(with_twins, build, reason):
    result = in_twin_ops(with_twins, f"{build}; python roll.py")
    assert result.stdout == "41\n"
    assert re.search(f"The ops of ops.so can run only on the CPU.*: {reason}", result.stderr)


@pytest.mark.slow
@pytest.mark.xdist_group("bridge")
def test_tensorflow_2s_own_flags_give_a_library_that_runs_eagerly_on_the_kernels(built):
    outcome = built("tensorflow: 2.8, cuda: none, kernels: 2.21")
    assert {statuses(outcome)[name] for name in ("bridge", "bridge-eager", "custom-op")} == {"passed"}
    flags = "import tensorflow as tf; print(*tf.sysconfig.get_compile_flags(), *tf.sysconfig.get_link_flags())"
    build = f"g++ -std=c++14 -shared -fPIC roll.cc add.cc -o ops.so $(python -c '{flags}')"
    script = f"sed -i s/Roll/Turn/g roll.cc; {build}; python roll_eagerly.py"  # 2.8 has a Roll of its own.
    assert in_twin_ops(outcome["image"], script).stdout == "42 42\n"


@pytest.mark.slow
@pytest.mark.xdist_group("bridged-gpu")
@pytest.mark.parametrize("entry", ['tensorflow: 1.15, cuda: "12.9"', 'tensorflow: 1.4, cuda: "12.9", python: 2.7'])
def test_a_bridged_image_launches_an_ops_kernel_on_a_simulated_gpu(built, entry):
    outcome = built(entry)
    assert [statuses(outcome)[name] for name in ("custom-op", "custom-op-code")] == ["passed", "passed"]
    driver = simulated_driver(
        choose_engine().runner, outcome["image"], Sources(paths.cache_dir(), Mirrors(), Progress())
    )
    variables = mock_environment(spec_of(f"{{{entry}}}").stack, "12.0")
    options = [f"--volume={driver}:/{FOLDER}:ro", *(f"--env={name}={value}" for name, value in variables.items())]
    script = "nvcc -shared -Xcompiler -fPIC -arch=sm_35 shift.cu -o shift.so; python shift.py"
    assert in_twin_ops(outcome["image"], script, options).stdout == "(3,)\n"


def test_an_image_that_was_built_on_ours_can_be_tested_and_listed(cpu_builds, tmp_path):
    lines = [f"FROM {cpu_builds['0.12-cpu']['image']}", "RUN pip uninstall --yes wheel", 'ENTRYPOINT ["false"]']
    (tmp_path / "Dockerfile").write_text("\n".join(lines))
    plain_build(tmp_path, name := f"{REPOSITORY}:mine")
    project = Project(tmp_path, "{tensorflow: 1.15}")
    (report,) = json.loads(project.tfmatrix("test", name, "--json").stdout)
    assert (report["image"], statuses(report)["versions"], statuses(report)["convnet"]) == (name, "passed", "passed")
    assert "tensorflow" in {each["name"] for each in json.loads(project.tfmatrix("sbom", name).stdout)["components"]}
    refused = project.tfmatrix("test", "localhost/tfmatrix/base:bookworm", expect=2)
    assert "was not built on an image of tfmatrix" in refused.stderr
