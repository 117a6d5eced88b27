"""Seeded programs give the same results on the old release's own kernels and over the bridge."""

import json
import os

import pytest

from builder.catalog.load import releases
from builder.catalog.versions import numbers
from tests.support.agreement import differences, disagreements
from tests.support.bridge import PROGRAMS, STOCK, errors, twin_entry, with_release
from tests.support.docker import Project, docker, running
from tests.support.temporary import temporary_image

pytestmark = pytest.mark.docker

CORE = "sessions,datasets,models,operations"
LIBRARIES = (
    "dm-sonnet==1.35, keras==2.2.4, pillow==8.1.0, scikit-image==0.14.5, scikit-learn<0.21, scipy<1.3, "
    "tensorflow-datasets==3.2.1, tensorflow-hub==0.8.0, tensorflow-probability==0.7.0, tensorlayer==1.11.1, "
    "tensorpack==0.11, tflearn==0.3.2"
)
OVERRIDES = "numpy==1.18.5, wrapt==1.12.1, scipy==1.2.3, tqdm>4.29"  # TensorLayer asks for older ones.
WIDE = (
    "cells_and_optimizers,devices,graph_editing,layers_and_training,pipelines,probabilities,readers,sequences,"
    "science,libraries,large_libraries,standalone_keras,keras_cudnn"
)


def harness(container, programs, *arguments, env=()):
    """Return the log, and the results that the programs wrote to the file that comes first."""
    path, *arguments = arguments
    variables = [f"--env={each}" for each in env]
    log = docker("exec", *variables, container, "python", f"/tests/{programs}/harness.py", *arguments).stderr
    return log, json.loads(docker("exec", container, "cat", path).stdout)


def compare_core(container):
    """Return the bridged log."""
    path = "/tmp/core.json"
    stock_log, stock = harness(container, "bridge_programs", path, path, CORE, env=[STOCK])
    log, bridged = harness(container, "bridge_programs", path, path, CORE)
    assert ["on the kernels of TensorFlow 2." in each for each in (stock_log, log)] == [False, True]
    assert len(stock) > 25
    assert errors(stock) | errors(bridged) == {}
    assert differences(bridged, stock) == []
    return log


def test_the_core_programs_agree_and_the_log_names_what_stays_on_the_cpu(bridged):
    with running(bridged, mounts=PROGRAMS) as container:
        log = compare_core(container)
    assert log.count("TensorFlow 1.15.5 runs its graphs on the kernels of TensorFlow 2.21.0.") == 1
    assert "The op GatherTree runs on the CPU" in log
    assert "cannot run the op ZeroInitializer" in log
    assert "ImageProjectiveTransform" not in log
    assert "BoostedTreesEnsembleResourceHandleOp runs on the CPU" in log


def oldest_and_newest_pythons():
    old = {series: patches for series, patches in releases().items() if numbers(series) < (2,)}
    pythons = {series: [each for patch in patches for each in patch.pythons] for series, patches in old.items()}
    return [(series, pick(each, key=numbers)) for series, each in pythons.items() for pick in (min, max)]


# One for each way in which Python has reached the runtime.
SOME = [("0.12", "2.7"), ("1.2", "3.6"), ("1.4", "2.7"), ("1.9", "3.6"), ("1.12", "2.7")]


@pytest.fixture(scope="module")
def with_python(bridged, tmp_path_factory):
    oldest = Project(tmp_path_factory.mktemp("oldest"), twin_entry("0.12", "[2.7, 3.6]"))
    images = [each["image"] for each in oldest.build("--all", "--no-test").values()]
    return dict(zip(("2.7", "3.6", "3.7"), [*images, bridged], strict=True))


@pytest.mark.slow
@pytest.mark.parametrize(("series", "python"), oldest_and_newest_pythons() if os.getenv("EVERY_SERIES") else SOME)
def test_the_core_programs_agree_on_other_releases(with_python, series, python, tmp_path):
    with with_release(with_python[python], series, python, tmp_path) as container:
        assert f"tfmatrix: TensorFlow {series}." in (log := compare_core(container)), log


@pytest.fixture(scope="module")
def stock_results():
    """It is filled once, with the results and a folder of checkpoints."""
    return {}


@pytest.mark.slow
@pytest.mark.parametrize("kernels", ["2.21", "2.15", "2.22"])
def test_all_programs_agree_on_1_15(kernels, stock_results, tmp_path):
    """The bridged run also restores the checkpoints that stock wrote."""
    packages = f"variant: more, pip: [{LIBRARIES}], override: [{OVERRIDES}]"
    entry = f"{{tensorflow: 1.15, cuda: none, kernels: {kernels}, {packages}}}"
    with (
        temporary_image(Project(tmp_path, entry), "--all", "--no-test") as built,
        running(built["image"], env={"SEEDED_WEIGHTS": "1", "MPLBACKEND": "Agg"}, mounts=PROGRAMS) as container,
    ):
        compare_core(container)
        if not stock_results:
            docker("exec", container, "mkdir", "/results")
            _, stock = harness(container, "tf1_programs", "/results/write.json", "/results", "write", WIDE, env=[STOCK])
            docker("cp", f"{container}:/results", tmp_path / "results")
            stock_results.update(stock=stock, folder=tmp_path / "results")
        else:
            docker("cp", stock_results["folder"], f"{container}:/results")
        _, bridged = harness(container, "tf1_programs", "/results/restore.json", "/results", "restore", WIDE)
    stock = stock_results["stock"]
    assert len(stock) > 100
    assert errors(stock) | errors(bridged) == {}
    assert {name: found[:3] for name in stock if (found := disagreements(bridged[name], stock[name]))} == {}
