"""Does this TensorFlow work on that GPU? General rules over the wheels' code, the CUDA libraries and the drivers."""

import enum
from dataclasses import dataclass

from builder.catalog.gpu_code import compiles_for, cudnn_fault, cudnn_problem, newest_ptx, ptx_only
from builder.catalog.load import architectures, ptx_drivers, toolkits
from builder.catalog.model import UNTRIED, Architecture, Release, Toolkit
from builder.catalog.versions import is_version, numbers
from builder.errors import InputError

# No GPU build was ever made for less.
LOWEST_CAPABILITY = "3.0"


class Verdict(enum.StrEnum):
    NATIVE = "native"
    JIT = "jit"
    UNRELIABLE = "unreliable"
    UNSUPPORTED = "unsupported"

    @property
    def works(self) -> bool:
        return self in (Verdict.NATIVE, Verdict.JIT)


@dataclass(frozen=True)
class Judgement:
    """`reason` is one sentence. `source` is the report behind an unreliable verdict.

    `untried` marks a verdict that follows from the code alone, on a generation of GPU where the project has no run.
    """

    verdict: Verdict
    reason: str
    source: str | None = None
    untried: bool = False


def check_driver(text: str) -> str:
    if not is_version(text) or not 100 <= numbers(text)[0] <= 999:
        fix = "Give the Driver Version that nvidia-smi shows, such as 535.54.03, not its CUDA Version."
        raise InputError(f"{text!r} is not the version of an NVIDIA driver.", fix)
    return text


def architecture_of(capability: str) -> Architecture | None:
    """None for one that is older or newer than all that are known."""
    known = architectures()
    if numbers(capability) > numbers(known[-1].capabilities[-1]):
        return None
    return next((each for each in reversed(known) if numbers(each.capabilities[0]) <= numbers(capability)), None)


def is_newer_than(toolkit: Toolkit, capability: str) -> bool:
    """By architecture, not by number: CUDA 11.0 works on 8.6, which is Ampere too, but 9.0 fails on 7.5."""
    newest = next(each for each in architectures() if each.name == toolkit.newest_gpu)
    return numbers(capability) > numbers(newest.capabilities[-1])


def has_machine_code(release: Release, capability: str) -> bool:
    """Machine code runs on later minors of its major."""
    gpu = numbers(capability)
    return any(built[0] == gpu[0] and built <= gpu for built in map(numbers, release.machine_code))


def has_code(release: Release, capability: str) -> bool:
    """PTX can be compiled for any later capability."""
    return has_machine_code(release, capability) or any(numbers(ptx) <= numbers(capability) for ptx in release.ptx)


def judge(
    release: Release,
    capability: str,
    driver: str | None = None,
    toolkit: Toolkit | None = None,
    cudnn: str | None = None,
) -> Judgement:
    """With no `driver`, one that suits is assumed. With no `toolkit` or `cudnn`, the release's usual one."""
    toolkit = toolkit or toolkits()[release.cuda]
    tensorflow, cuda, gpu = (
        f"TensorFlow {release.version}",
        f"CUDA {toolkit.version}",
        f"compute capability {capability}",
    )
    architecture = architecture_of(capability)

    if numbers(capability) < numbers(LOWEST_CAPABILITY):
        reason = f"No GPU build of TensorFlow ever ran on {gpu}: the lowest was {LOWEST_CAPABILITY}."
        return Judgement(Verdict.UNSUPPORTED, reason)
    if not has_code(release, capability):
        reason = f"{tensorflow} holds no code that {gpu} can run: it was built for {', '.join(release.machine_code)}."
        return Judgement(Verdict.UNSUPPORTED, reason)
    if stranded := next((each for each in ptx_only(release, capability) if not compiles_for(each, capability)), None):
        reason = (
            f"{tensorflow} has kernels that {gpu} cannot load: their PTX is for {', '.join(stranded.ptx)},"
            " and cannot be compiled for this GPU."
        )
        return Judgement(Verdict.UNSUPPORTED, reason)

    problem = cudnn_problem(release, toolkit, capability, cudnn)
    if problem := problem or _driver_problem(release, capability, toolkit, driver):
        return Judgement(Verdict.UNSUPPORTED, problem)
    if fault := cudnn and cudnn_fault(release, cudnn):
        reason = f"{tensorflow} needs cuDNN {fault.least} or later: {fault.reason}."
        return Judgement(Verdict.UNRELIABLE, reason, fault.source)
    if is_newer_than(toolkit, capability) and not (architecture and architecture.name == toolkit.jit_on):
        name = f"{architecture.name} ({gpu})" if architecture else gpu
        reason = f"{cuda} is older than {name}, and on such GPUs people report {toolkit.on_newer_gpus['report']}."
        return Judgement(Verdict.UNRELIABLE, reason, toolkit.on_newer_gpus["source"])
    if has_machine_code(release, capability):
        ptx = newest_ptx(release, capability)
        rest = f", and the driver compiles the rest of the kernels from PTX {ptx}" if ptx else ""
        return Judgement(Verdict.NATIVE, f"{tensorflow} and {cuda} both hold machine code that {gpu} runs{rest}.")
    reason = f"{tensorflow} has only PTX for {gpu}, which the driver compiles at the first start"
    if not architecture or architecture.name != toolkit.untried_on:
        return Judgement(Verdict.JIT, f"{reason}, taking minutes.")
    if report := toolkit.reported.get(release.series):
        reason += f"; others report that {report}, but {UNTRIED}."
    else:
        reason += f"; this follows from the code, and no run on a {architecture.name} card is known."
    return Judgement(Verdict.JIT, reason, untried=True)


def lowest_driver(release: Release, capability: str, toolkit: Toolkit) -> str:
    """Return the first driver that both runs this CUDA and compiles the PTX that the GPU gets from the wheel."""
    for_cuda = (has_machine_code(release, capability) and toolkit.minor_driver) or toolkit.driver
    ptx = newest_ptx(release, capability)
    return max(for_cuda, ptx_drivers()[ptx], key=numbers) if ptx else for_cuda


def _driver_problem(release: Release, capability: str, toolkit: Toolkit, driver: str | None) -> str | None:
    if driver is None:
        return None
    have, architecture = numbers(driver), architecture_of(capability)
    # NVIDIA numbered the last builds of a branch a little past it: 391 is of 390, and 475 of 470.
    if architecture and architecture.last_driver and have[0] >= int(architecture.last_driver) + 10:
        return (
            f"Driver {driver} does not run {architecture.name} GPUs: their last branch is {architecture.last_driver}."
        )
    floor = lowest_driver(release, capability, toolkit)
    if have >= numbers(floor)[: len(have)]:  # A branch alone, such as 450, stands for its last release.
        return None
    if floor not in (toolkit.driver, toolkit.minor_driver):
        ptx = newest_ptx(release, capability)
        return (
            f"TensorFlow {release.version} has kernels that this GPU gets only as PTX {ptx},"
            f" which needs driver {floor} or later, not {driver}."
        )
    purpose = " to compile its PTX for this GPU" if toolkit.minor_driver and floor == toolkit.driver else ""
    return f"CUDA {toolkit.version} needs driver {floor} or later{purpose}, not {driver}."
