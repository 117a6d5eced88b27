"""A CPU image on Python 2.7, with the user's own packages and variables."""

import pytest

from tests.support.docker import Project, docker, inspect, run, statuses

pytestmark = pytest.mark.docker

TRICKY = """a "b" $HOME ${X} \\ {{ c }} 'd' é"""
# docopt has only a source package.
ENTRY = f"""tensorflow: 1.4
    cuda: none
    python: 2.7
    variant: lab
    pip: [docopt, toolz<0.10]
    apt: [less]
    env:
      TRICKY: >-
        {TRICKY}"""


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("extras"), ENTRY).build("--all")["1.4-cpu-lab"]


def test_it_passes_and_its_gpu_checks_say_why_they_did_not_run(outcome):
    assert statuses(outcome)["lstm"] == "passed"
    gpu = {(check["status"], check["detail"]) for check in outcome["checks"] if check["tier"] == "gpu"}
    assert gpu == {("not-run", "this is a CPU image")}


def test_the_users_packages_and_variables_are_there_as_typed(outcome):
    script = "python -c 'import docopt, toolz' && less --version >/dev/null && printenv TRICKY"
    assert run(outcome["image"], "sh", "-c", script).stdout == TRICKY + "\n"
    assert inspect(outcome["image"])["Config"]["Labels"]["tfmatrix.pip"] == "docopt==0.6.2 toolz==0.9.0"


def test_nothing_of_the_build_or_the_host_stays_in_the_image(outcome):
    assert run(outcome["image"], "find", "/mnt", "/tmp", "/run/secrets", "-type", "f", expect=None).stdout == ""
    assert "proxy" not in docker("history", "--no-trunc", outcome["image"]).stdout.lower()
