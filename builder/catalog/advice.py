"""Which CUDA to run a TensorFlow release on, and what to use instead where it is not native on a GPU."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from builder.catalog.bridge import bridged_stacks, bridged_tag
from builder.catalog.card_names import Card
from builder.catalog.devel import has_own_runtime, judge_stack, with_devel
from builder.catalog.fit import fit, fitting_toolkits, kernels_for
from builder.catalog.load import releases, toolkits
from builder.catalog.model import NVIDIA, UNBUILT, UNTRIED, Release, Stack, Toolkit
from builder.catalog.nvidia import is_worth_offering, nvidia_stack, on_newest_gpus
from builder.catalog.release_names import find_release, short_tag
from builder.catalog.tags import DEVEL, spell_tag
from builder.catalog.verdicts import (
    LOWEST_CAPABILITY,
    Judgement,
    Verdict,
    architecture_of,
    has_code,
    judge,
    lowest_driver,
)
from builder.catalog.versions import numbers
from builder.errors import InputError, either


@dataclass(frozen=True)
class Alternative:
    """`tag` is None where there is no image to recommend. `text` says it in a sentence."""

    kind: Literal["kernels", "flavor", "untried", "release", "cuda", "driver", "own-build", "cpu"]
    tensorflow: str
    tag: str | None
    text: str
    verdict: Verdict | None = None
    flavor: str | None = None
    kernels: str | None = None
    suits_driver: bool = True


@dataclass(frozen=True)
class Advice:
    """`gpu` is empty where only the capability is known. `wheel` names the file where it is about one's own build."""

    verdict: Verdict
    reason: str
    alternatives: list[Alternative]
    source: str | None
    tensorflow: str
    series: str
    cuda: str
    tag: str
    cpu_tag: str
    gpu: str
    capability: str
    driver: str | None
    built_by_project: bool
    wheel: str | None
    untried: bool = False
    kernels: str | None = None


@dataclass(frozen=True)
class OwnImage:
    """An image of one's own wheel. Its stack has the GPU code that was read from the file."""

    stack: Stack
    tag: str
    wheel: str


def advise(release: Release, card: Card, driver: str | None = None, own: Sequence[OwnImage] = ()) -> Advice:
    """One's `own` images of the series stand for it. Of several, the one with the best verdict does."""
    answers = [_advise(release, card, driver, image) for image in own if image.stack.release.series == release.series]
    best = min(answers, key=lambda answer: list(Verdict).index(answer.verdict), default=None)
    return best or _advise(release, card, driver, None)


def _advise(release: Release, card: Card, driver: str | None, own: OwnImage | None) -> Advice:
    release = own.stack.release if own else release
    toolkit = (own.stack.toolkit if own else None) or best_toolkit(release, card.capability, driver)
    judgement = judge(release, card.capability, driver, toolkit)
    reason = judgement.reason
    if toolkit.version != release.cuda:
        reason += f" Its usual CUDA, {release.cuda}, is older than this GPU."
    return Advice(
        verdict=judgement.verdict,
        reason=reason,
        alternatives=alternatives(release, card.capability, driver, toolkit),
        source=judgement.source,
        tensorflow=release.version,
        series=release.series,
        cuda=toolkit.version,
        tag=own.tag if own else short_tag(release, toolkit),
        cpu_tag=short_tag(release, cpu=True),
        gpu=card.name,
        capability=card.capability,
        driver=driver,
        built_by_project=not own and not toolkit.unbuilt,
        wheel=own.wheel if own else None,
        untried=judgement.untried,
    )


def advise_bridged(release: Release, kernels: str, card: Card, driver: str | None = None) -> Advice:
    """Return the advice on a release that runs on these kernels."""
    stack = fit(release.series, kernels=kernels)
    if not isinstance(stack, Stack):
        known = kernels_for(release)
        raise InputError(stack[0].reason, f"Use --kernels {either(known)}." if known else "Leave --kernels out.")
    if not (stack.toolkit and stack.kernels):
        return advise(release, card, driver)
    judgement = judge_stack(stack, card.capability, driver)
    stock = _advise(release, card, driver, None)
    others = [] if judgement.verdict == Verdict.NATIVE else stock.alternatives
    if stock.verdict.works and not judgement.verdict.works:
        others = [_image("cuda", release, release.series, toolkits()[stock.cuda], card.capability), *others]
    return replace(
        stock,
        **vars(judgement),
        alternatives=[each for each in others if each.tag != bridged_tag(stack)],
        cuda=stack.toolkit.version,
        tag=bridged_tag(stack),
        cpu_tag=bridged_tag(replace(stack, toolkit=None)),
        built_by_project=True,
        kernels=stack.kernels.version,
    )


