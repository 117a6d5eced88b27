"""The tester's decisions, with a stand-in for the engine that answers as an image on a host with no GPU does."""

import json
from pathlib import Path
from unittest.mock import MagicMock, Mock

import pytest

from builder.engine.model import Finished, GpuRequest
from builder.errors import TfmatrixError
from builder.gpu.devices import Devices, Gpu
from builder.gpu.targets import GpuAccess, GpuTarget
from builder.publish.rules import require_passed
from builder.smoke import tester
from builder.smoke.records import Record
from builder.smoke.results import MARK
from tests.support.specs import spec_of

GPU_IMAGE, CPU_IMAGE = spec_of("{tensorflow: 1.15}"), spec_of("{tensorflow: 1.15, cuda: none}")


def report_on(spec, tiers, **options):
    lines = [{"plan": [{"name": tier, "tier": tier} for tier in ("cpu", *tiers)]}]
    lines.append({"name": "cpu", "tier": "cpu", "status": "passed", "detail": ""})
    runner = Mock(run=lambda container, limit: Finished(0, "\n".join(MARK + json.dumps(each) for each in lines), ""))
    smoke = tester.SmokeTester(runner, GpuAccess(runner, []), Mock(), tester.SmokeOptions(**options))
    return smoke.test(spec, "image", Path("log"))


@pytest.mark.parametrize(("spec", "status"), [(GPU_IMAGE, "failed"), (CPU_IMAGE, "not-run")])
def test_a_cpu_image_is_exempt_from_a_required_gpu_and_exempts_no_other(spec, status):
    assert report_on(spec, ["gpu"], require_gpu=True, exempt_cpu_images=True).checks[-1].status == status


def test_a_simulated_driver_that_does_not_compile_keeps_the_image_from_being_published(monkeypatch):
    monkeypatch.setattr(tester, "simulated_driver", Mock(side_effect=TfmatrixError("gcc crashed")))
    with pytest.raises(TfmatrixError, match="gcc crashed"):
        require_passed(GPU_IMAGE, [Record(Mock(), report_on(GPU_IMAGE, ["simulated"]))], on_gpu=False)


def test_a_busy_gpu_fails_nothing_while_another_can_be_tested():
    def run(container, limit):
        if container.entrypoint:
            is_full = container.all_variables["CUDA_VISIBLE_DEVICES"] == "1"
            return Finished(0, "its memory is full" if is_full else "", "")
        check = {"name": "fft", "tier": "gpu", "status": "passed", "detail": ""}
        lines = [{"plan": [check]}, check] if container.gpus else [{"plan": [check]}]
        return Finished(0, "\n".join(MARK + json.dumps(each) for each in lines), "")

    targets = [GpuTarget(Gpu(n, "T4", "7.5"), GpuRequest(None).adding(CUDA_VISIBLE_DEVICES=str(n))) for n in (0, 1)]
    access = MagicMock(targets=lambda *_: (Devices(), targets))
    smoke = tester.SmokeTester(Mock(run=run), access, Mock(), tester.SmokeOptions(require_gpu=True))
    checks = smoke.test(GPU_IMAGE, "image", Path("log")).checks
    assert [(each.gpu, each.status) for each in checks if each.tier == "gpu"] == [(0, "passed"), (1, "not-run")]
