"""Which compilers a devel image gets, and what its nvcc means for a GPU."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from builder.catalog.load import bridge, read_data
from builder.catalog.model import Nvcc, Stack
from builder.catalog.verdicts import Judgement, Verdict, judge
from builder.catalog.versions import numbers

# A CPU image supports no GPU. Its nvcc serves scripts that insist on one, and one target takes them the least time.
_TARGET_WITH_NO_GPU = "7.5"


@dataclass(frozen=True)
class DevelFacts:
    compilers: list[str]
    nvcc_packages: list[str]
    nvcc_kept: str
    nvcc: Mapping[str, Nvcc]


@cache
def devel_facts() -> DevelFacts:
    data = read_data("devel")
    nvcc = {key: Nvcc(key, each["driver"], tuple(each["capabilities"])) for key, each in data.pop("nvcc").items()}
    return DevelFacts(nvcc=nvcc, **data)


def with_devel(stack: Stack, *, needs_nvcc: bool = False) -> Stack:
    """A GPU stack always gets nvcc, and a CPU stack only if it `needs_nvcc`. A prebuilt image has its own compilers."""
    if stack.prebuilt:
        return stack
    known = devel_facts().nvcc
    nvcc = known.get(
        stack.cuda or (bridge().kernels[stack.kernels.series] if stack.kernels else ""), next(iter(known.values()))
    )
    return replace(stack, devel=True, nvcc=nvcc if stack.toolkit or needs_nvcc else None)


def has_own_runtime(stack: Stack) -> bool:
    """Tell whether what nvcc compiles needs another CUDA runtime than the image's."""
    return stack.nvcc is not None and stack.nvcc.version != stack.cuda


def judge_stack(stack: Stack, capability: str, driver: str | None = None) -> Judgement:
    """As `judge`, for the kernels that run, and for a devel image also for the ops that it compiles."""
    judgement = judge(stack.runs_on, capability, driver, stack.toolkit, stack.cudnn)
    if stack.kernels:
        bridged = f"TensorFlow {stack.release.version} runs on the kernels of {stack.kernels.series} here."
        judgement = replace(judgement, reason=f"{bridged} {judgement.reason}")
    if not (judgement.verdict.works and stack.nvcc and has_own_runtime(stack)):
        return judgement
    nvcc, have = stack.nvcc, numbers(driver or stack.nvcc.driver)
    compiled = f"Custom ops are compiled by nvcc {nvcc.version}"
    if numbers(capability) < numbers(nvcc.capabilities[0]):
        return Judgement(Verdict.UNSUPPORTED, f"{compiled}, which has no code for compute capability {capability}.")
    mixed = (
        f"{compiled}, so they bring a second CUDA runtime beside {stack.cuda}, and need driver {nvcc.driver} or later"
    )
    if have < numbers(nvcc.driver)[: len(have)]:
        return Judgement(Verdict.UNSUPPORTED, f"{mixed}, not {driver}.")
    return replace(judgement, reason=f"{judgement.reason} {mixed}. NVIDIA does not promise that two runtimes mix.")


def nvcc_targets(stack: Stack) -> list[str]:
    """Return what nvcc compiles for when no GPU is present. Machine code also runs on later minors of its major."""
    if not stack.nvcc or not stack.toolkit:
        return [_TARGET_WITH_NO_GPU] if stack.nvcc else []
    lowest: dict[int, str] = {}
    for capability in stack.nvcc.capabilities:
        if judge_stack(stack, capability).verdict.works:
            lowest.setdefault(numbers(capability)[0], capability)
    return list(lowest.values()) or [_TARGET_WITH_NO_GPU]
