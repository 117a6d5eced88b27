"""Turns a locked image into a recipe, which holds everything that its build reads."""

import hashlib
import io
import json
import tarfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from importlib.metadata import version

from builder.catalog.packages import name_of
from builder.fetch.artifact import OWN, Artifact
from builder.files import TIME
from builder.lock.model import Group, LockedImage
from builder.matrix.spec import ImageSpec
from builder.recipe.identity import INPUTS_LABEL, LABEL_PREFIX, SOURCE_LABEL
from builder.recipe.labels import labels
from builder.recipe.manifest import constraints, gpu_advice, installed, manifest, versions
from builder.recipe.templates import File, Templates, quoted


@dataclass(frozen=True)
class Base:
    """`layers` identify the exact image behind the name. They are empty if no engine was asked.

    If the base is a tfmatrix image, `has` holds the SHA-256 of its locked files. Those are not installed again.
    """

    reference: str
    layers: tuple[str, ...] = ()
    has: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Recipe:
    """The keys of `files` and `artifacts` are paths in the build context. `source` is the matrix's web address.

    An image that `is_local` is not meant to be pushed, so a quick build matters more than small layers. `built_in` is
    the Dockerfile that no user's template has changed, if the image starts from a plain base with the built-in scripts.
    A recipe with `same_inputs` gives the same files as the recipe that has those inputs, and so counts as that one.
    """

    spec: ImageSpec
    base: Base
    files: Mapping[str, File]
    artifacts: Mapping[str, Artifact]
    source: str | None = None
    is_local: bool = False
    built_in: str = ""
    same_inputs: str | None = None

    def group(self, group: Group) -> list[Artifact]:
        return [artifact for path, artifact in self.artifacts.items() if path.startswith(f"{group}/")]

    @property
    def context_files(self) -> dict[str, File]:
        """Return the files to write. The Dockerfile gains the labels that are not inputs themselves.

        They come after the template's text, so that no template can lose them. A template's own source label wins.
        """
        dockerfile = self.files["Dockerfile"].data.decode().rstrip()
        lines = [dockerfile, f"LABEL {LABEL_PREFIX}version={quoted(version('tfmatrix'))}"]
        lines += ["", "# If you change this folder, delete the next line."]
        lines.append(f"LABEL {INPUTS_LABEL}={quoted(self.inputs)}")
        if self.source and SOURCE_LABEL not in dockerfile:
            lines.append(f"LABEL {SOURCE_LABEL}={quoted(self.source)}")
        return {**self.files, "Dockerfile": File("\n".join([*lines, ""]).encode())}

    @property
    def checksums(self) -> dict[str, str]:
        """Return the SHA-256 of each file in the build context."""
        return self._checksums(self.context_files)

    def _checksums(self, contents: Mapping[str, File]) -> dict[str, str]:
        files = {path: hashlib.sha256(file.data).hexdigest() for path, file in contents.items()}
        return dict(sorted((files | {path: artifact.sha256 for path, artifact in self.artifacts.items()}).items()))

    @property
    def inputs(self) -> str:
        """Return a hash of the build's inputs. An image whose label holds this hash is up to date."""
        own = json.dumps([self.base.layers, self._checksums(self.files)])
        return self.same_inputs or hashlib.sha256(own.encode()).hexdigest()


def render(spec: ImageSpec, locked: LockedImage, base: Base, templates: Templates, source: str | None = None) -> Recipe:
    to_add = {group: tuple(each for each in locked.files(group) if each.sha256 not in base.has) for group in Group}
    if to_add[Group.COMPILERS]:  # They have a prefix of their own, so they also need the files that Python has.
        to_add[Group.COMPILERS] = locked.files(Group.COMPILERS)
    to_add[Group.KERNELS_PYTHON] = locked.files(Group.KERNELS_PYTHON) if to_add[Group.KERNELS] else ()
    variables = {
        "image": spec,
        "stack": spec.stack,
        "base": base.reference,
        "files": {str(group): found for group, found in to_add.items()},
        "versions": versions(locked),
        "pip_names": sorted(set(map(name_of, spec.pip))),
        "labels": labels(spec, locked, base.reference),
        "constraints": constraints(spec, locked),
    }
    described = manifest(spec, locked) | {"gpus": gpu_advice(spec.stack.with_code(locked.gpu_code))}
    described |= {"files": list(map(asdict, installed(locked)))}
    dockerfile = "Dockerfile.on-top.j2" if base.has else spec.stack.vendor.template
    texts = {
        "Dockerfile": templates.render(dockerfile, spec.tag, variables),
        "image/constraints.txt": templates.render("constraints.txt.j2", spec.tag, variables),
        "image/image.json": json.dumps(described, indent=2) + "\n",
    }
    artifacts = {f"{group}/{artifact.file}": artifact for group in Group for artifact in to_add[group]}
    trees = {f"trees/{tree.file}": Artifact(tree.file, "0", tree.file, tree.sha256, OWN) for tree in spec.trees}
    wanted = {"devel": spec.stack.devel, "bridge": spec.stack.kernels}
    left_out = tuple(f"image/tfmatrix_{package}/" for package, is_wanted in wanted.items() if not is_wanted)
    plain = {path: file for path, file in templates.files.items() if not path.startswith(left_out)}
    if spec.stack.devel:  # Its step needs no more than this, and so stays cached when the packages change.
        releases = {key: described[key] for key in ("tensorflow", "kernels")}
        texts["devel.json"] = json.dumps(releases | described["devel"]) + "\n"
    return Recipe(
        spec=spec,
        base=base,
        files={
            "mount-points.tar": _mount_points(),
            **plain,
            **{path: File(text.encode()) for path, text in texts.items()},
        },
        artifacts=artifacts | trees,
        source=source,
        built_in=templates.built_in(spec.tag, variables) if dockerfile == "Dockerfile.j2" else "",
    )


def _mount_points() -> File:
    """Return an archive, since a plain file would bring the time at which it was written into the image."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in ("etc", "etc/hosts", "etc/resolv.conf"):
            member = tarfile.TarInfo(name)
            member.mtime = TIME
            if name == "etc":
                member.type, member.mode = tarfile.DIRTYPE, 0o755
            archive.addfile(member)
    return File(data.getvalue())
