"""Choosing Python packages, from a loopback index of stand-ins."""

import random

import pytest

from builder import paths
from builder.catalog.load import tools
from builder.errors import InputError
from builder.fetch.sources import Sources
from builder.lock.locker import Locker
from builder.lock.lockfile import LockFile
from builder.lock.model import Group
from builder.matrix.spec import Mirrors
from builder.progress import Progress
from tests.support.mirror import LATE, Mirror
from tests.support.specs import spec_of


@pytest.fixture
def mirror(server):
    return Mirror(server).stock()


def lock(mirror, keys="", shipped=None, upgrade=False):
    sources = Sources(paths.cache_dir(), Mirrors(mirror.pypi, mirror.conda), Progress())
    return Locker(sources, {}, shipped or {}, upgrade=upgrade).lock(spec_of(f"{{tensorflow: 1.15.4, {keys}}}"))


def chosen(image, group=Group.PACKAGES):
    return [f"{artifact.name} {artifact.version}" for artifact in image.files(group)]


def refusal(mirror, keys):
    with pytest.raises(InputError) as caught:
        lock(mirror, keys)
    return str(caught.value)


def test_files_are_grouped_as_layers(mirror):
    mirror.add_wheel("pandas", "1.0", ["numpy", "pytz"])
    mirror.add_wheel("pytz", "2019.1")
    image = lock(mirror, "pip: [pandas]")
    assert {group: chosen(image, group) for group in image.groups} == {
        "installer": ["micromamba 2.9.0"],
        "unpacker": ["lbzip2 2.5"],
        "cuda": ["cudatoolkit 10.0.130", "cudnn 7.6.5.32"],
        "python": ["ca-certificates 1.0", "libgomp 1.0", "python 3.7.12", "tini 1.0", "zlib 1.0"],
        "pip": ["pip 24.0"],
        "desktop": [f"{name} 1.0" for name in tools().desktop],
        "tensorflow": ["tensorflow-gpu 1.15.4"],
        "dependencies": ["h5py 2.10.0", "numpy 1.18.5", "protobuf 3.10.0", "setuptools 41.0", "wheel 0.33"],
        "packages": ["pandas 1.0", "pytz 2019.1"],
    }
    assert image.files(Group.CUDA)[1].file == "cudnn-7.6.5.32-h0_0.tar.bz2"
    assert image.ranges == ("numpy<1.19,>=1.16", "protobuf>=3.6")


@pytest.mark.parametrize(("asked", "version"), [("a", "2"), ("a>2", "3"), ("a<2", "1"), ("a==4", "4")])
def test_the_date_is_passed_only_where_nothing_older_fits_and_then_by_least(mirror, asked, version):
    for number, date in (("1", "2018-01-01"), ("2", "2020-10-01"), ("3", "2022-01-01"), ("4", "2023-01-01")):
        mirror.add_wheel("a", number, date=date)
    assert chosen(lock(mirror, f"pip: [{asked}]")) == [f"a {version}"]


def test_packages_are_chosen_for_the_images_python(mirror):
    mirror.add_wheel("a", "1", ['b; python_version == "3.7"', 'c; python_version > "3.7"'], python=">=3.6.*")
    mirror.add_wheel("a", "2", python=">=3.8")
    mirror.add_wheel("a", "3", tag="cp311-cp311-manylinux2014_x86_64")
    mirror.add_wheel("a", "4", tag="cp37-cp37m-win_amd64")
    mirror.add_wheel("b", "1", tag="cp37-cp37m-manylinux_2_17_x86_64")
    assert chosen(lock(mirror, "pip: [a]")) == ["a 1", "b 1"]


def test_loose_versions_in_old_metadata_do_not_rule_a_package_out(mirror):
    mirror.add_wheel("pandas", "0.6")
    mirror.add_wheel("pandas", "0.24", ["pytz (>=2011k)", "b (>=1.*,<2); python_version > '2'"], python=">=2.7,!=3.0*")
    for name, version in (("pytz", "2019.1"), ("b", "1"), ("b", "2")):
        mirror.add_wheel(name, version)
    assert chosen(lock(mirror, "pip: [pandas]")) == ["b 1", "pandas 0.24", "pytz 2019.1"]


def test_yanked_and_pre_releases_are_taken_only_when_pinned(mirror):
    mirror.add_wheel("a", "1")
    mirror.add_wheel("a", "2", yanked=True)
    mirror.add_wheel("a", "3rc1")
    assert [chosen(lock(mirror, f"pip: [{each}]")) for each in ("a", "a==2", "a==3rc1")] == [
        ["a 1"],
        ["a 2"],
        ["a 3rc1"],
    ]


