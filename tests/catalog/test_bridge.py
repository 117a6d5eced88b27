"""What is advised, and warned of, where an old release can run on later kernels."""

import pytest

from builder.catalog.advice import advise, advise_bridged, for_devel
from builder.catalog.card_names import identify
from builder.catalog.devel import judge_stack
from builder.catalog.fit import fit
from builder.catalog.load import capabilities
from builder.catalog.release_names import find_release
from builder.errors import InputError
from builder.recipe.manifest import gpu_advice


@pytest.mark.parametrize(
    ("version", "gpu", "tag", "kernels", "verdict"),
    [
        ("1.15", "RTX 3090", "1.15-cu12.2", "2.15.1", "native"),
        ("0.12", "RTX 4090", "0.12-cu12.2", "2.15.1", "native"),
        ("1.15", "H100", "1.15-cu12.9", "2.21.0", "native"),
        ("1.4", "RTX 5090", "1.4-cu12.9", "2.21.0", "jit"),
        ("1.12", "RTX 2080", "1.12-cu12.2", "2.15.1", "native"),
    ],
)
def test_the_same_release_on_later_kernels_is_offered_first(version, gpu, tag, kernels, verdict):
    advice = advise(find_release(version), identify(gpu))
    first = advice.alternatives[0]
    assert (advice.kernels, first.tag, first.kernels, first.verdict) == (None, tag, kernels, verdict)
    assert f"`tfmatrix build {tag}-devel`" in for_devel(advice).alternatives[0].text


def test_none_is_offered_where_stock_is_native_or_no_kernels_work():
    assert advise(find_release("1.15"), identify("V100")).alternatives == []
    assert "kernels" not in {each.kind for each in advise(find_release("1.15"), identify("3.0")).alternatives}


def test_an_old_driver_is_named():
    first = advise(find_release("1.15"), identify("RTX 5090"), "570.86").alternatives[0]
    assert "Update the driver first: CUDA 12.9 needs driver 575" in first.text


@pytest.mark.parametrize(("cuda", "kernels"), [("12.2", "2.15"), ("12.9", "2.21")])
def test_the_verdict_is_that_of_the_kernels(cuda, kernels):
    for capability in capabilities():
        assert judge_stack(fit("1.4", cuda), capability).verdict == judge_stack(fit(kernels, cuda), capability).verdict


def test_named_kernels_are_judged():
    advice = advise_bridged(find_release("1.15"), "2.22", identify("RTX 4090"))
    assert (advice.verdict, advice.kernels) == ("native", "2.22.1")
    assert (advice.tag, advice.cpu_tag) == ("1.15-cu12.9-k2.22", "1.15-cpu-k2.22")
    advice = advise_bridged(find_release("1.15"), "2.21", identify("V100"))
    assert (advice.verdict, advice.alternatives[0].tag) == ("unsupported", "1.15-cu10.0")
    with pytest.raises(InputError, match=r"Use --kernels 2\.15, 2\.21 or 2\.22"):
        advise_bridged(find_release("1.15"), "2.8", identify("V100"))


@pytest.mark.parametrize(
    ("cuda", "capability", "tag"),
    [("10.0", "8.6", "1.15-cu12.2"), ("12.2", "12.0", "1.15-cu12.9 (jit)"), ("12.9", "7.0", "1.15-cu10.0")],
)
def test_an_images_warning_names_the_same_release_first(cuda, capability, tag):
    assert f"Use the tag {tag}" in gpu_advice(fit("1.15", cuda))[capability]["text"]
