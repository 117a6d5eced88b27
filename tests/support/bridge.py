"""Bridged images: CPU twins for comparisons with stock, and GPU images on the mock of CUDA."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from builder import paths
from builder.engine.choose import choose_engine
from builder.fetch.sources import Sources
from builder.gpu.simulation import FOLDER, mock_environment, simulated_driver
from builder.matrix.spec import Mirrors
from builder.progress import Progress
from tests.support.docker import Project, docker, run, running
from tests.support.specs import spec_of
from tests.support.temporary import temporary_image

_IMAGES = Path(__file__).parents[1] / "images"
PROGRAMS = {_IMAGES: "/tests"}
STOCK = "TFMATRIX_NO_BRIDGE=1"


def errors(results):
    return {name: each["error"] for name, each in results.items() if isinstance(each, dict) and "error" in each}


def twin_entry(series, python):
    return f'{{tensorflow: "{series}", cuda: none, kernels: 2.21, python: {python}}}'


@contextmanager
def with_release(image, series, python, project_folder):
    """Yield a container of another twin that has this release's locked packages, which saves an image for each."""
    Project(project_folder, twin_entry(series, python)).tfmatrix("render", series, "--out", "out")
    (folder,) = (each.parent for each in project_folder.glob("out/*/Dockerfile"))
    uninstall = "pip freeze | grep -iE '^(tensorflow|keras)' | xargs pip uninstall -qy"
    install = "for each in tensorflow dependencies; do sh scripts/install-packages $each $(ls -d build-tools); done"
    with running(image, mounts=PROGRAMS | {folder: "/mnt"}) as container:
        options = ["--workdir=/mnt", "--env=PIP_CONFIG_FILE=/dev/null"]
        docker("exec", *options, container, "sh", "-ec", f"{uninstall}; {install}")
        shutil.rmtree(folder)
        yield container


class OnSimulatedGpus:
    """An image, and the program of mock_programs that gives its answers."""

    def __init__(self, project, image, stack, program):
        self.project, self.image, self.stack, self.program = project, image, stack, program
        self.series = tuple(map(int, self.stack.release.series.split(".")))
        self.card, self.capability = ("RTX 3090", "8.6") if self.stack.cuda == "12.2" else ("RTX 5090", "12.0")

    def run(self, *command, **more):
        driver = simulated_driver(choose_engine().runner, self.image, Sources(paths.cache_dir(), Mirrors(), Progress()))
        environment = mock_environment(self.stack, f"{self.capability},{self.capability}")
        options = [f"--volume={driver}:/{FOLDER}:ro", f"--volume={_IMAGES}:/tests:ro", "--network=none"]
        return run(self.image, *command, options=options + [f"--env={k}={v}" for k, v in environment.items()], **more)

    def answers(self, *names):
        lines = self.run("python", f"/tests/mock_programs/{self.program}", *names).stdout.splitlines()
        return [json.loads(line)[name] for name, line in zip(names, lines, strict=True)]

    def needs(self, *series):
        if self.series < series:
            pytest.skip("this release does not have it")


@contextmanager
def on_simulated_gpus(folder, entry, program):
    with temporary_image(project := Project(folder, entry), "--all", "--no-test") as built:
        yield OnSimulatedGpus(project, built["image"], spec_of(entry).stack, program)
