"""The pipeline's text. tests/images/test_publishing.py runs its commands."""

import subprocess
import sys
from pathlib import Path

import yaml

from tests.support.cli import tfmatrix

FILE = Path(".gitlab-ci.yml")


def check_against_gitlabs_schema():
    command = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.gitlab-ci", FILE]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_pipeline_fits_gitlabs_published_schema():
    result = tfmatrix("init", "--gitlab")
    assert "Wrote matrix.yaml" in result.stdout and "TFMATRIX_SOURCE" in result.stderr
    checked = check_against_gitlabs_schema()
    assert checked.returncode == 0, checked.stdout + checked.stderr
    FILE.write_text(FILE.read_text().replace("resource_group:", "resource:"))
    assert check_against_gitlabs_schema().returncode == 1


def test_a_merge_request_pushes_nothing_and_tags_move_only_after_the_gpu():
    tfmatrix("init", "--gitlab")
    pipeline = yaml.safe_load(FILE.read_text())
    jobs = {name: each for name, each in pipeline.items() if "script" in each}
    assert [name for name, job in jobs.items() if "merge_request" in str(job)] == ["check"]
    assert "push" not in " ".join(jobs["check"]["script"])
    assert "--check-access" in jobs["build"]["script"][0] and "--hold" in jobs["build"]["script"][1]
    assert pipeline["stages"].index(jobs["gpu"]["stage"]) < pipeline["stages"].index(jobs["release"]["stage"])


def test_a_build_ends_in_time_to_hand_on_its_images_on_gitlabs_own_runners():
    tfmatrix("init", "--gitlab")
    build = yaml.safe_load(FILE.read_text())[".build"]
    assert build["timeout"] == "3 hours"
    assert int(build["variables"]["RUNNER_SCRIPT_TIMEOUT"].removesuffix("m")) < 180


def test_init_keeps_a_matrix_and_a_pipeline_and_the_source_stays_text():
    Path("lab.yaml").write_text("mine")
    tfmatrix("init", "--gitlab", "-f", "lab.yaml", "--source", 'git+https://example.org/"$CI_JOB_TOKEN')
    variables = yaml.safe_load(FILE.read_text())["variables"]
    assert variables["TFMATRIX_SOURCE"] == 'git+https://example.org/"$$CI_JOB_TOKEN'
    assert (variables["TFMATRIX_MATRIX"], Path("lab.yaml").read_text()) == ("lab.yaml", "mine")
    assert "already exists" in tfmatrix("init", "--gitlab", "--github", expect=2).stderr
    assert not Path(".github").exists()
