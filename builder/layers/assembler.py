"""Makes an image's layers, loads each into the engine, and leaves to the engine's builder only what it must build."""

import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from builder import parallel, paths
from builder.engine.archives import Data, archive, entries_of, entry
from builder.engine.interface import Build, Engine, Loader, require_image
from builder.engine.model import PLATFORM, EngineRefused, ShowStatus
from builder.engine.steps import STAGES
from builder.fetch.artifact import Artifact
from builder.fetch.sources import Sources
from builder.files import TIME
from builder.layers import pieces
from builder.layers.packages import Packages
from builder.layers.plan import DESCRIPTIONS, LAYER_IMAGES, Kind, Layer, Plan, digest, plan
from builder.layers.workshop import Workshop
from builder.lock.model import Group
from builder.matrix.spec import ImageSpec, Matrix
from builder.recipe.render import Recipe
from builder.scratch import scratch_folder

Fetch = Callable[[Collection[Artifact]], None]
_LARGE_WHEEL = 5_000_000


@dataclass
class Assembler:
    """`fetch` puts an image's files into the store."""

    engine: Engine
    sources: Sources
    matrix: Matrix
    fetch: Callable[[ImageSpec, ShowStatus, Collection[Artifact]], None]
    _builders: dict[str, Build] = field(default_factory=dict)
    _layers: dict[ImageSpec, set[str]] = field(default_factory=dict)
    _turn: threading.Lock = field(default_factory=threading.Lock)

    def build(self, recipe: Recipe, reference: str, log: Path, status: ShowStatus) -> None:
        fetch = partial(self.fetch, recipe.spec, status)
        try:
            planned = self._assemble(recipe, reference, log, status, fetch)
        except EngineRefused as error:  # For example, a plugin may allow builds but forbid `docker load`.
            self.sources.progress.notice(f"{error.message.rstrip('.')}. The engine builds every layer instead.")
            planned = None
        if rest := planned.rest if planned else recipe:
            fetch(rest.artifacts.values())
            self._builder_on(planned.layers[-1].reference if planned else recipe.base.reference)(
                rest, reference, log, status
            )

    def _assemble(self, recipe: Recipe, reference: str, log: Path, status: ShowStatus, fetch: Fetch) -> Plan | None:
        fetch(packages := recipe.group(Group.PACKAGES))
        store, wheels = self.sources.store, [each for each in packages if not each.is_source_package]
        planned = self._plan(recipe, [each for each in wheels if store.path(each.sha256).stat().st_size > _LARGE_WHEEL])
        if planned and self.engine.loader:
            with scratch_folder(paths.cache_dir() / "scratch", "context") as folder:
                workshop = Workshop(recipe, self.engine.runner, store, folder, log)
                _Assembly(self.engine, self.engine.loader, workshop, planned, status).run(fetch, reference)
        return planned

    def expect(self, recipes: Sequence[Recipe]) -> None:
        """Note the layers that these builds will need, so that `release` keeps them."""
        for recipe in recipes:
            self._plan(recipe)

    def release(self, spec: ImageSpec | None = None) -> None:
        """Remove the cached layers that no unfinished build needs. With no `spec`, all builds have finished."""
        with self._turn:
            self._layers = {each: names for each, names in self._layers.items() if spec and each != spec}
            cached = self.engine.loader.references(LAYER_IMAGES) if self.engine.loader else []
            for reference in set(cached).difference(*self._layers.values()):
                with suppress(EngineRefused):  # A container is using it.
                    self.engine.images.remove(reference)
            pieces.remove_all()

    def _builder_on(self, base: str) -> Build:
        with self._turn:
            if base not in self._builders:
                self._builders[base] = self.engine.builder.start(base, self.matrix, self.sources)
            return self._builders[base]

    def _plan(self, recipe: Recipe, large: Collection[Artifact] = ()) -> Plan | None:
        if not (self.engine.loader and recipe.built_in):
            return None
        planned = plan(
            recipe, self.engine.loader.settings(require_image(self.engine.images, recipe.base.reference)), large
        )
        with self._turn:
            self._layers[recipe.spec] = (
                {each.reference for each in planned.layers if each.is_kept} if planned else set()
            )
        return planned


