"""Seeded programs give the same results on the old release's own kernels and over the bridge."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from builder.catalog.load import releases
from builder.catalog.versions import numbers, series_of
from tests.support.agreement import differences, disagreements
from tests.support.docker import Project, docker, run

pytestmark = pytest.mark.docker

HERE = Path(__file__).parent
CORE = "sessions,datasets,models,operations"
STOCK = "--env=TFMATRIX_NO_BRIDGE=1"
KERNELS = ["2.15", "2.21", "2.22"]
WIDE = (
    "cells_and_optimizers,devices,graph_editing,layers_and_training,pipelines,probabilities,readers,sequences,"
    "science,libraries,large_libraries,standalone_keras,keras_cudnn"
)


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
    pythons = {}
    for release in releases().values():
        if numbers(release.version) < (2,):
            pythons.setdefault(series_of(release.version), set()).update(release.pythons)
    return [(series, pick(each, key=numbers)) for series, each in pythons.items() for pick in (min, max)]


# One for each way in which Python has reached the runtime.
SOME = [("0.12", "2.7"), ("1.2", "3.6"), ("1.4", "2.7"), ("1.9", "3.6"), ("1.12", "2.7")]


@pytest.mark.slow
@pytest.mark.parametrize(("series", "python"), oldest_and_newest_pythons() if os.getenv("EVERY_SERIES") else SOME)
def test_the_core_programs_agree_on_other_releases(series, python, tmp_path):
    entry = f'{{tensorflow: "{series}", cuda: none, kernels: 2.21, python: "{python}", variant: core}}'
    (built,) = Project(tmp_path, entry).build("--all", "--no-test").values()
    try:
        compare_core(built["image"], tmp_path)
    finally:
        docker("rmi", *json.loads(docker("image", "inspect", "--format={{json .RepoTags}}", built["image"]).stdout))
