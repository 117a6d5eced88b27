"""What a smoke test found, read from the self-test's output."""

import enum
import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from builder.containers import Finished

MARK = "tfmatrix-selftest "
_ILLEGAL_INSTRUCTION = 132


class Status(enum.StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_RUN = "not-run"


@dataclass(frozen=True)
class Check:
    name: str
    tier: str
    status: Status
    detail: str


@dataclass(frozen=True)
class Report:
    image: str
    checks: tuple[Check, ...]

    @property
    def failures(self) -> list[Check]:
        return [check for check in self.checks if check.status == Status.FAILED]


def planned(finished: Finished, tiers: Collection[str]) -> list[tuple[str, str]]:
    """The name and tier of each check that the image has in these tiers."""
    plan: list[dict[str, str]] = next((line["plan"] for line in _lines(finished) if "plan" in line), [])
    return [(check["name"], check["tier"]) for check in plan if check["tier"] in tiers]


def read_checks(finished: Finished, tiers: Collection[str]) -> list[Check]:
    """Every planned check. If the self-test died, the check that it died in has failed and the rest have not run."""
    done = {
        line["name"]: Check(line["name"], line["tier"], Status(line["status"]), line["detail"])
        for line in _lines(finished)
        if "status" in line
    }
    plan = planned(finished, tiers)
    unfinished = [(name, tier) for name, tier in plan if name not in done]
    all_passed = all(check.status == Status.PASSED for check in done.values())
    if not unfinished and (not plan or (finished.exit_code != 0 and all_passed)):
        unfinished = [("self-test", next(iter(tiers)))]
    died_in = [Check(name, tier, Status.FAILED, _death(finished)) for name, tier in unfinished[:1]]
    return [*done.values(), *died_in, *not_run(unfinished[1:], "the self-test had already stopped")]


def not_run(checks: Iterable[tuple[str, str]], reason: str) -> list[Check]:
    return [Check(name, tier, Status.NOT_RUN, reason) for name, tier in checks]


def _death(finished: Finished) -> str:
    if finished.exit_code is None:
        return "it did not finish in time"
    if finished.exit_code == _ILLEGAL_INSTRUCTION:
        return "illegal instruction: TensorFlow needs a processor with AVX"
    last = "".join(finished.stderr.strip().splitlines()[-1:])
    return f"the self-test exited with {finished.exit_code}" + (f": {last[:300]}" if last else "")


def _lines(finished: Finished) -> list[dict[str, Any]]:
    marked = (line.partition(MARK)[2] for line in finished.stdout.splitlines())
    return [json.loads(line) for line in marked if line.endswith("}")]
