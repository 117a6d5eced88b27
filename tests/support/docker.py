"""Real images on the real engine, under a repository of the tests' own so that no user's tag moves."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from testcontainers.core.container import DockerContainer

from builder import paths
from builder.engine import bootstrap
from builder.engine.docker.buildx import find_buildx
from builder.engine.docker.client import context_name
from builder.fetch.sources import Sources
from builder.matrix.spec import Mirrors
from builder.progress import Progress
from tests.support.cli import tfmatrix

REPOSITORY = f"localhost/tfmatrix-test/{os.environ.get('PYTEST_XDIST_WORKER', 'tf')}"


def docker(*arguments, expect=0, **options):
    result = subprocess.run(["docker", *map(str, arguments)], capture_output=True, text=True, timeout=900, **options)
    assert expect is None or result.returncode == expect, result.stdout + result.stderr
    return result


def run(image, *command, options=(), **more):
    """`docker run`, as a user types it."""
    return docker("run", "--rm", "--pull=never", *options, image, *command, **more)


def buildx():
    return [*find_buildx(Sources(paths.cache_dir(), Mirrors(), Progress())), "--builder", context_name()]


def plain_build(folder, image, *flags, on_our_base=True):
    """BuildKit with none of the tool's settings, as `docker build` runs it where buildx is installed."""
    if on_our_base and Path(folder, "base.tar").exists():  # The layers are then in the build cache.
        flags = (*flags, f"--build-arg=BASE={bootstrap.REFERENCE}")
    subprocess.run([*buildx(), "build", "--load", *flags, "-t", image, folder], check=True)


def inspect(image):
    return json.loads(docker("image", "inspect", image).stdout)[0]


@contextmanager
def running(image, env=None, mounts=None, **options):
    """A container to `docker exec` in, which bypasses the entry point."""
    inspect(image)  # testcontainers would pull a missing one.
    volumes = [(str(source), target, "ro") for source, target in (mounts or {}).items()]
    with DockerContainer(image, command="sleep 900", env=env, volumes=volumes, **options) as container:
        yield container.get_wrapped_container().id


class Project:
    """A folder with a matrix and the shipped lock."""

    def __init__(self, folder, *entries):
        self.folder = folder
        shutil.copy(paths.BUILT_IN_LOCK, folder)
        self.write(*entries)

    def write(self, *entries, more=""):
        images = "".join(f"  - {entry}\n" for entry in entries)
        (self.folder / "matrix.yaml").write_text(f"repository: {REPOSITORY}\nbase: bootstrap\n{more}images:\n{images}")

    def tfmatrix(self, *arguments, **options):
        return tfmatrix(*arguments, cwd=self.folder, **options)

    def build(self, *arguments, **options):
        """The outcomes by tag."""
        outcomes = json.loads(self.tfmatrix("build", "--json", *arguments, **options).stdout)
        return {outcome["image"].rpartition(":")[2]: outcome for outcome in outcomes}

    def templates(self, extra):
        """Arguments that add these lines to every Dockerfile."""
        (self.folder / "own").mkdir(exist_ok=True)
        template = f'{{% extends "builtin/Dockerfile.j2" %}}\n{{% block extra %}}\n{extra}\n{{% endblock %}}'
        (self.folder / "own/Dockerfile.j2").write_text(template)
        return "--templates", "own"


def statuses(outcome):
    return {check["name"]: check["status"] for check in outcome["checks"]}
