"""Images that only one test or file needs. Together they would fill a disk, so each frees its space when it is done."""

import json
import re
import subprocess
from contextlib import contextmanager

from builder.catalog.tags import DEVEL
from builder.layers.plan import LAYER_IMAGES
from builder.lock.model import Group
from tests.support.docker import REPOSITORY, buildx, docker, inspect

# CUDA, the kernels and Python are below these. They stay, since other tests build on them.
_OWN_LAYERS = (Group.TENSORFLOW, Group.DEPENDENCIES, Group.NCCL, Group.PACKAGES)


def _tags():
    lines = docker("images", "--format={{.Repository}}:{{.Tag}} {{.ID}}", REPOSITORY).stdout.splitlines()
    return dict(map(str.split, lines))


def _cached_layers():
    names = docker("images", "--format={{.Repository}}:{{.Tag}}", LAYER_IMAGES).stdout.split()
    return {name for name in names if name.rpartition(":")[2].startswith(_OWN_LAYERS)}


def _cached_steps():
    listing = subprocess.run([*buildx(), "du", "--verbose"], capture_output=True, text=True, check=True).stdout
    return set(re.findall(r"^ID:\s+(\w+)", listing, re.MULTILINE))


def _below(image, names):
    """Another worker may have added some of the names, and may remove them at any time."""
    for each in json.loads(docker("image", "inspect", *names, expect=None).stdout or "[]"):
        layers = each["RootFS"]["Layers"]
        if image["RootFS"]["Layers"][: len(layers)] == layers:
            yield from names.intersection(each["RepoTags"])


@contextmanager
def temporary_image(project, *arguments):
    """Build one image, and yield its outcome. What was cached stays, and a tag that it took goes back."""
    tags, layers, steps = _tags(), _cached_layers(), _cached_steps()
    (outcome,) = project.build(*arguments).values()
    image = inspect(outcome["image"])
    layers, steps = list(_below(image, _cached_layers() - layers)), _cached_steps() - steps
    try:
        yield outcome
    finally:
        for name in image["RepoTags"]:
            docker(*(("tag", tags[name], name) if name in tags else ("rmi", name)))
        for name in layers:
            docker("rmi", name)
        if steps and DEVEL in outcome["image"]:  # Other images have few steps, so the new ones are other workers'.
            docker("builder", "prune", "--all", "--force", f"--filter=id={'|'.join(steps)}")
