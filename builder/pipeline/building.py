"""lock -> render -> fetch -> build -> smoke test -> tag, for several images at once."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from docker import DockerClient
from docker.models.images import Image

from builder import engine, parallel, paths
from builder.build.bake import Baker
from builder.build.base import ensure_base
from builder.build.buildx import find_buildx
from builder.build.facts import INPUTS_LABEL
from builder.build.render import Recipe, render
from builder.build.templates import Templates
from builder.errors import TfmatrixError
from builder.gpu.probe import ways_to_ask
from builder.matrix.spec import ImageSpec
from builder.pipeline.locking import fetch_images, lock_images, sources_for
from builder.progress import Progress
from builder.smoke.results import Report
from builder.smoke.runner import SmokeTester
from builder.workspace import Workspace

# An image waits under this name until it has passed. Under localhost/, so that nothing ever pulls it.
CANDIDATES = "localhost/tfmatrix/candidate"


@dataclass(frozen=True)
class BuildOptions:
    templates: Templates
    test: bool = True
    require_gpu: bool = False
    jobs: int = 2


@dataclass(frozen=True)
class Outcome:
    """Without an `error`, the image has its tags. `built` is False if it was up to date or could not be built."""

    spec: ImageSpec
    built: bool = False
    size: int | None = None
    seconds: float = 0
    report: Report | None = None
    log: Path | None = None
    error: TfmatrixError | None = None


def build_images(
    workspace: Workspace, specs: Sequence[ImageSpec], options: BuildOptions, progress: Progress
) -> list[Outcome]:
    with engine.engine_errors():
        client = engine.connect()
        sources = sources_for(workspace, progress)
        mirror = workspace.matrix.mirrors.apt
        locking = lock_images(workspace, specs, sources)
        bases = {name: ensure_base(client, name, mirror, progress) for name in {spec.base for spec in locking.images}}
        recipes = {
            spec: render(spec, locked, bases[spec.base], options.templates) for spec, locked in locking.images.items()
        }

        existing = {spec: image for spec, recipe in recipes.items() if (image := _up_to_date(client, recipe))}
        missing = [(spec, locked) for spec, locked in locking.images.items() if spec not in existing]
        errors = locking.errors | fetch_images(missing, sources)
        ready = [spec for spec in specs if spec not in errors]
        baker = Baker(find_buildx(sources) if set(ready) - existing.keys() else (), sources.store, mirror)
        tester = SmokeTester(client, ways_to_ask(client), options.require_gpu) if options.test else None

    def finish(spec: ImageSpec) -> Outcome:
        with progress.task(spec.tag, "starting") as status, engine.engine_errors():
            return _finish(client, recipes[spec], existing.get(spec), baker, tester, status)

    results = {**errors, **dict(zip(ready, parallel.each(finish, ready, options.jobs), strict=True))}
    return [result if isinstance(result := results[spec], Outcome) else Outcome(spec, error=result) for spec in specs]


def _candidate(recipe: Recipe) -> str:
    return f"{CANDIDATES}:{recipe.inputs[:12]}"


def _up_to_date(client: DockerClient, recipe: Recipe) -> Image | None:
    images = (engine.find_image(client, reference) for reference in (*recipe.spec.references, _candidate(recipe)))
    return next((image for image in images if image and image.labels.get(INPUTS_LABEL) == recipe.inputs), None)


def _finish(
    client: DockerClient,
    recipe: Recipe,
    existing: Image | None,
    baker: Baker,
    tester: SmokeTester | None,
    status: Callable[[str], None],
) -> Outcome:
    """Build one image unless it exists, test it, and only then give it its tags."""
    spec, candidate, started = recipe.spec, _candidate(recipe), time.monotonic()
    log = paths.log_file(spec.full_tag)
    if not existing:
        log.write_text("")
        baker.bake(recipe, candidate, log, status)
    image = existing or client.images.get(candidate)

    report = error = None
    if tester:
        status("testing")
        report = tester.test(spec, str(image.id), log)
    if report and report.failures:
        kept = f"No tag was moved. The image is kept as {candidate}\n" if candidate in image.tags else ""
        details = "".join(f"{check.name}: {check.detail}\n" for check in report.failures)
        error = TfmatrixError(f"{spec.reference} failed its smoke test.", f"{details}{kept}The whole log is {log}")
    else:
        for tag in spec.tags:
            image.tag(spec.repository, tag)
        if candidate in image.tags and engine.find_image(client, candidate):
            client.images.remove(candidate)
    return Outcome(spec, not existing, image.attrs["Size"], time.monotonic() - started, report, log, error)