def for_devel(advice: Advice) -> Advice:
    """Return the advice for the devel image, whose ops may need more than TensorFlow does."""
    if advice.wheel:
        return advice
    release = find_release(advice.tensorflow)
    kernels = find_release(advice.kernels) if advice.kernels else None
    stack = with_devel(Stack(release, release.python, toolkits()[advice.cuda], kernels=kernels))
    others = [each for each in advice.alternatives if each.kind != "kernels"]
    if others != advice.alternatives:
        others[:0] = _bridged(release, advice.capability, advice.driver, jit_too=True, devel=True)
    if advice.verdict.works and has_own_runtime(stack):
        judgement = judge_stack(stack, advice.capability, advice.driver)
        advice = replace(advice, verdict=judgement.verdict, reason=judgement.reason)
    return replace(advice, tag=f"{advice.tag}-{DEVEL}", cpu_tag=f"{advice.cpu_tag}-{DEVEL}", alternatives=others)


def best_toolkit(release: Release, capability: str, driver: str | None = None) -> Toolkit:
    """The one that it was built with, unless that does not work on this GPU and a later one does."""
    fitting = fitting_toolkits(release).values()
    working = (toolkit for toolkit in fitting if judge(release, capability, driver, toolkit).verdict.works)
    return next(working, toolkits()[release.cuda])


def alternatives(
    release: Release, capability: str, driver: str | None = None, toolkit: Toolkit | None = None
) -> list[Alternative]:
    """With no `toolkit`, to the release on the CUDA that it was built with."""
    verdict = judge(release, capability, driver, toolkit).verdict
    if verdict == Verdict.NATIVE:
        return []
    same = [] if verdict.works else list(_same_release(release, capability, driver))
    # No bridge is needed where another CUDA or driver makes the release's own kernels native.
    is_enough = any(each.verdict == Verdict.NATIVE for each in same)
    found = [] if is_enough else list(_bridged(release, capability, driver, jit_too=not verdict.works))
    found += [_nvidia(capability, driver)] if not verdict.works and is_worth_offering(release, capability) else []
    found += same
    found += _nearest_releases(release, capability, driver, jit_too=not verdict.works)
    if driver and not verdict.works and not any(each.kind in ("cuda", "driver", "release") for each in found):
        # No release runs on this driver, so those that run on another are named.
        found += _nearest_releases(release, capability, None, jit_too=True, kind="driver")
    if not has_code(release, capability) and numbers(capability) >= numbers(LOWEST_CAPABILITY):
        text = (
            f"Your own build of TensorFlow {release.series} for compute capability {capability}, which `wheel:` takes."
        )
        found.append(Alternative("own-build", release.series, None, text))
    if not verdict.works:
        tag = short_tag(release, cpu=True)
        text = f"TensorFlow {release.series} on the CPU: `tfmatrix build {tag}`."
        found.append(Alternative("cpu", release.series, tag, text))
    return found


def _bridged(
    release: Release, capability: str, driver: str | None, jit_too: bool, devel: bool = False
) -> Iterator[Alternative]:
    for stack in bridged_stacks(release, capability, driver)[:1]:
        judgement, here = (judge(stack.runs_on, capability, each, stack.toolkit) for each in (None, driver))
        if (jit_too and judgement.verdict.works) or here.verdict == Verdict.NATIVE:
            tag = bridged_tag(replace(stack, devel=devel))
            notes = [judgement.verdict, *([UNTRIED] if judgement.untried else [])]
            text = (
                f"The same TensorFlow {release.series} on CUDA {stack.cuda}, with the kernels of {stack.runs_on.series}"
                f" ({', '.join(notes)}): `tfmatrix build {tag}`."
            )
            text += _about_driver(here)
            yield Alternative(
                "kernels",
                release.series,
                tag,
                text,
                judgement.verdict,
                kernels=stack.runs_on.version,
                suits_driver=here.verdict.works,
            )


