"""Prints a plan for `inspect`."""

from dataclasses import asdict
from itertools import groupby
from typing import Any

import typer

from builder.cli.output import print_table, print_wrapped
from builder.repo.choose.compilers import COMPILERS
from builder.repo.choose.plan import Plan
from builder.repo.scan.evidence import DATE, PYTHON, TENSORFLOW, Evidence
from builder.text import printable


def plan_json(plan: Plan) -> dict[str, Any]:
    placement = plan.choice.placement
    return {
        "tensorflow": plan.choice.release.version,
        "python": plan.choice.python,
        "date": plan.choice.date.isoformat(),
        "packages": plan.requirements,
        "apt": plan.apt(),
        "flavor": plan.flavor,
        "python2": plan.choice.translated,
        "written_for": plan.written_for,
        "devel": plan.compilers.devel,
        "build_scripts": [{"file": each.path, "command": each.command} for each in plan.compilers.scripts],
        "cuda": placement.toolkit.version if placement.toolkit else None,
        "kernels": placement.kernels.version if placement.kernels else None,
        "device": placement.says,
        "unknown_imports": sorted(use.what for use in plan.packages.unknown),
        "warnings": plan.warnings,
        "evidence": [asdict(each) for each in plan.evidence],
    }


def print_plan(plan: Plan) -> None:
    choice, flavor, kernels = plan.choice, plan.choice.placement.flavor, plan.choice.placement.kernels
    titles = {
        TENSORFLOW: f"TensorFlow {choice.release.version}"
        + (f", as {flavor.title}" if flavor else "")
        + (f", on the kernels of {kernels.version}" if kernels else ""),
        PYTHON: f"Python {choice.python}",
        DATE: f"Date {choice.date}",
        COMPILERS: "Compilers: " + ("the image has them" if plan.compilers.devel else "none, unless you give --devel"),
    }
    for title, evidence in groupby(plan.evidence, key=lambda each: titles.get(each.about, "Packages")):
        listed = ", ".join([*plan.requirements, *(f"{each} (Debian)" for each in plan.apt())]) or "none"
        if title == "Packages":
            print_wrapped(listed, "Packages: ")
        else:
            typer.echo(typer.style(title, bold=True))
        print_table((), map(_row, evidence), "  ")
        print()
    print_wrapped(choice.placement.says, "")
    for warning in plan.warnings:
        print_wrapped("\n".join(map(printable, warning.split("\n"))), "Warning: ")


def _row(evidence: Evidence) -> tuple[str, str, str]:
    place = evidence.place if len(evidence.place) <= 36 else f"...{evidence.place[-33:]}"
    says = f"{evidence.says}. Overruled: {evidence.overruled}" if evidence.overruled else evidence.says
    return evidence.kind, printable(place), printable(says)
