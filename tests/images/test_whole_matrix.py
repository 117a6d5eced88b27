"""The two ends of the matrix, and going through it on a small disk."""

import json
import shutil

import pytest

from builder import paths
from builder.engine import disk
from builder.engine.choose import choose_engine
from builder.engine.model import DOCKER
from builder.fetch.store import Store
from builder.lock.model import Group
from builder.pipeline.build import BuildOptions, build_images
from builder.pipeline.disk_budget import DiskBudget
from builder.progress import Progress
from builder.recipe.templates import Templates
from builder.workspace import Workspace
from tests.support.docker import REPOSITORY, Project, docker, inspect, statuses
from tests.support.specs import shipped, spec_of

pytestmark = pytest.mark.docker


def test_the_oldest_passes_and_says_that_it_has_no_keras(cpu_builds):
    found = {check["name"]: check for check in cpu_builds["0.12-cpu"]["checks"] if check["tier"] == "cpu"}
    assert found.pop("keras-hdf5")["detail"] == "this TensorFlow has no Keras"
    assert {check["status"] for check in found.values()} == {"passed"}


@pytest.mark.slow
def test_the_newest_passes_with_keras_3(newest):
    assert {check["status"] for check in newest["checks"] if check["tier"] == "cpu"} == {"passed"}


def test_drop_removes_the_image_and_its_own_files_and_a_second_run_goes_on_from_there(cpu_builds, tmp_path):
    """With a store of its own, made of links, so that the developer's loses nothing."""
    cache = tmp_path / "cache"
    theirs, store = Store(paths.cache_dir() / "store"), Store(cache / "store")
    files = shipped(spec_of("{tensorflow: 0.12, cuda: none}"))
    for artifact in files.artifacts:
        theirs.export(artifact.sha256, store.path(artifact.sha256))
    for folder in theirs.root.glob("buildx-*"):
        shutil.copytree(folder, store.root / folder.name)
    kept = "{tensorflow: 0.12, cuda: none}"
    project = Project(tmp_path, kept, "{tensorflow: 0.12, cuda: none, variant: once}", "{tensorflow: 0.12}")
    options = {"env": {"TFMATRIX_CACHE": str(cache)}}

    result = project.tfmatrix("build", "--all", "--drop", "--json", **options)
    assert "Skipped 1 untested image" in result.stderr
    before, once = json.loads(result.stdout)
    assert (before["dropped"], bool(inspect(before["image"]))) == (False, True)
    assert (once["status"], once["dropped"], once["tags"], statuses(once)["lstm"]) == ("built", True, [], "passed")
    assert (
        docker("images", "--quiet", "--filter=label=org.opencontainers.image.version=0.12.1-cpu-py3.6-once").stdout
        == ""
    )
    (wheel,), python = files.files(Group.TENSORFLOW), files.files(Group.PYTHON)
    assert store.holds(wheel.sha256)

    project.write("{tensorflow: 0.12, cuda: none, variant: once}")
    project.tfmatrix("lock", **options)
    (again,) = project.build("--all", "--drop", **options).values()
    assert (again["status"], again["size"], again["checks"]) == ("up-to-date", once["size"], once["checks"])
    assert not any(store.holds(artifact.sha256) for artifact in (wheel, *python))


def test_it_warns_before_the_disk_fills_and_starts_nothing_that_cannot_fit(cpu_builds, tmp_path, monkeypatch):
    """The free space is a stand-in."""
    notices = []
    progress = Progress()
    progress.notice = notices.append
    monkeypatch.setattr(disk, "free_bytes", lambda info: {disk.STORE: 10**7, DOCKER: 10**7})
    Project(tmp_path, "{tensorflow: 0.12, cuda: none, variant: large}")
    workspace = Workspace.open()
    (outcome,) = build_images(
        choose_engine(), workspace, workspace.select([]), BuildOptions(Templates(), budget=DiskBudget()), progress
    )
    assert "the disk may fill" in notices[0]
    assert "--drop and --clear-build-cache" in notices[0]
    assert (outcome.error.exit_code, outcome.built) == (3, False)
    assert choose_engine().images.find(f"{REPOSITORY}:0.12-cpu-large") is None
