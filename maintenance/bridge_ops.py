"""Writes docs/bridge-ops.md from the real wheels: python -m maintenance.bridge_ops [KERNELS]

For each series from 0.12 to 1.15 it builds the CPU twin, and compares the two libraries' ops in a container.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from builder import files, paths
from builder.catalog.load import releases
from builder.catalog.versions import numbers
from builder.engine.archives import archive_of
from builder.engine.choose import choose_engine
from builder.engine.model import ContainerSpec, up_to
from builder.errors import TfmatrixError
from builder.matrix.load import parse_matrix
from builder.pipeline.build import BuildOptions, build_images
from builder.progress import Progress
from builder.recipe.templates import Templates
from builder.workspace import Workspace

PAGE = paths.SHIPPED / "docs/bridge-ops.md"
_INTRODUCTION = """# The ops that the bridge does not pass on

`python -m maintenance.bridge_ops` writes this page from the real wheels of 0.12 to 1.15 and the kernels of {kernels}.
Each op is listed under the releases in which [the bridge](bridge.md#ops) treats it so. Ops for TPUs are left out.
"""
_HEADINGS = {
    "rewritten": "Rewritten to equal ops",
    "changed": "On the old kernel, where the results would differ",
    "narrowed": "On the old kernel, for a type that the kernels now refuse",
    "callback": "On the old kernel",
    "group": "On the old kernel, with all ops that share their state",
    "whole": "Their whole graph runs on the old release",
}


def fates_in(series: str, kernels: str) -> dict[str, str]:
    entry = f'{{tensorflow: "{series}", cuda: none, kernels: "{kernels}"}}'
    matrix = parse_matrix(series, f"repository: localhost/tfmatrix/ops\nimages: [{entry}]".encode())
    (spec,), engine = matrix.images, choose_engine()
    workspace = Workspace(matrix, paths.cache_dir() / "bridge-ops" / f"{series}.lock")
    (outcome,) = build_images(engine, workspace, [spec], BuildOptions(Templates(), smoke=None), Progress())
    if outcome.error:
        raise outcome.error
    script = archive_of({"list_ops.py": Path(__file__).with_name("list_bridge_ops.py").read_bytes()})
    container = ContainerSpec(spec.reference, ["python", "/tmp/list_ops.py"], archives=[("/tmp", script)])
    finished = engine.runner.run(container, up_to(300))
    for reference in spec.references:
        engine.images.remove(reference)
    if finished.exit_code != 0:
        raise TfmatrixError(f"Listing the ops of {series} failed.", finished.stderr[-1500:])
    return dict(json.loads(finished.stdout.splitlines()[-1]))


def page(fates: Mapping[str, Mapping[str, str]], kernels: str) -> str:
    """`fates` go by series, oldest first."""
    lines = [_INTRODUCTION.format(kernels=kernels)]
    for fate, heading in _HEADINGS.items():
        rows = defaultdict(list)
        for op in sorted({op for ops in fates.values() for op in ops if ops[op] == fate}):
            having = [series for series, ops in fates.items() if ops.get(op) == fate]
            rows[having[0], having[-1]].append(op)
        lines += [f"## {heading}\n", "| Releases | Ops |", "|---|---|"]
        for span in sorted(rows, key=lambda span: list(map(numbers, span))):
            lines.append(f"| {' to '.join(dict.fromkeys(span))} | {', '.join(rows[span])} |")
        lines.append("")
    return "\n".join(lines)


def main(kernels: str = "2.21") -> None:
    old = [series for series in releases() if numbers(series) < (2,)]
    files.write_text(PAGE, page({series: fates_in(series, kernels) for series in old}, kernels))


if __name__ == "__main__":
    main(*sys.argv[1:])
