"""Turns Python packages into pieces of layers. Each wheel is unpacked and compiled once, and shared by all images."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from builder import parallel
from builder.engine.archives import Data, archive, entries_of
from builder.engine.model import BuildFailed, ImageInfo
from builder.errors import TfmatrixError
from builder.fetch.artifact import Artifact
from builder.files import TIME
from builder.layers import pieces
from builder.layers.plan import Kind, Layer, digest
from builder.layers.wheels import NeedsPip, Unpacked
from builder.layers.workshop import Workshop
from builder.lock.model import Group

_JOBS = min(os.cpu_count() or 1, 4)
_COMPILER, _BUILDER = "scripts/compile-bytecode.py", "scripts/build-wheels"
_COMPILE = f'PYTHONHASHSEED=0 python -S -B -W ignore /mnt/compile-bytecode.py {TIME} /mnt/sources /mnt/out "$(nproc)"'
_BUILD = f"PIP_COMPILE=0 SOURCE_DATE_EPOCH={TIME} sh /mnt/build-wheels && mv /wheels/* /mnt/out"


@dataclass(frozen=True)
class _Unit:
    """One wheel, or the source packages of one layer with the `tools` that build them.

    Source packages run code. So they see no other package, and all that are built together are in the `key`.
    """

    key: str
    packages: tuple[Artifact, ...]
    tools: tuple[Artifact, ...] = ()
    strips: bool = False

    @property
    def is_source(self) -> bool:
        return self.packages[0].is_source_package


class Packages:
    """Serves those of some layers that hold packages. Call `unpack`, which needs no Python, `compile`, then `layer`."""

    def __init__(self, workshop: Workshop, layers: Iterable[Layer]) -> None:
        self.workshop, self.layers = workshop, [each for each in layers if each.kind == Kind.PACKAGES]
        units = [unit for layer in self.layers for unit in self._units(layer)]
        self._done: dict[_Unit, Path | None] = {
            unit: path for unit in units if (path := pieces.find(unit.key, workshop.new_file()))
        }
        self._missing = [unit for unit in units if unit not in self._done]
        self._unpacked: dict[_Unit, Unpacked] = {}

    @property
    def is_unfinished(self) -> bool:
        return bool(self._missing)

    @property
    def tools(self) -> list[Artifact]:
        return [each for unit in self._missing for each in unit.tools]

    def unpack(self) -> None:
        wheels = [unit for unit in self._missing if not unit.is_source]
        wheels.sort(key=lambda unit: -self.workshop.store.path(unit.packages[0].sha256).stat().st_size)
        with self._timed("unpack") if wheels else nullcontext():
            parallel.every(lambda unit: self._install(unit, self._stored(unit.packages)), wheels, _JOBS)

    def compile(self, python: ImageInfo) -> None:
        if sources := [unit for unit in self._missing if unit.is_source]:
            with self.workshop.timed("build source packages"):
                parallel.every(lambda unit: self._build(unit, python), sources, _JOBS)
        batches = {
            f"sources/{path.name}": Data.of_file(path) for each in self._unpacked.values() for path in each.batches
        }
        with self._timed("compile"):
            try:
                bytecode = self.workshop.run(python, _COMPILE, [_COMPILER], batches) if batches else {}
            except BuildFailed as failure:  # An old Python crashes on code that is nested very deeply.
                for unit in self._unpacked:
                    self._leave_to_pip(unit, failure)
                return
            for unit, each in self._unpacked.items():
                each.finish(b"".join(bytecode[path.name]) for path in each.batches)
                # TensorFlow's own wheel is too large to keep twice, and its layer is shared as a whole.
                self._done[unit] = each.path if unit.strips else pieces.keep(unit.key, each.path)

    def layer(self, layer: Layer) -> Data | None:
        """Return None if a package needs pip. Where two packages have the same file, the later one wins."""
        found = [self._done[unit] for unit in self._units(layer)]
        if not all(found):
            return None
        return archive({name: each for path in found if path for name, each in entries_of(path).items()}.values())

    def _units(self, layer: Layer) -> Iterator[_Unit]:
        recipe, packages = self.workshop.recipe, layer.packages(self.workshop.recipe)
        python = [each.sha256 for each in (*recipe.group(Group.PYTHON), *recipe.group(Group.PIP))]
        scripts = [recipe.files[path].data.decode() for path in (_COMPILER, _BUILDER)]

        def unit(packages: Sequence[Artifact], tools: Sequence[Artifact] = ()) -> _Unit:
            key = digest(
                python, scripts, [each.sha256 for each in packages], [each.sha256 for each in tools], layer.strips
            )
            return _Unit(key, tuple(packages), tuple(tools), layer.strips)

        yield from (unit([each]) for each in packages if not each.is_source_package)
        if sources := [each for each in packages if each.is_source_package]:
            installed = (*recipe.group(Group.DEPENDENCIES), *recipe.group(Group.PACKAGES))
            tools = {each.name: each for each in installed if each.name in ("setuptools", "wheel")}
            yield unit(sources, [*(tools | {each.name: each for each in recipe.group(Group.BUILD_TOOLS)}).values()])

    def _timed(self, verb: str) -> AbstractContextManager[None]:
        return self.workshop.timed(f"{verb} {self.layers[0].name}")

    def _stored(self, artifacts: Iterable[Artifact]) -> dict[str, Path]:
        return {each.file: self.workshop.store.path(each.sha256) for each in artifacts}

    def _install(self, unit: _Unit, wheels: dict[str, Path]) -> None:
        unpacked = Unpacked(self.workshop.new_file(), self.workshop.recipe.spec.stack.python, strips=unit.strips)
        try:
            for name, path in sorted(wheels.items()):
                with path.open("rb") as wheel:
                    unpacked.install(wheel, name)
        except NeedsPip as reason:
            self._leave_to_pip(unit, reason)
        else:
            self._unpacked[unit] = unpacked

    def _build(self, unit: _Unit, python: ImageInfo) -> None:
        folders = {"compiled": self._stored(unit.packages), "build-tools": self._stored(unit.tools)}
        given = {f"{folder}/{name}": Data.of_file(path) for folder in folders for name, path in folders[folder].items()}
        try:
            built = self.workshop.run(python, _BUILD, [_BUILDER], given)
        except BuildFailed as failure:  # Its setup.py may import a package that it does not name.
            return self._leave_to_pip(unit, failure)
        return self._install(unit, {name: data.save(self.workshop.new_file()) for name, data in built.items()})

    def _leave_to_pip(self, unit: _Unit, reason: NeedsPip | TfmatrixError) -> None:
        self.workshop.note(f"pip will install the layer that has {unit.packages[0].file}. {reason.args[0]}")
        self._done[unit] = None
