"""Connects a repo's image to the GPUs that were chosen for it, and proves it on them at its first use."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from builder.catalog.model import Stack
from builder.diagnose.log import Setup
from builder.engine.interface import Runner
from builder.engine.model import GpuRequest
from builder.errors import HostError, InputError, bullets
from builder.fetch.sources import Sources
from builder.gpu import first_use
from builder.gpu.container_probe import GpuBusy, probe
from builder.gpu.devices import Devices, FailedCheck, Gpu
from builder.gpu.requests import jit_cache, offered_requests, only
from builder.gpu.simulation import cuda_mock, mock_environment
from builder.pipeline.test import explained
from builder.progress import Progress
from builder.repo.choose.options import GpuCheck, Options
from builder.repo.choose.placing.device import Placement, gpu_stack
from builder.repo.image.model import RepoImage
from builder.smoke.first_use import check_first_use
from builder.smoke.results import Status


def on_gpus(
    runner: Runner, image: RepoImage, placement: Placement, options: Options, progress: Progress
) -> tuple[RepoImage, list[FailedCheck]]:
    """Return the image with its way to the GPUs, and the failed checks that call for another choice."""
    if not placement.toolkit:
        return replace(image, says=f"{image.says} {placement.says}"), []
    requests = offered_requests(runner.info(), options.devices.names(placement.gpus))
    devices, request = probe(runner, image.image, requests)
    if not request:
        if options.require_gpu:
            raise HostError(f"A GPU was asked for, but {devices.problem}.", devices.fix)
        return replace(image, says=f"{image.says} On the CPU: {devices.problem}. {devices.fix}", lasts=False), []

    request, failures = request.adding(jit_cache(runner.info())), []
    series, cuda = placement.release.series, placement.toolkit.version
    kernels, driver = placement.kernels.series if placement.kernels else None, options.devices.driver
    for gpu, inside in _emptiest_of_each_kind(placement.gpus, options.devices, devices):
        subject = first_use.Subject(series, cuda, gpu.name, gpu.capability, driver, image.is_devel, kernels)
        is_known = first_use.has_passed(subject) or options.devices.failure(gpu, series, cuda, kernels)
        if options.gpu_check == GpuCheck.AGAIN or (options.gpu_check == GpuCheck.ONCE and not is_known):
            try:
                failures += _check(runner, image.image, only(inside, devices, request), subject, progress)
            except GpuBusy as busy:
                progress.notice(f"The check was not run, since {busy}. The next run tries it again.")
                image = replace(image, lasts=False)
    image = _with_gpus(image, placement, request)
    if options.require_gpu:
        return replace(image, says="\n".join([image.says, *(f"Warning: {each.reason}" for each in failures)])), []
    return image, failures


def _emptiest_of_each_kind(gpus: Sequence[Gpu], host: Devices, inside: Devices) -> Iterable[tuple[Gpu, Gpu]]:
    """Return each as the host knows it, and as the container does."""
    by_uuid = {inside.uuids[gpu.index]: gpu for gpu in inside.gpus if gpu.index in inside.uuids}
    pairs = [(gpu, by_uuid[uuid]) for gpu in gpus if (uuid := host.uuids.get(gpu.index)) in by_uuid]
    # A container numbers the GPUs that it gets from 0, in the host's order.
    pairs = pairs or list(zip(sorted(gpus, key=lambda gpu: gpu.index), inside.gpus, strict=False))
    pairs.sort(key=lambda pair: inside.free_memory.get(pair[1].index, 0))
    return {(gpu.name, gpu.capability): (gpu, same) for gpu, same in pairs}.values()


def _check(
    runner: Runner, image: str, request: GpuRequest, subject: first_use.Subject, progress: Progress
) -> list[FailedCheck]:
    progress.notice(f"Checking {subject.title} on the {subject.gpu}, once. --no-gpu-check skips this.")
    with progress.task(subject.gpu, "comparing its results with the CPU's"):
        checks = check_first_use(runner, image, request)
    result = first_use.Result(subject, {each.name: each.detail for each in checks if each.status == Status.FAILED})
    if result.failures:
        first_use.save(result)
        lines = [f"{name}: {detail}" for name, detail in result.failures.items()]
        progress.notice("\n".join([f"{subject.title} failed:{bullets(lines)}", *explained("\n".join(lines), Setup())]))
        return [result.as_failure]
    if any(each.status == Status.PASSED for each in checks):
        first_use.save(result)
        progress.notice("The GPU's results agree with the CPU's.")
    else:
        progress.notice(f"The check was not run: {checks[0].detail}.")
    return []


def require_mock(placement: Placement) -> Stack:
    """Return the stack that would be simulated, or say why nothing can be."""
    if not placement.toolkit:
        raise InputError("There is nothing to simulate, since the repo would not use this GPU.", placement.says)
    stack = gpu_stack(placement)
    mock_environment(stack, placement.gpus[0].capability)  # This refuses a stack that the mock cannot serve.
    return stack


def on_simulated_gpu(runner: Runner, image: RepoImage, placement: Placement, sources: Sources) -> RepoImage:
    request = cuda_mock(runner, image.image, sources, require_mock(placement), placement.gpus[0].capability)
    return replace(_with_gpus(image, placement, request), is_simulated=True)


def _with_gpus(image: RepoImage, placement: Placement, request: GpuRequest) -> RepoImage:
    assert placement.toolkit
    first = placement.gpus[0]
    gpu = first.name, first.capability, placement.toolkit.version
    return replace(image, says=f"{image.says} {placement.says}", gpus=request, gpu=gpu)
