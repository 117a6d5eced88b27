"""Seeded programs give the same results on the old release's own kernels and over the bridge."""

import json
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from builder.catalog.load import releases
from builder.catalog.versions import numbers
from tests.support.agreement import differences, disagreements
from tests.support.docker import Project, docker, inspect, run

pytestmark = pytest.mark.docker

HERE = Path(__file__).parent
CORE = "sessions,datasets,models,operations"
STOCK = "--env=TFMATRIX_NO_BRIDGE=1"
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


@contextmanager
def twin(folder, keys):
    """A CPU image that is removed afterwards, since there are many."""
    (built,) = Project(folder, f"{{{keys}, cuda: none, variant: compared}}").build("--all", "--no-test").values()
    try:
        yield built["image"]
    finally:
        docker("rmi", *inspect(built["image"])["RepoTags"])


def harness(image, programs, folder, *arguments, options=()):
    mounts = [f"--volume={HERE / programs}:/programs:ro", f"--volume={folder}:/results"]
    options = [*mounts, f"--user={os.getuid()}", "--network=none", *options]
    return run(image, "python", "/programs/harness.py", *arguments, options=options).stderr


def compare_core(image, folder):
    """Return the bridged log."""
    logs = [
        harness(image, "bridge_programs", folder, f"/results/{name}.json", CORE, options=options)
        for name, options in (("stock", [STOCK]), ("bridged", []))
    ]
    assert ["on the kernels of TensorFlow 2." in each for each in logs] == [False, True]
    stock, bridged = (json.loads((folder / f"{name}.json").read_text()) for name in ("stock", "bridged"))
    assert len(stock) > 25
    assert {name: each for name, each in stock.items() if isinstance(each, dict) and "error" in each} == {}
    assert differences(bridged, stock) == []
    return logs[1]


def test_the_core_programs_agree_and_the_log_names_what_stays_on_the_cpu(bridged, tmp_path):
    log = compare_core(bridged, tmp_path)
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


@pytest.mark.slow
@pytest.mark.parametrize(("series", "python"), oldest_and_newest_pythons() if os.getenv("EVERY_SERIES") else SOME)
def test_the_core_programs_agree_on_other_releases(series, python, tmp_path):
    with twin(tmp_path, f'tensorflow: "{series}", kernels: 2.21, python: "{python}"') as image:
        compare_core(image, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("kernels", ["2.15", "2.21", "2.22"])
def test_all_programs_agree_on_1_15(kernels, tmp_path):
    """The bridged run also restores the checkpoints that stock wrote."""
    with twin(tmp_path, f"tensorflow: 1.15, kernels: {kernels}, pip: [{LIBRARIES}], override: [{OVERRIDES}]") as image:
        compare_core(image, tmp_path)
        for mode, switch in (("write", [STOCK]), ("restore", [])):
            options = ["--env=SEEDED_WEIGHTS=1", "--env=MPLBACKEND=Agg", *switch]
            harness(image, "tf1_programs", tmp_path, "/results", mode, WIDE, options=options)
    stock, bridged = (json.loads((tmp_path / f"{mode}.json").read_text()) for mode in ("write", "restore"))
    assert len(stock) > 100
    assert {name: each["error"] for name, each in [*stock.items(), *bridged.items()] if "error" in each} == {}
    assert {name: found[:3] for name in stock if (found := disagreements(bridged[name], stock[name]))} == {}
