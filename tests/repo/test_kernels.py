"""Whose kernels a repo of TensorFlow 1 gets. The GPUs are only described; nothing runs."""

import json

import pytest

from builder.errors import InputError
from builder.gpu.devices import Devices, Gpu
from builder.repo.choose.inspect import Inspection
from builder.repo.choose.options import Options
from builder.repo.source.tree import find_files
from tests.support.cli import tfmatrix
from tests.support.repos import TF, TF1

SAME = ("tensorflow", "python", "date", "packages", "apt", "flavor", "python2", "written_for", "devel", "evidence")
EAGER = TF + "tf.enable_eager_execution()\n"


def pinned(version, code=TF1):
    return {"train.py": code, "requirements.txt": f"tensorflow=={version}"}


def device(found):
    return found["kernels"] and found["kernels"].rpartition(".")[0], found["cuda"]


@pytest.mark.parametrize(
    ("version", "gpu", "driver", "expected"),
    [
        ("1.15.5", None, None, (None, None)),
        ("1.15.5", "7.5", "580.65", (None, "10.0")),
        ("1.15.5", "8.9", "550.54", ("2.15", "12.2")),
        ("1.15.5", "9.0", "580.65", ("2.21", "12.9")),
        ("1.15.5", "12.0", "580.65", ("2.21", "12.9")),
        ("1.15.5", "12.0", "570.86", (None, None)),
        ("0.12.1", "12.0", "580.65", ("2.21", "12.9")),
        ("1.12.0", "7.5", "580.65", ("2.15", "12.2")),
        ("1.4.0", "6.1", "580.65", ("2.15", "12.2")),
        ("1.4.0", "6.1", "470.57", (None, "8.0")),
    ],
)
def test_later_kernels_are_taken_unless_its_own_are_native_and_tested(repo, version, gpu, driver, expected):
    found = repo(pinned(version)).inspect(gpu=gpu, driver=driver)
    assert (found["tensorflow"], device(found)) == (version, expected)
    assert (f"the kernels of {expected[0]} run them" in found["device"]) == bool(expected[0])


@pytest.mark.parametrize("gpu", ["3.5", "6.1", "7.5", "8.9", "12.0"])
@pytest.mark.parametrize(
    "files",
    [
        {"train.py": TF1 + "import scipy, keras"},
        {"train.py": TF1 + "import cPickle\nprint tf.mul(x, x)"},
        {"train.py": TF1 + "tf.contrib.factorization.KMeans", "requirements.txt": "tensorflow>=1.2\nnumpy==1.14.0"},
    ],
)
def test_the_gpu_decides_only_the_kernels(repo, files, gpu):
    made = repo(files, "2018-01-01")
    there, on_cpu = made.inspect(gpu=gpu, driver="580.65"), made.inspect()
    assert [there[key] for key in SAME] == [on_cpu[key] for key in SAME]


def test_an_old_driver_is_named_as_the_cause(repo):
    assert "needs driver 575" in repo(pinned("1.15.5")).inspect(gpu="12.0", driver="570.86")["device"]


def test_a_host_with_an_old_and_a_new_gpu_gets_kernels_for_both(repo):
    devices = Devices((Gpu(0, "T4", "7.5"), Gpu(1, "RTX 4090", "8.9")), "580.65")
    placement = Inspection(find_files(repo(pinned("1.15.5")).folder), Options(devices=devices)).plan.choice.placement
    assert (placement.gpus, placement.kernels.series) == (devices.gpus, "2.15")


@pytest.mark.parametrize(
    ("gpu", "flags", "expected"),
    [
        (None, {"kernels": "2.21"}, ("2.21", None)),
        ("7.5", {"kernels": "2.22"}, ("2.22", "12.9")),
        ("12.0", {"kernels": "2.15"}, ("2.15", None)),
        ("12.0", {"kernels": "2.15", "require_gpu": True}, ("2.15", "12.2")),
        ("8.9", {"kernels": "none"}, (None, None)),
        ("8.9", {"kernels": "none", "require_gpu": True}, (None, "10.0")),
        ("8.9", {"tensorflow": "1.4"}, ("2.15", "12.2")),
    ],
)
def test_named_kernels_are_never_replaced(repo, gpu, flags, expected):
    found = repo({"train.py": TF1}).inspect(gpu=gpu, driver="580.65", **flags)
    assert device(found) == expected
    assert ("runs its graphs on the GPU" in found["device"]) == bool(gpu and not expected[1])


@pytest.mark.parametrize(
    ("version", "flags", "said"),
    [
        ("1.15.5", {"kernels": "2.8"}, "it can on those of 2.15"),
        ("1.15.5", {"kernels": "2.21", "flavor": "compat"}, "runs on its own kernels"),
        ("2.8.0", {"kernels": "2.21"}, "cannot run on other kernels"),
    ],
)
def test_kernels_that_cannot_serve_are_refused(repo, version, flags, said):
    with pytest.raises(InputError, match=said):
        repo(pinned(version, TF)).inspect(**flags)


def test_a_saved_file_gets_this_hosts_kernels_unless_it_names_some(repo):
    made = repo({"train.py": TF1, "tfmatrix.yaml": "tensorflow: '1.4.0'\npython: '2.7'\ndate: 2018-01-01\n"})
    found = made.inspect(gpu="12.0", driver="580.65")
    assert (found["tensorflow"], found["python"], device(found)) == ("1.4.0", "2.7", ("2.21", "12.9"))
    assert device(made.inspect()) == (None, None)
    made.write({"tfmatrix.yaml": made.plan(kernels="2.22").environment.text})
    assert [device(made.inspect(**each))[0] for each in ({}, {"kernels": "none"})] == ["2.22", None]


def test_kernels_take_the_place_of_a_saved_flavor(repo):
    saved = "tensorflow: '2.15.1'\nflavor: compat\npython: '3.9'\ndate: 2021-03-01\n"
    found = repo({"train.py": TF1, "tfmatrix.yaml": saved}).inspect(kernels="2.21")
    assert (found["flavor"], found.series, device(found)) == ("stock", "1.15", ("2.21", None))


@pytest.mark.parametrize(
    ("code", "gpu", "expected", "is_told"),
    [
        (EAGER, "8.9", (None, None), True),
        (EAGER, "7.0", (None, "9.0"), False),
        (EAGER + "tf.estimator.Estimator(f).train(g)", "8.9", ("2.15", "12.2"), True),
        (TF + "if debug:\n    tf.enable_eager_execution()", "8.9", ("2.15", "12.2"), True),
    ],
)
def test_eager_code_gets_later_kernels_only_if_it_may_also_run_graphs(repo, code, gpu, expected, is_told):
    made = repo(pinned("1.12.0", code))
    found = made.inspect("python", "train.py", gpu=gpu)
    assert (device(found), "eager ops stay on the CPU" in found["device"]) == (expected, is_told)
    made.write({"tfmatrix.yaml": made.plan("python", "train.py").environment.text})
    assert device(made.inspect(gpu=gpu)) == expected


def test_the_command_takes_the_flag_and_says_whose_kernels_run(repo):
    command = ("inspect", repo(pinned("1.15.5")).folder, "--cpu", "--offline")
    assert json.loads(tfmatrix(*command, "--json").stdout)["kernels"] is None
    assert "TensorFlow 1.15.5, on the kernels of 2.21" in tfmatrix(*command, "--kernels=2.21").stdout
    assert "--kernels cannot be 'new'" in tfmatrix(*command, "--kernels=new", expect=2).stderr
