from dataclasses import replace

import pytest
from packaging.requirements import Requirement

from builder.catalog.load import releases
from builder.catalog.packages import broken_by


def release(version):
    return replace(releases()["1.15"][0], version=version)


@pytest.mark.parametrize(
    ("tensorflow", "requirement", "keep"),
    [
        ("1.15.5", "protobuf==4.21.0", "protobuf<4"),
        ("1.15.5", "NumPy>=1.20", "numpy<1.20"),
        ("1.15.5", "numpy==2.*", "numpy<1.20"),
        ("1.14.0", "numpy~=1.18.0", "numpy<1.17"),
        ("2.6.5", "numpy==1.24.0", "numpy<1.24"),
        ("2.15.1", "numpy==2.0.0", "numpy<2"),
        ("2.3.4", "h5py>=3", "h5py<3"),
        ("1.14.0", "gast==0.3.3", "gast<0.3"),
        ("2.6.0", "keras==2.7.0", "keras<2.7"),
    ],
)
def test_a_broken_pair_is_known_and_the_tightest_limit_is_named(tensorflow, requirement, keep):
    assert broken_by(Requirement(requirement), release(tensorflow)).keep == keep


@pytest.mark.parametrize(
    ("tensorflow", "requirement"),
    [("1.15.5", "numpy"), ("1.15.5", "numpy>=1.10"), ("1.15.5", "numpy<3"), ("2.3.4", "gast==0.3.3")],
)
def test_a_requirement_that_leaves_room_is_not_broken(tensorflow, requirement):
    assert broken_by(Requirement(requirement), release(tensorflow)) is None
