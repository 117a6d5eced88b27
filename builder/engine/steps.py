"""Holds what every builder needs to know of the Dockerfile's steps."""

import shutil
from pathlib import Path

from builder.fetch.settings import host_ca

STAGES = {
    "cuda": "installing CUDA",
    "kernels": "installing the kernels",
    "python": "installing Python",
    "tensorflow": "installing TensorFlow",
    "compilers": "installing the compilers",
    "nvcc": "installing nvcc",
    "wheels": "building source packages",
}


def write_apt_secrets(folder: Path, mirror: str | None) -> list[str]:
    """Write the host's apt mirror and CA, and return the names of their files, which are also the secrets' IDs."""
    if mirror:
        (folder / "apt-mirror").write_text(mirror)
    if (ca := host_ca()) and Path(ca).is_file():
        shutil.copyfile(ca, folder / "apt-ca")
    return [name for name in ("apt-mirror", "apt-ca") if (folder / name).exists()]
