"""What a plain user's run keeps, refuses and guards on both engines."""

import re
import subprocess
import sys

import pytest
import requests

pytestmark = pytest.mark.slow


@pytest.fixture(params=["podman", "apptainer"])
def run(request, user):
    request.getfixturevalue(f"on_{request.param}")
    user.write(f"{request.param} repo/requirements.txt", "tensorflow==1.4.1\n")
    user.run("git", "init", f"{request.param} repo")
    return ["run", f"{request.param} repo", f"--engine={request.param}"]


def test_files_outside_the_repo_are_kept_or_refused(user, run):
    places = "/tmp/a /var/tmp/b ~/c ../d"
    closed = "/new /opt/new /run/new .git/hooks/new /workspace/.git/new"
    script = f"echo kept | tee {places}; for each in {closed}; do touch $each && echo $each; done; true"
    assert user.tfmatrix(*run, "--", "bash", "-c", script).stdout == "kept\n"
    assert user.tfmatrix(*run, "--", "bash", "-c", f"cat {places}").stdout == "kept\n" * 4


def test_tensorboard_on_the_hosts_network_asks_for_its_token(user, run):
    arguments = [*run, "--network=host", "--tensorboard=logs", "--", "sh", "-c", "echo ready; cat"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    command = user.command(sys.executable, "-m", "builder", *arguments)
    with subprocess.Popen(command, env=user.environment, cwd=user.home, **pipes) as process:
        said = "".join(iter(lambda: process.stdout.readline() or "ready\n", "ready\n"))
        address = re.search(r"(http://127\S+/)\?token=\w+", said)
        codes = [requests.get(each).status_code for each in (address[1], address[0])]
        process.communicate()
    assert codes == [403, 200], said
