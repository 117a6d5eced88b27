"""Writes the text of an export's files. Every value is quoted for the language that it goes into."""

import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2

from builder.engine.model import PODMAN, EngineInfo, GpuMethod
from builder.errors import InputError
from builder.export.model import Export
from builder.matrix.spec import ImageSpec
from builder.repo.source.checkout import MOUNT

LAUNCHER, KERNEL_LAUNCHER = "tfmatrix-exec", "tfmatrix-kernel"
_DESCRIPTION = "org.opencontainers.image.description"


def lua(text: object) -> str:
    """Quote text as a Lua string, in which a backslash and three digits stand for any byte."""
    plain = (chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03}" for byte in str(text).encode())
    return '"' + "".join(plain).replace("\\010", "\\n") + '"'


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("builder.export"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters |= {"shell": lambda value: shlex.quote(str(value)), "lua": lua}


@dataclass(frozen=True)
class Tester:
    """Says how a job calls tfmatrix. `folders` are the variables that move its files.

    A cluster that gives whole nodes refuses a job with --gres, and has `has_gres` off.
    """

    tfmatrix: Sequence[str]
    matrix: Path | None
    folders: Mapping[str, str]
    has_gres: bool = True


def programs_of(spec: ImageSpec) -> list[str]:
    return ["python", f"python{spec.stack.python[0]}", "pip", "tensorboard", "tfmatrix-selftest"]


def launcher(export: Export, apptainer: str) -> str:
    return _TEMPLATES.get_template("launcher.sh.j2").render(export=export, apptainer=apptainer)


def modulefile(export: Export) -> str:
    description = export.image.labels.get(_DESCRIPTION, export.title)
    template = _TEMPLATES.get_template("module.lua.j2")
    return template.render(export=export, description=description, programs=programs_of(export.spec))


def kernel_spec(export: Export) -> str:
    argv = [str(export.programs / KERNEL_LAUNCHER), "{connection_file}"]
    return json.dumps({"argv": argv, "display_name": export.title, "language": "python"}, indent=2) + "\n"


def job(specs: Sequence[ImageSpec], out: Path, tester: Tester, *, is_array: bool) -> str:
    return _TEMPLATES.get_template("test.sbatch.j2").render(
        selectors=[spec.reference if spec.is_derived else spec.tag for spec in specs],
        with_gpu=any(spec.stack.toolkit for spec in specs),
        is_array=is_array,
        out=out,
        **vars(tester),
    )


def devcontainer(export: Export, info: EngineInfo, gpu_method: GpuMethod | None = None) -> str:
    """The editor adds --gpus by itself only where Docker lists the runtime nvidia. `gpu_method` is for other hosts."""
    if any("${" in value for value in export.variables.values()):  # The format has no way to quote that.
        raise InputError("A folder of the repo has ${ in its name, which VS Code would expand.", "Rename it.")
    with_gpu, on_podman = bool(export.spec.stack.toolkit), info.name == PODMAN
    flags = ["--security-opt=label=disable"] if on_podman or info.has_selinux else []
    if gpu_method == GpuMethod.CDI or (on_podman and with_gpu and info.cdi_gpus):
        flags.append("--device=nvidia.com/gpu=all")
    elif gpu_method:
        flags.append("--gpus=all")
    document = {
        "name": export.title,
        "image": export.spec.reference,
        "workspaceFolder": MOUNT,
        "workspaceMount": f"type=bind,source=${{localWorkspaceFolder}},target={MOUNT}",
        "containerUser": info.caller,
        "updateRemoteUserUID": False,
        "init": True,
        # The image's name may belong to somebody else on Docker Hub.
        "runArgs": ["--pull=never", "--shm-size=1g", *flags],
        "containerEnv": dict(export.variables),
        **({"hostRequirements": {"gpu": "optional"}} if with_gpu and not on_podman and not gpu_method else {}),
        "customizations": {
            "vscode": {
                "extensions": ["ms-python.python"],
                "settings": {"python.defaultInterpreterPath": "/opt/python/bin/python"},
            }
        },
    }
    return json.dumps(document, indent=2) + "\n"
