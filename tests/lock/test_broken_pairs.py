"""A lock that was written before a pair was known to be broken."""

from pathlib import Path

import pytest

from builder.lock.lockfile import LockFile
from tests.support.cli import tfmatrix
from tests.support.mirror import Mirror

TAG = "1.15.4-cpu-py3.7"


def versions():
    return {each.name: each.version for each in LockFile(Path("matrix.lock")).read()[TAG].artifacts}


@pytest.fixture
def mirror(server):
    """The lock holds h5py 3, as it would if the catalog had not known better."""
    mirror = Mirror(server).stock()
    mirror.add_wheel("h5py", "3.1.0")
    Path("matrix.yaml").write_text(mirror.matrix("{tensorflow: 1.15.4, cuda: none, override: [h5py==3.1.0]}"))
    tfmatrix("lock")
    return mirror


def test_it_is_stale_and_only_that_package_changes(mirror):
    before = versions()
    Path("matrix.yaml").write_text(mirror.matrix("{tensorflow: 1.15.4, cuda: none}"))
    Path("matrix.lock").write_text(Path("matrix.lock").read_text().replace(", override: [h5py==3.1.0]", ""))
    mirror.add_wheel("protobuf", "3.11.0")
    result = tfmatrix("lock", "--check", expect=1)
    assert f"{TAG} needs h5py<3: h5py 3 gives str" in result.stdout + result.stderr
    tfmatrix("lock")
    assert versions() == before | {"h5py": "2.10.0"}


def test_an_override_keeps_it_up_to_date(mirror):
    tfmatrix("lock", "--check")
    assert versions()["h5py"] == "3.1.0"
