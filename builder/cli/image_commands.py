"""Commands that make and test images."""

from pathlib import Path
from typing import Annotated

import typer

from builder.cli import views
from builder.cli.options import DEFAULT_JOBS, All, Jobs, Json, MatrixPath, RequireGpu, Selectors, TemplatesPath
from builder.cli.output import exit_on, print_json
from builder.errors import InputError, TfmatrixError


def render(
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="Where to put a folder for each image.")],
    selectors: Selectors = None,
    templates: TemplatesPath = None,
    file: MatrixPath = None,
    as_json: Json = False,
) -> None:
    """Write each image's Dockerfile and files to a folder that plain BuildKit can build."""
    from builder.build.templates import Templates
    from builder.cli.display import showing_progress
    from builder.pipeline.rendering import render_images
    from builder.workspace import Workspace

    workspace = Workspace.open(file)
    with showing_progress() as progress:
        results = render_images(workspace, workspace.select(selectors or []), out, Templates(templates), progress)
    folders = {spec.reference: str(result) for spec, result in results.items() if isinstance(result, Path)}
    if as_json:
        print_json([{"image": image, "folder": folder} for image, folder in folders.items()])
    elif folders:
        print("\n".join(folders.values()))
    exit_on(result for result in results.values() if isinstance(result, TfmatrixError))


def build(
    selectors: Selectors = None,
    everything: All = False,
    no_test: Annotated[bool, typer.Option("--no-test", help="Tag the images without testing them.")] = False,
    require_gpu: RequireGpu = False,
    jobs: Jobs = DEFAULT_JOBS,
    templates: TemplatesPath = None,
    file: MatrixPath = None,
    as_json: Json = False,
) -> None:
    """Build images, smoke-test them, and tag those that pass."""
    from builder.build.templates import Templates
    from builder.cli.display import showing_progress
    from builder.pipeline.building import BuildOptions, build_images
    from builder.workspace import Workspace

    _require_choice("build", selectors, everything)
    if no_test and require_gpu:
        raise InputError("--require-gpu needs the tests that --no-test leaves out.", "Give one of them.")
    workspace = Workspace.open(file)
    specs = workspace.select(selectors or [])
    options = BuildOptions(Templates(templates), test=not no_test, require_gpu=require_gpu, jobs=jobs)
    with showing_progress() as progress:
        outcomes = build_images(workspace, specs, options, progress)
    if as_json:
        print_json([views.outcome_json(outcome) for outcome in outcomes])
    else:
        views.print_outcomes(outcomes)
    exit_on(outcome.error for outcome in outcomes if outcome.error)


def test(
    selectors: Selectors = None,
    everything: All = False,
    require_gpu: RequireGpu = False,
    jobs: Jobs = DEFAULT_JOBS,
    file: MatrixPath = None,
    as_json: Json = False,
) -> None:
    """Run the smoke test of images that are built, on a GPU where there is one for them."""
    from builder.cli.display import showing_progress
    from builder.pipeline.testing import smoke_test_images
    from builder.workspace import Workspace

    _require_choice("test", selectors, everything)
    specs = Workspace.open(file).select(selectors or [])
    with showing_progress() as progress:
        results = smoke_test_images(specs, progress, require_gpu=require_gpu, jobs=jobs)
    reports = [result for result in results if not isinstance(result, TfmatrixError)]
    if as_json:
        print_json([views.report_json(report) for report in reports])
    else:
        for report in reports:
            views.print_report(report)
    failed = [TfmatrixError(f"{report.image} failed its smoke test.") for report in reports if report.failures]
    exit_on([*failed, *(result for result in results if isinstance(result, TfmatrixError))])


def _require_choice(command: str, selectors: list[str] | None, everything: bool) -> None:
    if bool(selectors) == everything:
        fix = f"For example `tfmatrix {command} 1.15-cu10.0`. `tfmatrix list` shows the images."
        raise InputError(f"Either name the images to {command}, or give --all.", fix)
