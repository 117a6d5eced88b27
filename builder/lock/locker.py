"""Locks one image at a time, reusing whatever is locked already so that images share their layers."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from builder.catalog.load import tools
from builder.catalog.model import GpuCode, Stack
from builder.catalog.versions import series_of
from builder.errors import InputError
from builder.lock.metadata import UNREADABLE
from builder.lock.model import OWN, Artifact, Group, Lock, LockedImage, Request
from builder.lock.package_reader import PackageReader
from builder.lock.python_packages import lock_packages, lock_pip
from builder.lock.sources import Sources
from builder.lock.target import Target
from builder.lock.wheel_contents import check_fits, read_contents
from builder.matrix.spec import ImageSpec, OwnWheel


class Locker:
    """`own` is the matrix's lock and `shipped` the tool's. With `upgrade`, neither is reused."""

    def __init__(self, sources: Sources, own: Lock, shipped: Lock, *, upgrade: bool = False) -> None:
        self._sources = sources
        self._own = {} if upgrade else own
        self._shipped = shipped
        self._known = [] if upgrade else [*own.values(), *shipped.values()]

    @cached_property
    def _reader(self) -> PackageReader:
        return PackageReader(self._sources.indexes.http, self._sources.store, self._sources.progress)

    def lock(self, spec: ImageSpec) -> LockedImage:
        request = Request.of(spec)
        if same := self._find(lambda other: other == request):
            return same

        own, gpu_code = self._own_wheel(spec.wheel, spec.stack) if spec.wheel else (None, None)
        groups = self._conda_groups(spec)
        target = Target(next(each.version for each in groups[Group.PYTHON] if each.name == "python"))
        indexes = self._sources.indexes
        groups[Group.PIP] = self._reused(Group.PIP, lambda other: other.python == request.python) or lock_pip(
            spec, target, indexes, self._reader
        )

        plain = replace(request, pip=(), override=())
        earlier = self._own.get(spec.full_tag)
        if not earlier or earlier.request.override != request.override:  # What an override forced goes with it.
            earlier = self._find(lambda other: other == plain)
        packages, ranges = lock_packages(spec, target, indexes, self._reader, earlier, self._tested(spec))
        groups |= packages | ({Group.TENSORFLOW: (own,)} if own else {})

        image = LockedImage(request, {group: files for group, files in groups.items() if files}, ranges, gpu_code)
        self._known.insert(0, image)
        return image

    def _own_wheel(self, wheel: OwnWheel, stack: Stack) -> tuple[Artifact, GpuCode | None]:
        """Put it in the store, and check the entry against what it holds."""
        artifact = Artifact(wheel.build.package, wheel.build.version, wheel.file, wheel.sha256, OWN)
        (path,) = self._sources.require(artifact, places=[wheel.location])
        try:
            contents = read_contents(path)
        except UNREADABLE as error:
            raise InputError(f"{wheel.file} cannot be read: {error}.", "Use the wheel that the build made.") from None
        check_fits(wheel.file, contents, stack)
        return artifact, contents.code if contents.cuda else None

    def _conda_groups(self, spec: ImageSpec) -> dict[Group, tuple[Artifact, ...]]:
        stack = spec.stack

        def solve(*specs: str, with_dependencies: bool = False) -> tuple[Artifact, ...]:
            return self._sources.channel.solve(specs, with_dependencies=with_dependencies)

        groups = {
            Group.INSTALLER: self._reused(Group.INSTALLER) or solve(tools().installer),
            # conda-forge has PyPy under the same name, with builds that end in _pypy.
            Group.PYTHON: self._reused(Group.PYTHON, lambda other: other.python == stack.python)
            or solve(f"python {stack.python}.* h*", *tools().with_python, with_dependencies=True),
        }
        if stack.toolkit and stack.cudnn:
            groups[Group.CUDA] = self._reused(
                Group.CUDA, lambda other: (other.cuda, other.cudnn) == (stack.cuda, stack.cudnn)
            ) or solve(stack.toolkit.conda, stack.toolkit.cudnn[stack.cudnn])
        if stack.needs_driver_stub:
            groups[Group.DRIVER_STUB] = self._reused(Group.DRIVER_STUB) or solve(tools().driver_stub)
        return groups

    def _find(self, fits: Callable[[Request], bool]) -> LockedImage | None:
        return next((image for image in self._known if fits(image.request)), None)

    def _reused(self, group: Group, fits: Callable[[Request], bool] = lambda other: True) -> tuple[Artifact, ...]:
        return next((image.files(group) for image in self._known if image.files(group) and fits(image.request)), ())

    def _tested(self, spec: ImageSpec) -> LockedImage | None:
        """The shipped image of the same series, on the same Python if there is one."""
        series = [
            image
            for image in self._shipped.values()
            if series_of(image.files(Group.TENSORFLOW)[0].version) == spec.stack.release.series
        ]
        return max(series, key=lambda image: image.request.python == spec.stack.python, default=None)
