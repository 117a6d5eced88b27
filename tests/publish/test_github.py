import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from builder import paths
from builder.engine.docker.buildx import unpack
from builder.fetch.artifact import Artifact
from builder.fetch.sources import Sources
from builder.matrix.spec import DEFAULT_BASE, Mirrors
from builder.progress import Progress
from builder.publish.github import FOLDER, workflows
from tests.support.cli import ROOT, tfmatrix

ACTIONLINT = Artifact(
    "actionlint",
    "1.7.12",
    "actionlint-1.7.12-h8bc977c_0.conda",
    "1fff5ee0d83045ef90104ca83f52b4c44feb4ab2036fc7903fe9733f50721209",
    "conda-forge/linux-64",
)
OURS = {path.name: yaml.safe_load(path.read_text()) for path in (ROOT / FOLDER).glob("*.yml")}


def test_the_projects_workflows_are_the_ones_that_init_writes():
    for path, text in workflows(".", Path("matrix.yaml")).items():
        assert (ROOT / path).read_text() == text


@pytest.mark.network
def test_ours_and_a_users_pass_actionlint_and_zizmor(tmp_path):
    tfmatrix("init", "--github")
    (package,) = Sources(paths.cache_dir(), Mirrors(), Progress()).require(ACTIONLINT)
    unpack(package, "bin/actionlint", tmp_path / "actionlint")
    files = [*(ROOT / FOLDER).iterdir(), *FOLDER.iterdir()]
    assert len(files) == 8
    for command in ([tmp_path / "actionlint"], [Path(sys.executable).with_name("zizmor"), "--offline"]):
        result = subprocess.run([*command, *files], capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr


def test_a_pull_request_can_write_nothing_and_reaches_only_githubs_runners():
    started_by_one = [each for each in OURS.values() if "pull_request" in each[True]]  # YAML reads `on` as true.
    assert len(started_by_one) == 2
    for job in (job for workflow in started_by_one for job in workflow["jobs"].values()):
        assert job["runs-on"] == "ubuntu-24.04"
        assert "write" not in job.get("permissions", {}).values()


def test_actions_are_pinned_to_commits_and_tags_move_only_after_the_gpu():
    steps = [step for workflow in OURS.values() for job in workflow["jobs"].values() for step in job["steps"]]
    assert all(re.search("@[0-9a-f]{40}$", step["uses"]) for step in steps if "uses" in step)
    assert not any("\n" in step.get("run", "") for step in steps)
    jobs = OURS["publish-images.yml"]["jobs"]
    assert "gpu" in jobs["release"]["needs"] and "write" not in jobs["gpu"]["permissions"].values()


def test_a_workflow_that_github_may_turn_off_has_only_its_schedule_to_lose():
    scheduled = {name: set(each[True]) for name, each in OURS.items() if "schedule" in each[True]}
    assert scheduled == {"weekly-images.yml": {"schedule"}, "nightly.yml": {"schedule", "workflow_dispatch"}}
    (start,) = commands("weekly-images.yml", "start")
    assert start.startswith("gh workflow run publish-images.yml ")
    assert "workflow_dispatch" in OURS["publish-images.yml"][True]


def commands(workflow, job):
    return [step["run"] for step in OURS[workflow]["jobs"][job]["steps"] if "run" in step]


def test_publishing_checks_its_access_with_the_permission_that_the_builds_have():
    jobs = OURS["publish-images.yml"]["jobs"]
    assert "--check-access" in commands("publish-images.yml", "plan")[-1]
    assert jobs["plan"]["permissions"]["packages"] == jobs["build"]["permissions"]["packages"] == "write"


def test_a_gpu_runner_that_setup_python_does_not_know_uses_its_own_python(tmp_path):
    steps = OURS["publish-images.yml"]["jobs"]["gpu"]["steps"]
    assert all(step.get("continue-on-error") for step in steps if "setup-python" in step.get("uses", ""))
    env = {"PATH": str(Path(sys.executable).parent), "RUNNER_TEMP": tmp_path, "GITHUB_PATH": tmp_path / "path"}
    subprocess.run(commands("publish-images.yml", "gpu")[0], shell=True, env=env, check=True)
    assert Path((tmp_path / "path").read_text().strip(), "pip").is_file()


def test_one_job_builds_on_the_real_base():
    assert commands("ci.yml", "real-base") == [f"docker pull {DEFAULT_BASE}", "make image"]


def test_init_keeps_a_matrix_and_never_overwrites_a_workflow(tmp_path):
    (tmp_path / "lab.yaml").write_text("mine")
    source = "git+https://example.org/a'b\"$(c)\n#@v1"
    assert "Wrote lab.yaml" not in tfmatrix("init", "--github", "-f", "lab.yaml", "--source", source).stdout
    env = yaml.safe_load((FOLDER / "publish-images.yml").read_text())["env"]
    assert (env["TFMATRIX_SOURCE"], env["TFMATRIX_MATRIX"], Path("lab.yaml").read_text()) == (
        source,
        "lab.yaml",
        "mine",
    )
    assert "already exists" in tfmatrix("init", "--github", expect=2).stderr
    assert not Path("matrix.yaml").exists()


@pytest.mark.parametrize("source", ["${{ secrets.TOKEN }}", "git+https://me:secret@example.org/a", "--index-url=x"])
def test_a_source_that_would_not_stay_text_is_refused(source):
    assert "cannot hold" in tfmatrix("init", "--github", f"--source={source}", expect=2).stderr