class _Assembly:
    """One build. `_image` has the first of the plan's layers, and `_waiting` are the next, which are not loaded yet."""

    def __init__(self, engine: Engine, loader: Loader, workshop: Workshop, planned: Plan, status: ShowStatus) -> None:
        self._engine, self._loader, self._workshop, self._plan, self._status = engine, loader, workshop, planned, status
        self._recipe = workshop.recipe
        self._packages: list[Packages] = []
        self._waiting: list[Data] = []
        # Containers are started from two of the layers, so one above them is of no use alone.
        find, needed = engine.images.find, (planned.python, planned.tensorflow)
        usable = takewhile(lambda each: each not in needed or find(each.reference), planned.layers)
        found = (find(each.reference) for each in reversed(list(usable)) if each.is_kept)
        self._image = next(filter(None, found), None) or require_image(engine.images, self._recipe.base.reference)

    @property
    def _count(self) -> int:
        """Return how many of the plan's layers are made."""
        return len(self._image.layers) - len(self._recipe.base.layers) + len(self._waiting)

    def run(self, fetch: Fetch, reference: str) -> None:
        """The work that needs the layers below is done beside the work that does not."""
        missing, end = self._plan.layers[self._count :], self._plan.layers.index(self._plan.tensorflow) + 1
        first = [each for each in missing if each.stage not in ("tensorflow", "image")]
        second = [each for each in self._plan.layers[:end] if each in missing[len(first) :]]
        third = missing[len(first) + len(second) :]
        tensorflow, others = self._packages = [Packages(self._workshop, each) for each in (second, third)]

        def unpack() -> None:
            fetch([*self._artifacts([*second, *third]), *others.tools])
            parallel.together(tensorflow.unpack, others.unpack)

        def add_tensorflow() -> None:
            self._compile(tensorflow)
            self._add(second)

        fetch(self._artifacts(first))
        parallel.together(partial(self._add, first), unpack)
        if tensorflow.is_unfinished or others.is_unfinished:
            self._status("compiling bytecode")
        parallel.together(add_tensorflow, partial(self._compile, others))
        self._add(third)
        if not self._plan.rest:
            self._load(reference, self._plan.settings)

    def _artifacts(self, layers: Sequence[Layer]) -> list[Artifact]:
        return [file for each in layers for file in each.artifacts(self._recipe)]

    def _compile(self, packages: Packages) -> None:
        if packages.is_unfinished:
            packages.compile(require_image(self._engine.images, self._plan.python.reference))

    def _add(self, layers: Sequence[Layer]) -> None:
        for layer in layers:
            self._status(STAGES.get(layer.stage, "installing packages"))
            if not layer.is_kept:
                self._waiting.append(self._made(layer))
                continue
            with pieces.turn(layer.key):
                if found := self._engine.images.find(layer.reference):
                    self._image, self._waiting = found, []
                else:
                    self._waiting.append(self._made(layer))
                    self._load(layer.reference, layer.settings)

    def _made(self, layer: Layer) -> Data:
        if layer.kind == Kind.ARCHIVE:
            return self._workshop.content(layer.files[0])
        with self._workshop.timed(f"make {layer.name}"):
            if layer.kind == Kind.SET_UP:
                return self._set_up(layer)
            packed = next((each.layer(layer) for each in self._packages if layer in each.layers), None)
            return packed or self._workshop.layer_of(self._image, layer)

    def _set_up(self, layer: Layer) -> Data:
        alone = replace(layer, files=tuple(path for path in layer.files if path not in DESCRIPTIONS))
        checksums = {path: each for path, each in self._recipe.checksums.items() if path in alone.files}
        key = digest(self._plan.tensorflow.key, layer.command, checksums)
        if not (piece := pieces.find(key, self._workshop.new_file())):
            made = self._workshop.layer_of(require_image(self._engine.images, self._plan.tensorflow.reference), alone)
            piece = pieces.keep(key, made.save(self._workshop.new_file()))
        own = (
            entry(f"opt/tfmatrix/{path.removeprefix('image/')}", self._workshop.content(path)) for path in DESCRIPTIONS
        )
        return archive([*entries_of(piece).values(), *own])

    def _load(self, reference: str, settings: Mapping[str, Any]) -> None:
        with self._workshop.timed(f"load {self._plan.layers[self._count - 1].name}"):
            digests = [*self._image.layers, *(each.digest for each in self._waiting)]
            config = _config(self._recipe, self._plan.layers[: self._count], digests, settings)
            self._loader.load(self._image, self._waiting, config, reference, is_local=self._recipe.is_local)
        self._image, self._waiting = require_image(self._engine.images, reference), []


def _config(
    recipe: Recipe, layers: Sequence[Layer], digests: Sequence[str], settings: Mapping[str, Any]
) -> dict[str, Any]:
    """A shared layer has the same entry in every image's history. The last entry tells when the image was made."""
    now, fixed = (
        each.strftime("%Y-%m-%dT%H:%M:%SZ") for each in (datetime.now(UTC), datetime.fromtimestamp(TIME, UTC))
    )
    commands = [*(f"FROM {recipe.base.reference}" for _ in recipe.base.layers), *(each.command for each in layers)]
    history = [
        {"created": fixed, "created_by": f"{command} # {layer[7:19]}"}
        for command, layer in zip(commands, digests, strict=True)
    ]
    return dict(zip(("os", "architecture"), PLATFORM.split("/"), strict=True)) | {
        "created": now,
        "config": settings,
        "rootfs": {"type": "layers", "diff_ids": digests},
        "history": [*history, {"created": now, "created_by": "tfmatrix", "empty_layer": True}],
    }
