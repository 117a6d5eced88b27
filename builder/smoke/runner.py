"""Runs an image's self-test: once with no GPU, and once more on a GPU if the host has one that the image is for."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from docker import DockerClient

from builder.catalog.gpus import why_not
from builder.catalog.model import Stack
from builder.containers import Finished, run_container
from builder.gpu.probe import probe
from builder.matrix.spec import ImageSpec
from builder.smoke.results import Check, Report, Status, not_run, planned, read_checks

SECONDS = 600
_WITHOUT_GPU = ("cpu", "libraries")
# A user whom the image has never heard of: what works for that one works for root.
_USER = "54321:54321"


@dataclass(frozen=True)
class SmokeTester:
    """`ways` are the container options to try for a GPU. With `require_gpu`, GPU checks that cannot run fail."""

    client: DockerClient
    ways: Sequence[Mapping[str, Any]]
    require_gpu: bool = False

    def test(self, spec: ImageSpec, image: str, log: Path) -> Report:
        """Test `image` against what `spec` says it should be, and add the output to `log`."""
        # With no devices, an engine whose default runtime is NVIDIA's mounts no driver and checks no driver version.
        no_gpu = {"user": _USER, "environment": {"NVIDIA_VISIBLE_DEVICES": "void"}}
        finished = self._self_test(spec.stack, image, _WITHOUT_GPU, no_gpu, log)
        checks = read_checks(finished, _WITHOUT_GPU)
        if gpu_checks := planned(finished, ["gpu"]):
            result = self._on_gpu(spec.stack, image, log)
            if isinstance(result, str):
                result = not_run(gpu_checks, result)
                if self.require_gpu:
                    result = [replace(each, status=Status.FAILED, detail=f"not run: {each.detail}") for each in result]
            checks += result
        return Report(spec.reference, tuple(checks))

    def _on_gpu(self, stack: Stack, image: str, log: Path) -> list[Check] | str:
        """The GPU checks, or why they cannot run."""
        if not stack.toolkit:
            return "this is a CPU image"
        found = probe(self.client, image, self.ways)
        reasons = {gpu: why_not(stack, gpu.capability, found.cuda) for gpu in found.gpus}
        gpu = next((gpu for gpu, reason in reasons.items() if not reason), None)
        if not gpu:
            return found.problem or "; ".join(dict.fromkeys(f"{gpu.name}: {why}" for gpu, why in reasons.items()))
        # Several images may be tested at once, and TensorFlow would take all of the GPU's memory.
        environment = {"CUDA_VISIBLE_DEVICES": str(gpu.index), "TF_FORCE_GPU_ALLOW_GROWTH": "true"}
        finished = self._self_test(stack, image, ["gpu"], {**found.options, "environment": environment}, log)
        return [replace(check, detail=f"{gpu.name}: {check.detail}") for check in read_checks(finished, ["gpu"])]

    def _self_test(
        self, stack: Stack, image: str, tiers: Sequence[str], options: Mapping[str, Any], log: Path
    ) -> Finished:
        expected = {"tensorflow": stack.release.version, "python": stack.python, "cuda": stack.cuda}
        expected["cudnn"] = stack.cudnn
        command = ["tfmatrix-selftest", "--json", "--expect", json.dumps(expected), *tiers]
        finished = run_container(self.client, image, command, SECONDS, options)
        with log.open("a", encoding="utf-8") as file:
            file.write(f"\n$ tfmatrix-selftest {' '.join(tiers)}\n{finished.stderr}{finished.stdout}")
        return finished
