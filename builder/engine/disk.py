"""Finds how much disk space is free for the store and for the engine."""

import os
import shutil
from pathlib import Path

from builder import paths
from builder.engine.model import EngineInfo

# The engine's disk goes by the engine's name.
STORE = "the store"


def folders(info: EngineInfo | None) -> dict[str, Path]:
    """Return, for each disk, the nearest folder that exists and may be read. A remote engine's disk is left out."""
    named = {STORE: paths.cache_dir()} | ({info.name: info.storage} if info and info.is_local else {})
    return {
        name: next(each for each in (folder, *folder.parents) if os.access(each, os.F_OK))
        for name, folder in named.items()
    }


def free_bytes(info: EngineInfo | None = None) -> dict[str, int]:
    return {name: shutil.disk_usage(folder).free for name, folder in folders(info).items()}


def is_one_disk(info: EngineInfo) -> bool:
    seen = folders(info)
    return len(seen) > 1 and len({folder.stat().st_dev for folder in seen.values()}) == 1
