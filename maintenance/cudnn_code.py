"""Writes which GPUs each cuDNN in the catalog holds code for: python -m maintenance.cudnn_code [CUDA ...]

It reads the packages one at a time, and keeps none that the store lacked.
"""

import argparse
import re
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import yaml
import zstandard

from builder import files, paths
from builder.catalog.gpu_code import capability_of
from builder.catalog.load import DATA, toolkits
from builder.catalog.model import Module, Toolkit
from builder.catalog.versions import numbers
from builder.cli.display import showing_progress
from builder.errors import TfmatrixError, either
from builder.fetch.sources import Sources
from builder.lock.binaries import fat_binaries
from builder.lock.cuda_packages import lock_cuda
from builder.lock.python.package_reader import PackageReader
from builder.lock.wheel_contents import module_of
from builder.matrix.spec import Mirrors
from maintenance.catalog_entry import flow

_LIBRARY = re.compile(r"(^|/)libcudnn\w*\.so[.\d]*$")


def libraries(path: Path, name: str) -> Iterator[IO[bytes]]:
    """Open each cuDNN library in the wheel or conda package at `path`, whose file name is `name`."""
    if name.endswith(".tar.bz2"):
        with tarfile.open(path) as tar:
            yield from _in_tar(tar)
        return
    with zipfile.ZipFile(path) as archive:
        for member in archive.namelist():
            with archive.open(member) as file:
                if _LIBRARY.search(member):
                    yield file
                elif member.startswith("pkg-"):
                    with tarfile.open(fileobj=zstandard.ZstdDecompressor().stream_reader(file), mode="r|") as tar:
                        yield from _in_tar(tar)


def _in_tar(tar: tarfile.TarFile) -> Iterator[IO[bytes]]:
    for member in tar:
        if member.isfile() and _LIBRARY.search(member.name) and (file := tar.extractfile(member)):
            yield file


def code_facts(*libraries: Iterable[Module]) -> dict[str, Any]:
    """Each library must hold code for a GPU: from 9.11 on, one still has some for GPUs that the others have dropped.

    A module is taken to be built for all GPUs when it has machine code for both the lowest and the highest major.
    """
    by_library = [{module: list(map(capability_of, module.machine_code)) for module in each} for each in libraries]
    built = {module: found for each in by_library for module, found in each.items()}
    capabilities = [[each for found in library.values() for each in found] for library in by_library]
    lowest = max((min(each, key=numbers) for each in capabilities if each), key=numbers)
    highest = max((each for found in capabilities for each in found), key=numbers)
    ends = {numbers(lowest)[0], numbers(highest)[0]}
    general = [module for module, found in built.items() if ends <= {numbers(each)[0] for each in found}]
    return {"lowest": lowest, "highest": highest, "ptx": bool(general) and all(module.ptx for module in general)}


def read_cudnn(toolkit: Toolkit, version: str, sources: Sources) -> dict[str, Any]:
    # conda-forge has one build of a cuDNN for each CUDA, which the toolkit's own package selects.
    specs = [toolkit.cudnn[version], *(spec for spec in toolkit.packages if spec.startswith("conda:"))]
    locked = lock_cuda(specs, sources, PackageReader(sources.indexes.http, sources.store, sources.progress))
    (package,) = (each for each in locked if "cudnn" in each.name)
    sources.cache.mkdir(parents=True, exist_ok=True)
    with (
        sources.progress.task(package.file, "reading"),
        tempfile.TemporaryDirectory(prefix="cudnn-", dir=sources.cache) as folder,
    ):
        holder = sources if sources.store.holds(package.sha256) else replace(sources, cache=Path(folder))
        (path,) = holder.require(package)
        modules = [set(map(module_of, fat_binaries(file))) for file in libraries(path, package.file)]
    return code_facts(*modules) | {"file": package.file}


def with_facts(text: str, cuda: str, facts: Mapping[str, Any]) -> str:
    """Return the file's text with these facts for one CUDA. Its comment and the other entries stay as they are."""
    entries = (yaml.safe_load(text) or {}) | {cuda: facts}
    lines = [text.partition("\n\n")[0].rstrip("\n"), ""]
    for version in sorted(entries, key=numbers):
        lines += [f'"{version}":', *(f'  "{cudnn}": {flow(code)}' for cudnn, code in entries[version].items())]
    return "\n".join(lines) + "\n"


def write_facts(chosen: Iterable[Toolkit], catalog: Path, sources: Sources) -> None:
    for toolkit in chosen:
        facts = {version: read_cudnn(toolkit, version, sources) for version in toolkit.cudnn}
        files.write_text(catalog, with_facts(catalog.read_text(), toolkit.version, facts))
        for version, code in facts.items():
            print(f"cuDNN {version} for CUDA {toolkit.version}: {code['lowest']} to {code['highest']}")


def main() -> None:
    reachable = [version for version, toolkit in toolkits().items() if not toolkit.unbuilt]
    parser = argparse.ArgumentParser(prog="python -m maintenance.cudnn_code", description=__doc__)
    parser.add_argument("cuda", nargs="*", default=reachable, help=f"{either(reachable)} (default: all of them)")
    versions = parser.parse_args().cuda
    if unknown := [version for version in versions if version not in reachable]:
        parser.error(f"The cuDNN of CUDA {unknown[0]} cannot be read. Name {either(reachable)}.")
    try:
        with showing_progress() as progress:
            sources = Sources(paths.cache_dir(), Mirrors(), progress)
            write_facts([toolkits()[version] for version in versions], DATA / "cudnn.yaml", sources)
    except TfmatrixError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
