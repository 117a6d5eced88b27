"""The terminal, stdin and secrets, on Podman and Apptainer."""

import sys

import pytest

from tests.support.terminal import FILES, Bash, TerminalCases

pytestmark = pytest.mark.slow


class TestWithoutRoot(TerminalCases):
    @pytest.fixture(params=["podman", "apptainer"])
    def bash(self, request, user):
        request.getfixturevalue(f"on_{request.param}")
        folder = user.write("old repo/count.py", FILES["count.py"]).parent
        run = ["run", f"--engine={request.param}", folder]
        user.tfmatrix(*run, "--", "true")
        shell = Bash(user.command(), user.environment, folder, [sys.executable, "-m", "builder", *run])
        yield shell
        shell.close()
