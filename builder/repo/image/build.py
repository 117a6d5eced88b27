"""Makes a repo ready to run: inspects it, locks it, builds its image, and finds the way to the GPU."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from builder.catalog.packages import name_of, own_versions
from builder.engine.interface import Engine
from builder.errors import TfmatrixError
from builder.fetch.nvidia_apt import OutOfReach
from builder.gpu.devices import Devices
from builder.gpu.first_use import with_failures
from builder.lock.model import Group
from builder.matrix.spec import ImageSpec
from builder.pipeline.build import BuildOptions, build_images
from builder.pipeline.lock import lock_file, sources_for
from builder.pipeline.render import render_images
from builder.pipeline.test import require_image
from builder.progress import Progress
from builder.recipe.templates import Templates
from builder.repo.choose.inspect import Inspection
from builder.repo.choose.options import GpuCheck, Options, Overrides
from builder.repo.choose.placing.device import Placement
from builder.repo.image import prepared
from builder.repo.image.gpu import on_gpus, on_simulated_gpu, require_mock
from builder.repo.image.lock import LockedRepo, RepoLocker
from builder.repo.image.model import RepoImage
from builder.repo.image.published import published_base
from builder.repo.image.unknown_imports import require_imports
from builder.repo.source.checkout import find_repo, matrix_for
from builder.repo.source.tree import SAVED_FILE, SAVED_LOCK, Tree, find_files
from builder.workspace import Workspace

# Each attempt may download gigabytes. Other kernels are all tried, since they are few and the repo stays the same.
_MOST_GPU_ATTEMPTS = 2


def lock_repo(
    engine: Engine,
    inspection: Inspection,
    matrix: Path | None,
    progress: Progress,
    *,
    save: bool = False,
    standalone: bool = False,
) -> tuple[LockedRepo, Placement]:
    workspace = Workspace.open(matrix)
    locker = RepoLocker(engine, inspection, workspace, sources_for(workspace, progress), standalone=standalone)
    placement = inspection.plan.choice.placement
    try:
        locked = locker.lock(placement.toolkit, placement.kernels)
    except OutOfReach as error:
        if inspection.options.require_gpu:
            raise
        placement = Placement(placement.release, f"On the CPU. {error.message}", is_fallback=True)
        locked = locker.lock(None)
    if save:
        locker.save(locked)
        progress.notice(f"Saved {SAVED_FILE} and {SAVED_LOCK} in {inspection.tree.root}")
    return locked, placement


def _inspected(tree: Tree, options: Options, matrix: Path | None, progress: Progress) -> Inspection:
    inspection = Inspection(tree, options)
    inspection.recall_declared(prepared.recall(tree.root).modules)
    if inspection.unread:
        inspection.read_declared(sources_for(Workspace.open(matrix), progress))
    return inspection


def render_repo(
    engine: Engine,
    repo: str,
    ref: str | None,
    devices: Devices,
    matrix: Path | None,
    out: Path,
    templates: Templates,
    progress: Progress,
    overrides: Overrides | None = None,
) -> dict[ImageSpec, Path | TfmatrixError]:
    tree = find_files(find_repo(repo, ref, progress.notice))
    matrix = matrix_for(tree.root, matrix, progress.notice)
    options = Options(overrides or Overrides(), devices=devices)
    inspection = _inspected(tree, options, matrix, progress)
    for warning in inspection.plan.warnings:
        progress.notice(f"Warning: {warning}")
    locked, placement = lock_repo(engine, inspection, matrix, progress, standalone=True)
    progress.notice(placement.says)
    return render_images(engine.images, locked.workspace, [locked.spec], out, templates, progress)


def _image_for(engine: Engine, locked: LockedRepo, progress: Progress, *, pull: bool = True) -> str:
    """Build the image and return its name, unless a published image has all that the repo needs."""
    spec, workspace = locked.spec, locked.workspace
    entry = lock_file(workspace).read()[spec.full_tag]
    published = published_base(engine, workspace.matrix, spec, entry, progress, pull=pull)
    if published and published.is_enough:
        return published.base.reference
    options = BuildOptions(Templates(), smoke=None, base=published.base if published else None)
    (outcome,) = build_images(engine, workspace, [spec], options, progress)
    if outcome.error:
        fix = "If one package is the cause, choose another version with --pip, or leave it out with --without."
        raise type(outcome.error)(outcome.error.message, f"{outcome.error.fix}\n{fix}")
    return spec.reference


def prepare(
    engine: Engine, tree: Tree, options: Options, matrix: Path | None, progress: Progress, *, save: bool
) -> RepoImage:
    """Build the repo's image. If it fails its first-use check on a GPU, take the next choice, and at last the CPU."""
    if options.gpu_check == GpuCheck.ONCE and not options.simulate:
        options = replace(options, devices=with_failures(options.devices))
    for attempt in count():
        inspection = _inspected(tree, options, matrix, progress)
        if attempt >= _MOST_GPU_ATTEMPTS and not inspection.plan.choice.placement.kernels:
            problem = f"{attempt} images failed their check on the GPU. --recheck-gpu runs the checks again"
            options = replace(options, devices=Devices(problem=problem))
            inspection = _inspected(tree, options, matrix, progress)
        for warning in () if attempt else inspection.plan.warnings:
            progress.notice(f"Warning: {warning}")
        if options.simulate:
            require_mock(inspection.plan.choice.placement)
        locked, placement = lock_repo(engine, inspection, matrix, progress, save=save)
        is_prepared = prepared.recall(tree.root).has(locked)
        if not is_prepared:
            require_imports(inspection, locked, sources_for(locked.workspace, progress))
        name = _image_for(engine, locked, progress, pull=not is_prepared)
        image = _described(require_image(engine.images, name).id, locked, inspection, placement)
        if options.simulate:
            return on_simulated_gpu(engine.runner, image, placement, sources_for(locked.workspace, progress))
        image, failures = on_gpus(engine.runner, image, placement, options, progress)
        if not failures:
            break
        options = replace(options, devices=replace(options.devices, failures=(*options.devices.failures, *failures)))
    return image


