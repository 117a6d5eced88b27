"""Every package and version that `explain` and `run --fix` suggest can be installed in the image that it is for."""

import json

import pytest

from builder import paths
from builder.catalog import symbols
from builder.catalog.load import read_data, releases
from builder.catalog.packages import name_of
from builder.catalog.release_names import find_release
from builder.diagnose.error_rules import rules
from builder.diagnose.explain import explain
from builder.diagnose.log import Setup
from builder.diagnose.remedies import Remedy, fitted
from builder.diagnose.versions import versions_for
from builder.fetch.sources import Sources
from builder.lock.locker import Locker
from builder.lock.lockfile import LockFile
from builder.matrix.spec import Mirrors
from builder.progress import Progress
from maintenance.installable import suggested
from tests.support.specs import spec_of

IMAGES = [("1.4", "2.7"), ("1.15", "3.6"), ("2.4", "3.8"), ("2.8", "3.10"), ("2.15", "3.11"), ("2.22", "3.12")]
OF_RULES = [
    Remedy(tuple(case.get("pip", ())), (), case.get("tensorflow"), case.get("python"))
    for rule in rules()
    for case in rule["cases"]
]


def setup_of(series, python):
    return Setup(release=find_release(series), python=python)


def of_tables(installed):
    """What is suggested for a name that went away after some series of a library, or came with it."""
    for root in symbols.TABLES:
        every = symbols.table(root).series
        for index in range(1, len(every), 5):
            yield from (versions_for(root, [run], every[-1], installed) for run in (every[:index], every[index:]))


def image_after(remedy, series, python):
    return remedy.tensorflow or series, remedy.python or python, remedy.pip


def suggestions():
    """Each image that following a suggestion leads to."""
    found = (
        image_after(fit, *image)
        for image in IMAGES
        for remedy in (*OF_RULES, *of_tables(image[0]))
        if (fit := fitted(remedy, setup_of(*image)))
    )
    return sorted(set(found))


@pytest.fixture(scope="module")
def lock():
    sources, shipped = Sources(paths.cache_dir(), Mirrors(), Progress()), LockFile(paths.BUILT_IN_LOCK).read()
    locker = Locker(sources, {}, shipped)

    def locked(series, python, pip):
        entry = {"tensorflow": series, "python": python, "cuda": "none", "pip": pip}
        return {each.name: each for each in locker.lock(spec_of(json.dumps(entry))).artifacts}

    return locked


@pytest.mark.slow
@pytest.mark.network
@pytest.mark.parametrize(("series", "python", "pip"), [each for each in suggestions() if each[2]], ids=str)
def test_each_suggested_package_locks(lock, series, python, pip):
    assert set(map(name_of, pip)) <= lock(series, python, pip).keys()


def test_each_suggested_tensorflow_has_a_wheel_for_its_python():
    for series, python, _ in suggestions():
        assert any(python in patch.pythons for patch in releases()[series])


@pytest.mark.network
@pytest.mark.parametrize(
    ("module", "image", "package", "version"),
    [
        ("pkg_resources", ("2.22", "3.12"), "setuptools", "80."),
        ("tf_keras", ("2.17", "3.12"), "tf-keras", "2.17."),
        pytest.param("tf_keras", ("2.14", "3.10"), "tf-keras", "2.14.", marks=pytest.mark.slow),
        pytest.param("tf_keras", ("2.22", "3.12"), "tf-keras", "2.22.", marks=pytest.mark.slow),
        pytest.param("tensorflow_text", ("2.8", "3.10"), "tensorflow-text", "2.8.", marks=pytest.mark.slow),
        pytest.param("tensorflow_addons", ("2.18", "3.12"), "tensorflow-addons", "0.2", marks=pytest.mark.slow),
    ],
)
def test_a_missing_module_is_answered_with_a_release_that_has_it(lock, module, image, package, version):
    (found,) = explain(f"ModuleNotFoundError: No module named '{module}'", setup_of(*image))
    assert lock(*image_after(found, *image))[package].version.startswith(version)


def test_a_package_with_no_release_for_this_tensorflow_is_not_suggested():
    (found,) = explain("ModuleNotFoundError: No module named 'tf_keras'", setup_of("2.8", "3.10"))
    assert found.pip == () and "no release for TensorFlow 2.8" in found.cause


@pytest.mark.parametrize(
    ("error", "image", "after"),
    [
        ("module 'scipy.misc' has no attribute 'imread'", ("2.8", "3.10"), ("2.8", "3.7", ("scipy==1.1.0", "pillow"))),
        ("module 'numpy' has no attribute 'bool'", ("2.22", "3.12"), ("2.15", "3.10", ("numpy<1.24",))),
        ("name 'xrange' is not defined", ("1.12", "3.6"), ("1.12", "2.7", ())),
        ("cannot import name 'builder' from 'google.protobuf.internal'", ("2.10", "3.10"), ("2.10", "3.10", ())),
    ],
    ids=["another Python", "an older TensorFlow", "as it is", "never a later TensorFlow"],
)
def test_a_fix_brings_the_smallest_change_that_lets_it_be_installed(error, image, after):
    (found,) = explain(f"Error: {error}", setup_of(*image))
    assert image_after(found, *image) == after


def test_the_table_has_every_suggested_package():
    assert list(read_data("installable")) == suggested()


def test_a_lowest_version_below_tensorflows_own_is_not_refused():
    assert spec_of('{tensorflow: "2.22", cuda: none, pip: ["numpy>=1.23"]}').pip == ("numpy>=1.23",)