def _nvidia(capability: str, driver: str | None) -> Alternative:
    stack, vendor = nvidia_stack(), nvidia_stack().vendor
    series, tag = stack.release.series, spell_tag(stack.release.series, build=vendor.tag)
    verdict, here = judge_stack(stack, capability).verdict, judge_stack(stack, capability, driver)
    if not verdict.works:
        text = f"{on_newest_gpus()} `tfmatrix build {tag} --require-gpu` finds out."
        return Alternative("untried", series, None, text, flavor=NVIDIA)
    notes = f"{verdict}; a download of {vendor.gigabytes} GB, {UNBUILT}"
    text = f"The same code in {vendor.title}; {notes}: `tfmatrix build {tag}`.{_about_driver(here)}"
    return Alternative("flavor", series, tag, text, verdict, NVIDIA, suits_driver=here.verdict.works)


def _about_driver(here: Judgement) -> str:
    return "" if here.verdict.works else f" Update the driver first: {here.reason}"


def _same_release(release: Release, capability: str, driver: str | None) -> Iterator[Alternative]:
    """Offer the release on another CUDA or, failing that, with another driver."""
    if release not in releases()[release.series]:
        return
    here, anywhere = best_toolkit(release, capability, driver), best_toolkit(release, capability)
    if judge(release, capability, driver, here).verdict.works:
        yield _image("cuda", release, release.series, here, capability)
    elif judge(release, capability, toolkit=anywhere).verdict.works:
        yield _image("driver", release, release.series, anywhere, capability)


def _nearest_releases(
    release: Release,
    capability: str,
    driver: str | None,
    jit_too: bool,
    kind: Literal["release", "driver"] = "release",
) -> Iterator[Alternative]:
    """The nearest native release on each side, and before it, a nearer one that works after a slow start.

    Where no run is known, only the newest release is offered, since it is the likeliest to know the GPU.
    """
    best = [patches[0] for patches in releases().values() if patches[0] != release]
    older = [each for each in reversed(best) if numbers(each.series) <= numbers(release.series)]
    newer = [each for each in best if numbers(each.series) > numbers(release.series)]
    newest = next(reversed(list(releases().values())))[0]
    for side in (older, newer):
        wanted = {Verdict.NATIVE, Verdict.JIT} if jit_too else {Verdict.NATIVE}
        for other in side:
            toolkit = best_toolkit(other, capability, driver)
            judgement = judge(other, capability, driver, toolkit)
            verdict = judgement.verdict
            if verdict in wanted and (not judgement.untried or other == newest):
                wanted -= {Verdict.JIT, verdict}
                last = not any(
                    has_code(each, capability) for each in best if numbers(each.series) > numbers(other.series)
                )
                notes = ["the last stock Linux wheel for this GPU"] if last and side is older else []
                name = other.version if other.series == release.series else other.series
                yield _image(kind, other, name, toolkit, capability, notes)
            if verdict == Verdict.NATIVE:
                break


def _image(
    kind: Literal["release", "cuda", "driver"],
    release: Release,
    name: str,
    toolkit: Toolkit,
    capability: str,
    notes: Sequence[str] = (),
) -> Alternative:
    """The verdict is the one that it gets with a driver that suits it."""
    tag, judgement = short_tag(release, toolkit), judge(release, capability, toolkit=toolkit)
    notes = [judgement.verdict, *notes, *([UNBUILT] if toolkit.unbuilt else [])]
    notes += [UNTRIED] if judgement.untried else []
    text = f"TensorFlow {name} on CUDA {toolkit.version} ({', '.join(notes)})"
    if kind == "driver":
        architecture = architecture_of(capability)
        last = architecture.last_driver if architecture else None
        text += f", with driver {lowest_driver(release, capability, toolkit)} {f'to {last}' if last else 'or later'}"
    return Alternative(
        kind, name, tag, f"{text}: `tfmatrix build {tag}`.", judgement.verdict, suits_driver=kind != "driver"
    )
