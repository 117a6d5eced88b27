"""`wheel:` with a real wheel: the stock one, given as if it were one's own."""

import pytest

from builder import paths
from builder.lock.model import Group
from builder.lock.store import Store
from tests.support.docker import Project, inspect, statuses
from tests.support.specs import shipped, spec_of

pytestmark = pytest.mark.docker


def test_it_is_read_builds_and_passes(tmp_path, gpu_builds):
    stock = spec_of("{tensorflow: 1.15}")
    (artifact,) = shipped(stock).files(Group.TENSORFLOW)
    Store(paths.cache_dir() / "store").export(artifact.sha256, tmp_path / artifact.file)

    outcome = Project(tmp_path, f"{{tensorflow: 1.15, variant: own, wheel: {artifact.file}}}").build("--all")
    outcome = outcome["1.15-cu10.0-own"]
    assert (statuses(outcome)["lstm"], statuses(outcome)["simulated-gpu"]) == ("passed", "passed")
    labels = inspect(outcome["image"])["Config"]["Labels"]
    release = stock.stack.release
    assert (labels["tfmatrix.machine-code"], labels["tfmatrix.ptx"]) == (
        " ".join(release.machine_code),
        " ".join(release.ptx),
    )
