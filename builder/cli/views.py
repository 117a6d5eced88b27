"""How images, builds and checks are shown, as tables and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from builder.cli.output import print_table

if TYPE_CHECKING:
    from builder.matrix.spec import ImageSpec
    from builder.pipeline.building import Outcome
    from builder.smoke.results import Report


def image_json(spec: "ImageSpec") -> dict[str, Any]:
    stack = spec.stack
    return {
        "tags": list(spec.references),
        "tensorflow": stack.release.version,
        "cuda": stack.cuda,
        "cudnn": stack.cudnn,
        "python": stack.python,
        "variant": spec.variant,
    }


def print_images(specs: Sequence["ImageSpec"]) -> None:
    rows = [
        (spec.reference, spec.stack.release.version, spec.stack.cuda or "-", spec.stack.cudnn or "-", spec.stack.python)
        for spec in specs
    ]
    print_table(("image", "tensorflow", "cuda", "cudnn", "python"), rows)


def report_json(report: "Report") -> dict[str, Any]:
    return asdict(report)


def print_report(report: "Report") -> None:
    print(report.image)
    rows = [(check.status.replace("-", " "), check.tier, check.name, check.detail) for check in report.checks]
    print_table((), rows, indent="  ")


def outcome_json(outcome: "Outcome") -> dict[str, Any]:
    return {
        "image": outcome.spec.reference,
        "tags": [] if outcome.error else list(outcome.spec.references),
        "status": "failed" if outcome.error else "built" if outcome.built else "up-to-date",
        "size": outcome.size,
        "checks": report_json(outcome.report)["checks"] if outcome.report else [],
        "log": str(outcome.log) if outcome.log else None,
        "error": str(outcome.error) if outcome.error else None,
    }


def print_outcomes(outcomes: Sequence["Outcome"]) -> None:
    tiers = ("cpu", "libraries", "gpu")
    rows = [
        (
            outcome.spec.reference,
            f"{outcome.size / 1e9:.2f} GB" if outcome.size else "-",
            f"{outcome.seconds:.0f} s" if outcome.size else "-",
            "failed" if outcome.size is None else "built" if outcome.built else "up to date",
            *(_tier_result(outcome, tier) for tier in tiers),
        )
        for outcome in outcomes
    ]
    print_table(("image", "size", "time", "build", *tiers), rows)

    checks = [check for each in outcomes if each.report and each.spec.stack.cuda for check in each.report.checks]
    for reason in dict.fromkeys(check.detail for check in checks if (check.tier, check.status) == ("gpu", "not-run")):
        print(f"GPU checks not run: {reason}.")


def _tier_result(outcome: "Outcome", tier: str) -> str:
    if tier != "cpu" and not outcome.spec.stack.cuda:
        return "-"
    statuses = {check.status for check in outcome.report.checks if check.tier == tier} if outcome.report else set()
    return "failed" if "failed" in statuses else "passed" if statuses == {"passed"} else "not run"
