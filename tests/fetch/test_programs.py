import subprocess

import pytest

from builder.fetch.programs import install_programs
from builder.fetch.sources import Sources
from builder.matrix.spec import Mirrors
from builder.progress import Progress


@pytest.mark.network
@pytest.mark.slow
def test_a_program_that_has_lost_a_file_is_installed_again(tmp_path):
    sources = Sources(tmp_path, Mirrors(), Progress())
    program = install_programs(sources, "tini", ["tini"]) / "bin/tini"
    program.unlink()
    install_programs(sources, "tini", ["tini"])
    assert subprocess.run([program, "--version"], capture_output=True).returncode == 0