def build_ahead(
    engine: Engine, tree: Tree, options: Options, matrix: Path | None, progress: Progress, *, save: bool = False
) -> tuple[ImageSpec, RepoImage]:
    """Build the repo's image for GPUs that another host has, and keep all that a run there needs from the network."""
    inspection = _inspected(tree, replace(options, devices=with_failures(options.devices)), matrix, progress)
    for warning in inspection.plan.warnings:
        progress.notice(f"Warning: {warning}")
    locked, placement = lock_repo(engine, inspection, matrix, progress, save=save)
    require_imports(inspection, locked, sources_for(locked.workspace, progress))
    built = require_image(engine.images, _image_for(engine, locked, progress))
    prepared.keep(tree.root, inspection.modules, locked)
    image = _described(built.id, locked, inspection, placement)
    return locked.spec, replace(image, says=f"{image.says} {placement.says}")


def _described(image: str, locked: LockedRepo, inspection: Inspection, placement: Placement) -> RepoImage:
    environment, stack = locked.environment, locked.spec.stack
    kernels = f" on the kernels of {stack.kernels.version}" if stack.kernels else ""
    versions = f"TensorFlow {environment.tensorflow}{kernels}, Python {environment.python}"
    compilers = f", with g++{f' and nvcc {stack.nvcc.version}' if stack.nvcc else ''}" if stack.devel else ""
    return RepoImage(
        image,
        f"{versions}, packages as of {environment.date}{compilers}.",
        environment.tensorflow,
        inspection.plan.layout.python_path,
        lasts=not placement.is_fallback,
        flavor=environment.flavor,
        translates_python2=environment.python2,
        keras_backend=environment.keras_backend,
        written_for=environment.written_for,
        unpinned=_unpinned(locked),
        tensorflows=inspection.guessed_among,
        python=environment.python,
        is_devel=stack.devel,
        kernels=stack.kernels.version if stack.kernels else None,
    )


def _unpinned(locked: LockedRepo) -> dict[str, str]:
    entry = lock_file(locked.workspace).read()[locked.spec.full_tag]
    pinned = {name_of(text) for text in locked.environment.pip if "==" in text}
    pinned |= own_versions(locked.spec.stack.flavor).keys()
    groups = (Group.DEPENDENCIES, Group.PACKAGES, Group.COMPILED)
    return {each.name: each.version for group in groups for each in entry.files(group) if each.name not in pinned}
