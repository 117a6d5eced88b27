"""Verdicts that follow from the modules of the wheels and from the code of cuDNN."""

import runpy

import pytest

from builder import paths
from builder.catalog.advice import advise, alternatives
from builder.catalog.card_names import identify
from builder.catalog.fit import OwnBuild, fit
from builder.catalog.load import capabilities, cudnn_code, ptx_drivers, releases, toolkits
from builder.catalog.model import GpuCode
from builder.catalog.nvidia import nvidia_stack
from builder.catalog.release_names import find_release
from builder.catalog.verdicts import judge
from builder.matrix.load import load_matrix
from builder.recipe.manifest import gpu_advice

can_load = runpy.run_path(paths.RUNTIME / "tfmatrix_image/gpu_code.py")["can_load"]

IMAGES = [spec for spec in load_matrix(paths.BUILT_IN_MATRIX).images if spec.stack.cuda and not spec.stack.prebuilt]
EVERY_PATCH = [patch for patches in releases().values() for patch in patches]


def judged(tensorflow, capability, driver=None, cuda=None):
    return judge(find_release(tensorflow), capability, driver, toolkits().get(cuda))


@pytest.mark.parametrize("spec", IMAGES, ids=lambda spec: spec.tag)
def test_the_verdict_agrees_with_the_images_own_reading_of_the_code(spec):
    release, toolkit = spec.stack.runs_on, spec.stack.toolkit
    machine_code = [[("machine-code", target) for target in module.machine_code] for module in release.kernel_modules]
    ptx = [[("ptx", target) for target in module.ptx] for module in release.kernel_modules]
    assert release.kernel_modules
    for capability in capabilities():
        verdict = judge(release, capability, toolkit=toolkit, cudnn=spec.stack.cudnn).verdict
        loads = all(can_load(one + other, capability) for one, other in zip(machine_code, ptx, strict=True))
        # simulated-code reads the wheel alone. The one other obstacle is a cuDNN with no code for the GPU.
        lowest, beyond = {"8.9": (5, 10), "9.24": (7.5, 99)}.get(spec.stack.cudnn, (0, 99))
        cudnn_runs = lowest <= float(capability) < beyond
        assert (verdict != "unsupported") == (loads and cudnn_runs), capability
        if verdict.works:
            assert (verdict == "native") in {can_load(each, capability) for each in machine_code}, capability


def test_each_patch_has_modules_that_bear_out_its_machine_code_and_a_driver_for_their_ptx():
    for release in EVERY_PATCH:
        targets = {target for module in release.kernel_modules for target in module.machine_code}
        assert {f"sm_{each.replace('.', '')}" for each in release.machine_code} <= targets, release.version
        assert {module.ptx_version for module in release.kernel_modules} <= ptx_drivers().keys()
    assert {module.machine_code for module in find_release("1.12.3").kernel_modules} == {("sm_37",)}


def test_each_cudnn_that_can_be_had_was_read():
    reachable = [toolkit for toolkit in toolkits().values() if not toolkit.unbuilt]
    assert cudnn_code().keys() == {(toolkit.version, cudnn) for toolkit in reachable for cudnn in toolkit.cudnn}


@pytest.mark.parametrize(
    ("versions", "too_old", "floor", "newest_that_fits"),
    [
        ("2.17 2.18", "535.183.01", "545", "2.16"),
        ("2.19 2.20 2.21 2.22", "535.183.01", "555", "2.16"),
        ("2.19 2.20 2.21 2.22", "550.127.05", "555", "2.18"),
    ],
)
def test_an_h100_needs_a_driver_that_compiles_the_generated_kernels(versions, too_old, floor, newest_that_fits):
    for version in versions.split():
        advice = advise(find_release(version), identify("H100"), too_old)
        assert advice.verdict == "unsupported"
        assert f"needs driver {floor} or later" in advice.reason
        assert [each.tensorflow for each in advice.alternatives if each.kind == "release"] == [newest_that_fits]
        assert judged(version, "9.0", floor).verdict == "native"
        assert judged(version, "8.9", too_old).verdict == "native"


