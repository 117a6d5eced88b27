import pytest

from builder.catalog.fit import fit
from builder.catalog.gpus import why_not


@pytest.mark.parametrize("capability", ["3.5", "3.7", "5.2", "6.1", "7.0", "7.5"])
def test_cuda_10_is_for_kepler_to_turing(capability):
    assert why_not(fit("1.15"), capability, "12.4") is None


@pytest.mark.parametrize(
    ("tensorflow", "capability", "driver", "reason"),
    [
        ("1.15", "8.6", "12.4", "older than compute capability 8.6"),
        ("2.3", "12.0", "13.0", "older than compute capability 12.0"),
        ("1.15", "3.0", "11.4", "no machine code"),
        ("2.3", "5.0", "12.4", "no machine code"),
        ("2.3", "6.1", "10.0", "driver 418.39"),
    ],
)
def test_other_gpus_get_a_reason(tensorflow, capability, driver, reason):
    assert reason in why_not(fit(tensorflow), capability, driver)
