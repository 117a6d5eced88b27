"""Finds the matrix that a command works on, and its lock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from builder import paths
from builder.errors import InputError
from builder.matrix.load import load_matrix
from builder.matrix.select import select
from builder.matrix.spec import ImageSpec, Matrix


@dataclass(frozen=True)
class Workspace:
    """For the built-in matrix, new lock entries go to the user's data folder and override the shipped lock."""

    matrix: Matrix
    lock_path: Path
    built_in: bool = False

    @classmethod
    def open(cls, file: Path | None = None) -> "Workspace":
        if file is None and not paths.LOCAL_MATRIX.exists():
            matrix = replace(load_matrix(paths.BUILT_IN_MATRIX), name="the built-in matrix")
            return cls(matrix, paths.data_dir() / "matrix.lock", built_in=True)
        file = file or paths.LOCAL_MATRIX
        if file.suffix == ".lock":
            raise InputError(f"{file} is a lock, not a matrix.", f"Use -f {file.with_suffix('.yaml')}.")
        return cls(load_matrix(file), file.with_suffix(".lock"))

    def select(self, selectors: Sequence[str]) -> list[ImageSpec]:
        """Return the images that the selectors match, or every image if there is no selector."""
        is_ours = self.built_in or self.lock_path.resolve() == paths.BUILT_IN_LOCK  # In a clone, as the README starts.
        return select(self.matrix, selectors, beyond=is_ours) if selectors else list(self.matrix.images)