@pytest.mark.parametrize("version", ["2.16", "2.17", "2.18", "2.19", "2.20"])
@pytest.mark.parametrize("capability", ["10.0", "12.0"])
def test_ptx_for_sm_90a_keeps_a_release_off_blackwell_on_any_cuda(version, capability):
    for cuda in (None, "12.9"):
        judgement = judged(version, capability, cuda=cuda)
        assert judgement.verdict == "unsupported"
        assert "sm_90a" in judgement.reason


@pytest.mark.parametrize(("version", "capability"), [("2.14", "3.7"), ("2.13", "3.5"), ("2.8", "3.7")])
def test_cuda_11_8_is_not_for_kepler_but_11_2_is(version, capability):
    judgement = judged(version, capability, cuda="11.8")
    assert judgement.verdict == "unsupported"
    assert "cuDNN 8.9" in judgement.reason
    first = alternatives(find_release(version), capability, toolkit=toolkits()["11.8"])[0]
    assert (first.tag, first.verdict) == ("2.8-cu11.2" if version == "2.8" else "2.11-cu11.2", "native")


def test_cudnn_8_does_not_run_on_a_later_generation_but_7_and_9_are_not_ruled_out():
    assert judged("2.15", "12.0").verdict == "unsupported"
    assert "cuDNN 8.9" in judged("2.15", "12.0").reason
    assert judged("1.15", "8.6").verdict == judged("2.21", "12.0").verdict == "unreliable"


@pytest.mark.parametrize(
    ("version", "known"), [("2.21", "others report that it trains"), ("2.22", "no run on a Blackwell card is known")]
)
def test_blackwell_gets_cuda_12_9_and_is_told_what_is_known(version, known):
    advice = advise(find_release(version), identify("RTX 5090"), "580.65.06")
    assert (advice.verdict, advice.tag) == ("jit", f"{version}-cu12.9")
    assert known in advice.reason
    assert advise(find_release(version), identify("H100")).tag == f"{version}-cu12.5"


@pytest.mark.parametrize(
    ("gpu", "version", "driver", "tag", "words"),
    [
        ("RTX 5090", "2.22", "570.86.16", "2.22-cu12.9", "with driver 575.51.03 or later"),
        ("RTX 5090", "2.18", "570.86.16", "2.22-cu12.9", "with driver 575.51.03 or later"),
        ("RTX 5090", "1.15", "570.86.16", "2.22-cu12.9", "with driver 575.51.03 or later"),
        ("H100", "2.22", "550.127.05", "2.22-cu12.5", "with driver 555 or later"),
        ("K80", "2.14", "535.183.01", "2.11-cu11.2", "with driver 450.80.02 to 470"),
    ],
)
def test_where_the_driver_stands_in_the_way_one_that_suits_is_named(gpu, version, driver, tag, words):
    advice = advise(find_release(version), identify(gpu), driver)
    (offer,) = (each for each in advice.alternatives if each.kind == "driver")
    assert offer.tag == tag
    assert words in offer.text


def test_every_other_image_names_the_one_for_blackwell():
    for spec in IMAGES:
        advice = gpu_advice(spec.stack)["12.0"]
        assert (advice["verdict"] == "jit") == (spec.stack.cuda == "12.9"), spec.tag
        assert advice["verdict"] == "jit" or "2.22-cu12.9 (jit)" in advice["text"], spec.tag
    (offer,) = (each for each in alternatives(find_release("2.18"), "12.0") if each.kind == "release")
    assert "the project has run it on no such card" in offer.text


def test_a_wheel_that_is_not_the_stock_one_is_not_judged_by_the_stock_modules():
    own = fit("2.20", cuda="12.9", own=OwnBuild("tensorflow", "2.20.0", "3.12"))
    assert own.release.modules == nvidia_stack().release.modules == ()
    for stack in (own, fit("2.20", cuda="12.9")):
        built = stack.with_code(GpuCode(("9.0", "12.0"), ("12.0",)))
        assert judge(built.release, "12.0", toolkit=built.toolkit).verdict == "native"
        assert judge(built.release, "9.0", "535.183.01", built.toolkit).verdict == "native"


def test_an_own_wheel_is_judged_by_the_cudnn_of_its_own_image():
    stack = fit("2.4", cuda="10.2", cudnn="7.6", own=OwnBuild("tensorflow", "2.4.4", "3.8"))
    built = stack.with_code(GpuCode(("3.0",), ("3.0",)))
    assert judge(built.release, "3.0", toolkit=built.toolkit).verdict == "native"
