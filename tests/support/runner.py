"""A small repo that is run with the real command, in real containers."""

import subprocess
import sys

from builder.catalog.release_names import find_release
from builder.matrix.spec import SETTLING_TIME
from builder.pipeline.prune import EXPORTED_IMAGES
from builder.repo.image.lock import REPO_IMAGES
from builder.repo.source.checkout import name_for
from tests.support.cli import tfmatrix
from tests.support.docker import Project, docker
from tests.support.repos import Repo

# The day as of which the built-in matrix takes 1.4's packages, so that layers are shared with other tests.
DAY = find_release("1.4.1").date + SETTLING_TIME


class Runner(Repo):
    def __init__(self, folder, files):
        super().__init__(folder / "a repo", files, DAY)
        self.project = Project(folder, "{tensorflow: 1.15}")  # For its base.

    def arguments(self, command, *arguments):
        return [command, "-f", self.project.folder / "matrix.yaml", "--cpu", self.folder, *arguments]

    def run(self, *arguments, **options):
        return tfmatrix(*self.arguments("run", *arguments), **options)

    def start(self, command, *arguments, **options):
        return subprocess.Popen([sys.executable, "-m", "builder", *self.arguments(command, *arguments)], **options)

    def failing(self, *arguments):
        """Return stderr, which may have the program's own traceback."""
        with self.start("run", *arguments, stderr=subprocess.PIPE, text=True) as process:
            said = process.stderr.read()
        assert process.returncode == 1, said
        return said

    def remove_images(self):
        remove_images_of(self.folder)


def remove_images_of(folder):
    for name in (f"{each}/{name_for(str(folder))}" for each in (REPO_IMAGES, EXPORTED_IMAGES)):
        for reference in docker("images", "--format={{.Repository}}:{{.Tag}}", name).stdout.split():
            docker("rmi", reference)
