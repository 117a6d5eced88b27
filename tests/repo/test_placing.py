"""Which GPU verdicts lead where. The GPUs are only described; nothing runs."""

import pytest

from builder.errors import HostError
from builder.gpu.devices import Devices, Gpu
from builder.pipeline.lock import sources_for
from builder.progress import Progress
from builder.repo.choose.inspect import Inspection
from builder.repo.choose.options import Options, Overrides
from builder.repo.image.lock import RepoLocker
from builder.repo.source.tree import find_files
from builder.workspace import Workspace
from tests.support.repos import TF, TF1

TF2 = {"train.py": TF + "@tf.function\ndef step(): pass", "requirements.txt": "tensorflow==2.1.0"}


def test_a_repo_that_is_moved_to_a_release_with_tf32_keeps_float32_also_when_saved(repo):
    def keeps_float32(made):
        options = Options(Overrides(), devices=Devices((Gpu(0, "a GPU", "8.6"),), "550.54"))
        inspection, workspace = Inspection(find_files(made.folder), options), Workspace.open(None)
        plan = inspection.plan
        made.write({"tfmatrix.yaml": plan.environment.text})
        locker = RepoLocker(None, inspection, workspace, sources_for(workspace, Progress()))
        return plan.is_saved, locker._spec(plan.environment, plan.choice.placement.toolkit).keeps_float32

    moved, later = repo(TF2), repo(TF2 | {"requirements.txt": "tensorflow==2.4.0"})
    assert [keeps_float32(each) for each in (moved, moved, later)] == [(False, True), (True, True), (False, False)]


def test_a_release_that_works_on_the_gpu_is_kept(repo):
    found = repo(TF2).inspect(gpu="7.5")
    assert (found.series, found["cuda"]) == ("2.1", "10.1")


def test_the_nearest_release_that_the_code_can_use_is_taken_for_a_newer_gpu(repo):
    found = repo(TF2).inspect(gpu="8.6")
    assert (found.series, found["cuda"]) == ("2.4", "11.0")
    assert "taken in place of 2.1" in found["device"]
    assert "does not suit this host's GPU" in found.said("tensorflow")


def test_an_unreliable_release_runs_on_the_cpu_unless_the_gpu_is_demanded(repo):
    made = repo({"train.py": TF1})
    assert made.inspect(gpu="8.6", flavor="stock")["cuda"] is None
    assert "On the CPU. TensorFlow 1.15 is unreliable" in made.inspect(gpu="8.6", flavor="stock")["device"]
    assert made.inspect(gpu="8.6", flavor="stock", require_gpu=True)["cuda"] == "10.0"


def test_a_release_given_by_flag_is_never_exchanged(repo):
    found = repo(TF2).inspect(gpu="8.6", tensorflow="2.1")
    assert (found.series, found["cuda"]) == ("2.1", None)


def test_with_no_gpu_it_is_the_cpu_image(repo):
    assert repo(TF2).inspect()["cuda"] is None
    with pytest.raises(HostError, match="there is no GPU"):
        repo(TF2).inspect(require_gpu=True)
