"""`lock --upgrade` lowers a version only when a requirement demands it."""

from pathlib import Path

import pytest

from builder.lock.lockfile import LockFile
from builder.lock.model import Group
from tests.support.cli import tfmatrix
from tests.support.mirror import LATE, Mirror


@pytest.fixture
def mirror(server):
    mirror = Mirror(server).stock()
    mirror.add_wheel("a", "1")
    for version in ("2", "3", "4"):
        mirror.add_wheel("a", version, date=LATE)
    return mirror


def upgrade(mirror, *pips):
    """Lock one image for each list of requirements. Return the last one's own packages."""
    entries = (f"{{tensorflow: 1.15.4, cuda: none, variant: v{n}, pip: [{pip}]}}" for n, pip in enumerate(pips))
    Path("matrix.yaml").write_text(mirror.matrix(*entries))
    tfmatrix("lock", "--upgrade")
    image = LockFile(Path("matrix.lock")).read()[f"1.15.4-cpu-py3.7-v{len(pips) - 1}"]
    return [f"{each.name} {each.version}" for each in image.files(Group.PACKAGES)]


@pytest.mark.parametrize(("before", "after", "version"), [("a>=3", "a", 3), ("a==4", "a<4", 3), ("a>=3", "a==1", 1)])
def test_a_version_goes_down_only_as_far_as_it_must(mirror, before, after, version):
    upgrade(mirror, before)
    assert upgrade(mirror, after) == [f"a {version}"]


def test_a_pre_release_is_not_lowered(mirror):
    mirror.add_wheel("a", "5rc1", date=LATE)
    upgrade(mirror, "a==5rc1")
    assert upgrade(mirror, "a") == ["a 5rc1"]


def test_one_package_is_not_raised_at_the_cost_of_another(mirror):
    mirror.add_wheel("b", "1", ["c"])
    mirror.add_wheel("c", "1")
    mirror.add_wheel("c", "2")
    assert upgrade(mirror, "b") == ["b 1", "c 2"]
    mirror.add_wheel("b", "2", ["c<2"])
    assert upgrade(mirror, "b") == ["b 1", "c 2"]


def test_a_new_pin_lowers_what_depends_on_it_and_nothing_else(mirror):
    mirror.add_wheel("b", "1", ["c"])
    mirror.add_wheel("b", "2", ["c>=2"])
    mirror.add_wheel("c", "1")
    mirror.add_wheel("c", "2")
    assert upgrade(mirror, "a>=3, b") == ["a 3", "b 2", "c 2"]
    assert upgrade(mirror, "a, b, c==1") == ["a 3", "b 1", "c 1"]


def test_an_image_does_not_take_the_lower_versions_of_its_twin(mirror):
    upgrade(mirror, "a", "a>=3")
    assert upgrade(mirror, "a", "a") == ["a 3"]
