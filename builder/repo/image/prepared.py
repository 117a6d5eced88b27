"""Keeps what `run --prepare` has learned from the network, so that a job on an offline node need not ask again."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from builder.repo.image.lock import LockedRepo
from builder.repo.source.cached import cache_file, read_checked, write_checked


@dataclass(frozen=True)
class Prepared:
    """`modules` are those of the repo's declared packages. `images` are those that were built for it."""

    modules: Mapping[str, Collection[str]] = field(default_factory=dict)
    images: Collection[str] = ()

    def has(self, locked: LockedRepo) -> bool:
        return _key(locked) in self.images


def recall(root: Path) -> Prepared:
    with suppress(OSError, ValueError, TypeError):
        return Prepared(**json.loads(read_checked(_file(root)) or ""))
    return Prepared()


def keep(root: Path, modules: Mapping[str, Collection[str]], locked: LockedRepo) -> None:
    before = recall(root)
    known = {name: sorted(found) for name, found in {**before.modules, **modules}.items()}
    write_checked(_file(root), json.dumps({"modules": known, "images": sorted({*before.images, _key(locked)})}))


def _key(locked: LockedRepo) -> str:
    return f"{locked.workspace.lock_path.stem} {locked.spec.full_tag}"


def _file(root: Path) -> Path:
    return cache_file(root, "prepared.json")
