"""What `run` and its kin do alike on both engines."""

import json
import re
import signal
import subprocess
import sys

import pexpect
import pytest
import requests

from tests.support.cli import wait_until

pytestmark = pytest.mark.slow
PROMPT = r"/workspace[$#] |Apptainer> "


@pytest.fixture(params=["podman", "apptainer"])
def env(request, user):
    request.getfixturevalue(f"on_{request.param}")
    return {"TFMATRIX_ENGINE": request.param}


def start(user, env, *arguments):
    command = user.command("env", "--default-signal=INT", sys.executable, "-m", "builder", *arguments)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen(command, env=user.environment | env, cwd=user.home, **pipes)


def test_a_debian_package_and_a_compiled_one_are_installed(user, env):
    script = "bc --version && python -c 'import regex._regex'"
    flags = ["--apt=bc", "--pip=regex==2019.8.19"]
    assert user.tfmatrix("run", "old repo", *flags, "--", "sh", "-c", script, env=env).stdout.startswith("bc ")


def test_a_shell_has_a_terminal_and_survives_ctrl_c(user, env):
    program, *arguments = user.command(
        "env", "--default-signal=INT", sys.executable, "-m", "builder", "shell", "old repo"
    )
    shell = pexpect.spawn(
        program, arguments, env=user.environment | env, cwd=user.home, timeout=900, dimensions=(31, 99)
    )
    shell.expect(PROMPT)
    shell.timeout = 60
    shell.sendline("sh -c 'stty size; exec sleep 900'")
    shell.expect("31 99")
    shell.sendintr()
    shell.expect(PROMPT)
    shell.sendline("exit 5")
    shell.expect(pexpect.EOF)
    assert shell.wait() == 5


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_reaches_the_program(user, env, number):
    script = (
        "import signal, sys, time; signal.signal(int(sys.argv[1]), lambda *_: sys.exit(42));"
        "print('ready'); time.sleep(900)"
    )
    with start(user, env, "run", "old repo", "--", "python", "-c", script, int(number)) as process:
        assert "ready\n" in iter(process.stdout.readline, "")
        process.send_signal(number)
        assert process.wait(120) == 42


def test_a_notebook_on_the_hosts_network_listens_on_loopback(user, env):
    with start(user, env, "notebook", "old repo", "--network=host", "--pip=tornado<5") as process:
        try:
            address = next(filter(None, (re.search(r"Open (\S+:(\d+)/)(\S+)", line) for line in process.stdout)))

            def listeners():
                rows = [line.split() for line in open("/proc/net/tcp")]  # noqa: PTH123, SIM115
                return [row[1] for row in rows if row[1].endswith(f":{int(address[2]):04X}") and row[3] == "0A"]

            wait_until(listeners)
            assert [each[:8] for each in listeners()] == ["0100007F"]
            assert requests.get(f"{address[1]}api/kernels{address[3]}").status_code == 200
        finally:
            process.terminate()


def test_bench_times_the_image(user, env):
    (result,) = json.loads(user.tfmatrix("bench", "1.4-cpu", "--json", env=env).stdout)
    assert [each["status"] for each in result["timings"] if each["device"] == "CPU"] == ["passed", "passed"]


def test_prune_removes_the_repos_images_and_keeps_the_matrixs(user, env):
    user.tfmatrix("run", "old repo", "--", "true", env=env)

    def prune(*flags):
        return {each["what"] for each in json.loads(user.tfmatrix("prune", "--json", *flags, env=env).stdout)["found"]}

    assert "image tags" in prune("--yes")
    assert prune() == set()
    user.tfmatrix("test", "1.4-cpu", env=env)
