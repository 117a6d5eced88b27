"""The terminal, stdin and secrets, on Docker."""

import os
import sys

import pytest

from tests.support.runner import Runner
from tests.support.terminal import FILES, Bash, TerminalCases

pytestmark = pytest.mark.docker


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    runner = Runner(tmp_path_factory.mktemp("terminal"), FILES)
    runner.run("--", "true")
    yield runner
    runner.remove_images()


class TestDocker(TerminalCases):
    @pytest.fixture
    def bash(self, repo):
        shell = Bash([], os.environ, repo.folder, [sys.executable, "-m", "builder", *repo.arguments("run")])
        yield shell
        shell.close()
