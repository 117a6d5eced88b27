import os
import socket
import subprocess
import sys

import pytest

from tests.support.cli import tfmatrix


@pytest.mark.parametrize("stale_socket", [False, True])
def test_with_docker_stopped_build_says_so_and_list_and_check_work(tmp_path, stale_socket):
    if stale_socket:
        with socket.socket(socket.AF_UNIX) as closed:
            closed.bind("docker.sock")
    env = {"DOCKER_HOST": f"unix://{tmp_path}/docker.sock"}
    for command in ("build", "test"):
        message = tfmatrix(command, "1.15-cpu", env=env, expect=3).stderr
        assert "Docker is not running" in message
        assert "systemctl start docker" in message
    assert "lab/tf:1.15-cpu" in tfmatrix("list", env=env).stdout
    assert "No errors" in tfmatrix("check", env=env).stdout


def test_a_denied_socket_is_told_from_a_stopped_engine(tmp_path):
    # Root passes any permission check until it gives that capability up.
    unprivileged = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("docker.sock")
        (tmp_path / "docker.sock").chmod(0)
        result = subprocess.run(
            [*unprivileged, sys.executable, "-m", "builder", "build", "1.15-cpu"],
            env=os.environ | {"DOCKER_HOST": f"unix://{tmp_path}/docker.sock"},
            capture_output=True,
            text=True,
        )
    assert result.returncode == 3
    assert "usermod -aG docker" in result.stderr