def test_it_backtracks_to_what_tensorflow_allows_and_follows_extras(mirror):
    mirror.add_wheel("numpy", "1.19.5")
    mirror.add_wheel("a", "1", ['b; extra == "plot"', 'c; extra == "other"'])
    mirror.add_wheel("a", "2", ["numpy>=1.19"])
    mirror.add_wheel("b", "1")
    assert chosen(lock(mirror, "pip: ['a[plot]']")) == ["a 1", "b 1"]


def test_a_package_that_wants_tensorflow_gets_the_images_own(mirror):
    mirror.add_wheel("a", "1", ["tensorflow>=1.14"])
    mirror.add_wheel("a", "2", ["tensorflow>=2"])
    assert chosen(lock(mirror, "pip: [a]")) == ["a 1"]


def test_a_wheel_is_preferred_and_a_compiled_source_package_comes_last(mirror):
    mirror.add_wheel("a", "1")
    mirror.add_source("a", "2")
    mirror.add_source("pure", "1")
    mirror.add_wheel("pure", "2", date=LATE)
    mirror.add_source("compiled", "1")
    mirror.add_wheel("compiled", "2", date=LATE, tag="cp37-cp37m-manylinux1_x86_64")
    assert chosen(lock(mirror, "pip: [a, pure, compiled]")) == ["a 1", "compiled 2", "pure 1"]


def test_what_builds_a_source_package_is_locked_but_not_installed(mirror):
    mirror.add_source("a", "1", {"pyproject.toml": '[build-system]\nrequires = ["setuptools", "flit_core"]'})
    mirror.add_wheel("flit-core", "3")
    image = lock(mirror, "pip: [a]")
    assert (chosen(image), chosen(image, Group.BUILD_TOOLS)) == (["a 1"], ["flit-core 3"])


def test_a_setup_py_is_never_run(mirror, tmp_path):
    script = f"open({str(tmp_path / 'ran')!r}, 'w')\nsetup(install_requires=compute())"
    mirror.add_source("a", "1", {"setup.py": script})
    assert "only running its setup.py would tell" in refusal(mirror, "pip: [a]")
    assert not (tmp_path / "ran").exists()


def test_a_conflict_names_both_sides_and_an_override_settles_it(mirror):
    mirror.add_wheel("numpy", "1.21.0")
    mirror.add_wheel("a", "1", ["numpy>=1.21"])
    message = refusal(mirror, "pip: [a]")
    assert "a 1 needs numpy>=1.21" in message
    assert "tensorflow-gpu 1.15.4 needs numpy<1.19,>=1.16" in message
    assert "numpy 1.21.0" in chosen(lock(mirror, "pip: [a], override: [numpy==1.21.0]"), Group.DEPENDENCIES)


def test_an_unknown_package_is_named(mirror):
    assert "no package named pandsa" in refusal(mirror, "pip: [pandsa]")


def test_an_images_own_index_is_searched_too(mirror, server):
    own = Mirror(server, "/own")
    own.add_wheel("torch", "1.12.1+cu102")
    server.faults["/own/simple/numpy/"] = [403]
    assert chosen(lock(mirror, f"pip: [torch], indexes: ['{own.pypi}']")) == ["torch 1.12.1+cu102"]


@pytest.mark.parametrize("hashes", [True, False])
def test_without_upload_times_broken_pairs_still_hold(server, hashes):
    mirror = Mirror(server, dates=False, hashes=hashes).stock()
    mirror.add_wheel("protobuf", "3.20.3")
    mirror.add_wheel("protobuf", "4.21.0")
    image = lock(mirror)
    assert "protobuf 3.20.3" in chosen(image, Group.DEPENDENCIES)
    assert all(len(artifact.sha256) == 64 for artifact in image.artifacts)


def test_without_upload_times_the_shipped_versions_are_preferred(server):
    mirror = Mirror(server, dates=False).stock()
    for version in ("3.14.0", "3.20.3"):
        mirror.add_wheel("protobuf", version)
    image = lock(mirror, shipped=LockFile(paths.BUILT_IN_LOCK).read(), upgrade=True)
    assert "protobuf 3.14.0" in chosen(image, Group.DEPENDENCIES)


@pytest.mark.parametrize("ranges", [True, False])
def test_a_large_wheel_is_read_in_part_where_the_server_allows(mirror, server, ranges):
    server.ranges = ranges
    mirror.add_wheel("large", "1", ["b"], padding=random.Random(0).randbytes(3_000_000))
    mirror.add_wheel("b", "1")
    assert chosen(lock(mirror, "pip: [large]")) == ["b 1", "large 1"]
    assert (server.bytes_sent < 1_000_000) == ranges
