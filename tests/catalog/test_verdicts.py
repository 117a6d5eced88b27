import pytest

from builder.catalog.advice import advise, alternatives
from builder.catalog.card_names import identify
from builder.catalog.fit import fit
from builder.catalog.load import architectures, releases
from builder.catalog.release_names import find_release
from builder.catalog.verdicts import Verdict, judge
from builder.errors import InputError
from builder.matrix.tags import parse_tag

CAPABILITIES = [capability for architecture in architectures() for capability in architecture.capabilities]
BEST = [patches[0] for patches in releases().values()]


def verdict(gpu, tensorflow, driver=None):
    return judge(find_release(tensorflow), identify(gpu).capability, driver).verdict


def instead(gpu, tensorflow, driver=None):
    found = alternatives(find_release(tensorflow), identify(gpu).capability, driver)
    return [(each.kind, each.tensorflow, each.tag) for each in found]


@pytest.mark.parametrize(
    ("gpu", "tensorflow", "expected"),
    [
        ("GT 755M", "1.4", "native"),
        ("GT 755M", "1.5", "unsupported"),
        ("GT 755M", "1.7", "unsupported"),
        ("GT 755M", "1.10", "unsupported"),
        ("940MX", "1.15", "jit"),
        ("940MX", "2.3", "unsupported"),
        ("940MX", "2.4", "native"),
        ("940MX", "2.17", "unsupported"),
        ("GTX 970", "1.14", "native"),
        ("GTX 1080 Ti", "1.2", "jit"),
        ("GTX 1080 Ti", "1.12", "native"),
        ("GTX 1080 Ti", "1.12.3", "jit"),
        ("GTX 1080 Ti", "1.15", "native"),
        ("V100", "1.4", "jit"),
        ("V100", "1.7", "native"),
        ("RTX 2070", "1.13", "native"),
        ("RTX 3090", "2.4", "native"),
        ("RTX 3090", "2.4.1", "native"),
        ("RTX 4090", "2.12", "native"),
        ("H100", "2.15", "jit"),
        ("H100", "2.16", "native"),
    ],
)
def test_verdicts(gpu, tensorflow, expected):
    assert verdict(gpu, tensorflow) == expected


@pytest.mark.parametrize(
    ("gpu", "versions"),
    [
        ("RTX 2080", "1.6 1.8 1.11 1.12"),
        ("RTX 3090", "1.13 1.15 2.2 2.3"),
        ("A100", "1.14 2.3"),
        ("L40", "2.9"),
        ("RTX 5080 Laptop", "2.21 2.22"),
    ],
)
def test_where_cuda_is_older_than_the_gpu_and_people_report_failures_it_is_unreliable(gpu, versions):
    assert {verdict(gpu, version) for version in versions.split()} == {"unreliable"}


@pytest.mark.parametrize(
    ("gpu", "tensorflow", "driver", "expected"),
    [
        ("T4", "2.3", "418.39", "native"),
        ("T4", "2.3", "410.104", "unsupported"),
        ("T4", "2.3", "418", "native"),
        ("T4", "2.12", "450.80.02", "native"),
        ("T4", "2.15", "470", "unsupported"),
        ("H100", "2.15", "525.60.13", "unsupported"),
        ("H100", "2.15", "535.54.03", "jit"),
        ("K80", "1.15", "470.256.02", "native"),
        ("K80", "1.15", "535", "unsupported"),
        ("GTX 1080", "1.15", "581.29", "native"),
        ("GTX 1080", "1.15", "590.48.01", "unsupported"),
    ],
)
def test_the_driver_has_a_floor_and_old_gpus_a_ceiling(gpu, tensorflow, driver, expected):
    assert verdict(gpu, tensorflow, driver) == expected


def test_fermi_never_ran_any_release_and_gets_the_cpu_image():
    assert {verdict("GT 705", release.version) for release in BEST} == {"unsupported"}
    assert instead("GT 705", "1.15") == [("cpu", "1.15", "1.15-cpu")]


def test_alternatives_are_the_nearest_that_work():
    assert instead("GT 755M", "1.15") == [
        ("release", "1.4", "1.4-cu8.0"),
        ("own-build", "1.15", None),
        ("cpu", "1.15", "1.15-cpu"),
    ]
    assert instead("RTX 3090", "2.3") == [
        ("kernels", "2.3", "2.3-cu12.2"),
        ("release", "2.4", "2.4-cu11.0"),
        ("cpu", "2.3", "2.3-cpu"),
    ]
    assert instead("T4", "2.3", "410.48")[:2] == [("driver", "2.3", "2.3-cu10.1"), ("release", "2.0", "2.0-cu10.0")]
    assert instead("GTX 1080 Ti", "1.12.3")[1] == ("release", "1.12.0", "1.12-cu9.0")
    assert instead("GTX 1080 Ti", "1.15") == []


def test_every_release_has_a_sentence_for_every_gpu_and_no_alternative_is_bad():
    assert len(BEST) == 40
    for release in BEST:
        for capability in [*CAPABILITIES, "1.3", "13.0"]:
            judgement = judge(release, capability)
            assert judgement.reason.endswith(".")
            assert ". " not in judgement.reason
            assert (judgement.source is not None) == (judgement.verdict == Verdict.UNRELIABLE)
            for other in alternatives(release, capability):
                if other.kind in ("release", "cuda"):
                    stack = fit(**parse_tag(other.tag))
                    assert judge(stack.release, capability, toolkit=stack.toolkit).verdict.works


@pytest.mark.parametrize(
    ("gpu", "tensorflow", "expected"),
    [
        ("RTX 3090", "2.8", ("native", "2.8-cu11.2")),
        ("RTX 4090", "2.5", ("native", "2.5-cu11.8")),
        ("H100", "2.11", ("jit", "2.11-cu11.8")),
        ("RTX 4090", "2.4", ("unreliable", "2.4-cu11.0")),
        ("RTX 5090", "2.8", ("unreliable", "2.8-cu11.2")),
    ],
)
def test_cuda_11_8_is_preferred_where_11_2_is_too_old(gpu, tensorflow, expected):
    advice = advise(find_release(tensorflow), identify(gpu))
    assert (advice.verdict, advice.tag) == expected


def test_an_image_on_11_2_names_its_twin_on_11_8():
    assert instead("RTX 4090", "2.8")[0] == ("cuda", "2.8", "2.8-cu11.8")


@pytest.mark.parametrize("version", ["1.16", "2", "latest"])
def test_an_unknown_release_is_refused(version):
    with pytest.raises(InputError, match="The nearest is"):
        find_release(version)
