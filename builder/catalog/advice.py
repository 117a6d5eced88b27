"""What to use instead, where a TensorFlow release is not native on a GPU."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from builder.catalog.card_names import Card
from builder.catalog.load import releases
from builder.catalog.model import Release
from builder.catalog.verdicts import LOWEST_CAPABILITY, Verdict, has_code, judge
from builder.catalog.versions import is_version, nearest, numbers, series_of
from builder.errors import InputError


@dataclass(frozen=True)
class Alternative:
    """`tag` is None where tfmatrix has no such image. `text` says it in a sentence."""

    kind: Literal["release", "driver", "own-build", "cpu"]
    tensorflow: str
    tag: str | None
    text: str


@dataclass(frozen=True)
class Advice:
    """`gpu` is empty where only the capability is known. The tags are None where tfmatrix builds no image."""

    verdict: Verdict
    reason: str
    alternatives: list[Alternative]
    source: str | None
    tensorflow: str
    series: str
    cuda: str
    tag: str | None
    cpu_tag: str | None
    gpu: str
    capability: str
    driver: str | None


def advise(release: Release, card: Card, driver: str | None = None) -> Advice:
    judgement = judge(release, card.capability, driver)
    return Advice(
        verdict=judgement.verdict,
        reason=judgement.reason,
        alternatives=alternatives(release, card.capability, driver),
        source=judgement.source,
        tensorflow=release.version,
        series=release.series,
        cuda=release.cuda,
        tag=short_tag(release),
        cpu_tag=short_tag(release, cpu=True),
        gpu=card.name,
        capability=card.capability,
        driver=driver,
    )


def find_release(version: str) -> Release:
    """A series means its best patch. So does a patch that the catalog does not list: its wheel was not read."""
    known = releases()
    if not is_version(version) or "." not in version or series_of(version) not in known:
        first, *_, last = known
        fix = f"Name a series from {first} to {last}. The nearest is {nearest(version, known)}."
        raise InputError(f"There is no TensorFlow {version} in the catalog.", fix)
    patches = known[series_of(version)]
    return next((patch for patch in patches if patch.version == version), patches[0])


def short_tag(release: Release, *, cpu: bool = False) -> str | None:
    """The release's tag in the built-in matrix."""
    return f"{release.series}-{'cpu' if cpu else f'cu{release.cuda}'}" if release.buildable else None


def alternatives(release: Release, capability: str, driver: str | None = None) -> list[Alternative]:
    verdict = judge(release, capability, driver).verdict
    if verdict == Verdict.NATIVE:
        return []
    found = []
    if not verdict.works and judge(release, capability).verdict.works:
        text = f"TensorFlow {release.series} itself, with a driver that suits both the GPU and CUDA {release.cuda}."
        found.append(Alternative("driver", release.series, short_tag(release), text))
    found += _nearest_releases(release, capability, driver, jit_too=not verdict.works)
    if not has_code(release, capability) and numbers(capability) >= numbers(LOWEST_CAPABILITY):
        how = ", which `wheel:` takes" if release.buildable else ""
        text = f"Your own build of TensorFlow {release.series} for compute capability {capability}{how}."
        found.append(Alternative("own-build", release.series, None, text))
    if not verdict.works:
        tag = short_tag(release, cpu=True)
        found.append(Alternative("cpu", release.series, tag, f"TensorFlow {release.series} on the CPU{_how(tag)}"))
    return found


def _nearest_releases(release: Release, capability: str, driver: str | None, jit_too: bool) -> Iterator[Alternative]:
    """The nearest native release on each side, and before it, a nearer one that works after a slow start."""
    best = [patches[0] for patches in releases().values() if patches[0] != release]
    older = [each for each in reversed(best) if numbers(each.series) <= numbers(release.series)]
    newer = [each for each in best if numbers(each.series) > numbers(release.series)]
    for side in (older, newer):
        wanted = {Verdict.NATIVE, Verdict.JIT} if jit_too else {Verdict.NATIVE}
        for other in side:
            verdict = judge(other, capability, driver).verdict
            if verdict in wanted:
                wanted -= {Verdict.JIT, verdict}
                last = not any(
                    has_code(each, capability) for each in best if numbers(each.series) > numbers(other.series)
                )
                notes = [verdict, *(["the last stock Linux wheel for this GPU"] if last and side is older else [])]
                name = other.version if other.series == release.series else other.series
                text = f"TensorFlow {name} on CUDA {other.cuda} ({', '.join(notes)}){_how(short_tag(other))}"
                yield Alternative("release", name, short_tag(other), text)
            if verdict == Verdict.NATIVE:
                break


def _how(tag: str | None) -> str:
    return f": `tfmatrix build {tag}`." if tag else ", for which tfmatrix has no image."
