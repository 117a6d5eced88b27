"""A repo that installs itself runs its present files, in the image that it already has."""

import pytest

from builder.repo.image.lock import REPO_IMAGES
from builder.repo.source.checkout import name_for
from tests.support.docker import docker
from tests.support.runner import Runner

pytestmark = pytest.mark.docker

SETUP = """
    from setuptools import setup
    open("lib/made.py", "w").write("SAYS = 'made'")
    setup(name="net", packages=["net", "net.extra"], package_dir={"net": "lib", "net.extra": "more"},
          scripts=["bin/train", "tools/prepare"], entry_points={"console_scripts": ["fit = net.fit:main"]})
"""
PROGRAM = "cd /tmp && train one && prepare two && fit && python -m net.extra"


def code(word):
    return {
        "lib/__init__.py": "",
        "lib/fit.py": f"from net import made\ndef main():\n    print('fit {word} ' + made.SAYS)\n",
        "more/__init__.py": "",
        "more/__main__.py": f"print('extra {word}')\n",
        "bin/train": f"#!/usr/bin/env python\nimport sys\nprint('train {word} ' + sys.argv[1] + ' ' + __name__)\n",
        "tools/prepare": f'#!/bin/sh\necho prepare {word} "$1"\n',
    }


def output(word):
    return f"train {word} one __main__\nprepare {word} two\nfit {word} made\nextra {word}\n"


@pytest.mark.parametrize("python", ["2.7", pytest.param("3.6", marks=pytest.mark.slow)])
def test_an_edited_script_or_module_is_the_one_that_runs(tmp_path, python):
    repo = Runner(tmp_path, {"setup.py": SETUP, "requirements.txt": "tensorflow==1.4.1", **code("old")})
    listing = ("images", "--quiet", f"{REPO_IMAGES}/{name_for(str(repo.folder))}")
    try:
        assert repo.run("--python", python, "--", "sh", "-c", PROGRAM).stdout == output("old")
        (image,) = docker(*listing).stdout.split()
        repo.write(code("new"))
        assert repo.run("--python", python, "--", "sh", "-c", PROGRAM).stdout == output("new")
        assert docker(*listing).stdout.split() == [image]
        assert docker("run", "--rm", image, "sh", "-c", PROGRAM).stdout == output("old")
    finally:
        repo.remove_images()
