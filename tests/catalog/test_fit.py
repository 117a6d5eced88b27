import pytest

from builder.catalog.fit import fit
from builder.catalog.load import releases, toolkits
from builder.catalog.model import Stack
from builder.catalog.versions import nearest


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        (("1.15",), ("tensorflow-gpu", "1.15.5", "10.0", "7.6", "3.7")),
        (("1.15", None, None, "2.7"), ("tensorflow-gpu", "1.15.0", "10.0", "7.6", "2.7")),
        (("1.15", "none", None, "3.5"), ("tensorflow", "1.15.4", None, None, "3.5")),
        (("1.15.0", "none"), ("tensorflow-cpu", "1.15.0", None, None, "3.7")),
        (("2.0", "10", "7"), ("tensorflow-gpu", "2.0.4", "10.0", "7.6", "3.7")),
        (("2.3", "10.1.243", "7.6.5", "3.8"), ("tensorflow", "2.3.4", "10.1", "7.6", "3.8")),
        (("2.1", "none"), ("tensorflow-cpu", "2.1.4", None, None, "3.7")),
        (("0.12",), ("tensorflow-gpu", "0.12.1", "8.0", "5.1", "3.6")),
        (("1.4",), ("tensorflow-gpu", "1.4.1", "8.0", "6.0", "3.6")),
        (("1.7",), ("tensorflow-gpu", "1.7.1", "9.0", "7.0", "3.6")),
        (("1.12",), ("tensorflow-gpu", "1.12.0", "9.0", "7.6", "3.6")),
        (("2.4",), ("tensorflow", "2.4.4", "11.0", "8.0", "3.8")),
        (("2.5",), ("tensorflow", "2.5.3", "11.2", "8.1", "3.8")),
        (("2.11", "11.8", None, "3.7"), ("tensorflow", "2.11.0", "11.8", "8.9", "3.7")),
        (("2.21",), ("tensorflow", "2.21.0", "12.5", "9.24", "3.12")),
        (("2.22", None, None, "3.14"), ("tensorflow", "2.22.1", "12.5", "9.10", "3.14")),
    ],
)
def test_what_is_left_out_is_filled_in(asked, found):
    stack = fit(*asked)
    assert (stack.package, stack.release.version, stack.cuda, stack.cudnn, stack.python) == found


@pytest.mark.parametrize(
    ("asked", "reason", "fix"),
    [
        (("1.15", "10.2"), "it loads libcudart.so.10.0", 'cuda: "10.0"'),
        (("2.1", "10.0"), "it loads libcudart.so.10.1", 'cuda: "10.1"'),
        (("2.4", "11.2"), "it loads libcusolver.so.10", 'cuda: "11.0"'),
        (("2.8", "11.6"), "supplies 11.2 or 11.8", 'cuda: "11.8"'),
        (("2.12", "11.2"), "built with CUDA 11.8 and cuDNN 8.6", 'cuda: "11.8"'),
        (("1.6", None, "7.6"), "it needs 7.0 and refuses a later one", 'cudnn: "7.0"'),
        (("2.22", None, "9.3"), "it needs 9.10 or later", 'cudnn: "9.10"'),
        (("1.15", None, "7.4"), "cuDNN 7.4 is not available", 'cudnn: "7.6"'),
        (("2.3", None, "7.4"), "it needs 7.6 or later", 'cudnn: "7.6"'),
        (("1.15", None, "8.0"), "it loads libcudnn.so.7", 'cudnn: "7.6"'),
        (("1.15", None, None, "3.8"), "2.7, 3.5, 3.6 or 3.7", 'python: "3.7", or tensorflow: "2.2"'),
        (("1.15.5", None, None, "2.7"), "3.6 or 3.7", 'tensorflow: "1.15.0"'),
        (("1.15", None, None, "3.7.4"), "by its series", 'python: "3.7"'),
        (("1.15.1",), "no Linux wheel", 'tensorflow: "1.15.2"'),
        (("1.16",), "not among the releases", 'tensorflow: "1.15"'),
    ],
)
def test_a_misfit_names_the_reason_and_the_nearest(asked, reason, fix):
    (misfit,) = fit(*asked)
    assert reason in misfit.reason
    assert fix in misfit.fix


def test_all_misfits_are_given_together():
    assert {misfit.key for misfit in fit("1.15", "11.0", "8.0", "3.10")} == {"cuda", "cudnn", "python"}


def test_every_release_fits_with_each_of_its_pythons():
    for patches in releases().values():
        assert patches[0].python in patches[0].pythons
        for release in patches:
            for python in release.pythons:
                stack = fit(release.version, python=python)
                assert isinstance(stack, Stack)
                assert stack.toolkit is toolkits()[release.cuda]
                supplied = {soname.partition(".")[0].removeprefix("lib") for soname in stack.sonames}
                assert set(release.libraries) - {"cuda"} <= supplied


def test_versions_are_near_as_numbers():
    assert nearest("1.10", ["1.1", "1.9", "1.13"]) == "1.9"
