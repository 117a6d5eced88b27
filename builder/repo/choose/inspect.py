"""Reads a repo into a plan, and checks its pins against the index. It needs no Docker."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from builder.catalog.model import STOCK
from builder.errors import HostError
from builder.progress import Progress
from builder.repo.choose.date import end_of
from builder.repo.choose.options import Options
from builder.repo.choose.plan import Plan, check_overrides, plan_from_saved, plan_from_survey
from builder.repo.choose.providers import with_providers, without_own_modules, worth_reading
from builder.repo.choose.saved import parse_environment
from builder.repo.choose.sure_imports import sure_imports
from builder.repo.scan.evidence import TENSORFLOW, Claim, Kind
from builder.repo.scan.survey import Survey, survey
from builder.repo.scan.uses import Use
from builder.repo.source.layout import layout_of
from builder.repo.source.tree import SAVED_FILE, Tree

if TYPE_CHECKING:
    from builder.fetch.sources import Sources


class Inspection:
    """`plan` is made from the repo and the options, without asking the index until `read_declared`."""

    def __init__(self, tree: Tree, options: Options) -> None:
        check_overrides(options.overrides)
        self.tree = tree
        self.options = options
        self._survey: Survey | None = None
        self._modules: dict[str, Collection[str]] = {}
        saved = (
            parse_environment(str(tree.root / SAVED_FILE), tree.text(SAVED_FILE)) if SAVED_FILE in tree.files else None
        )
        flavor = options.overrides.flavor or (STOCK if options.overrides.kernels else None)
        if saved and flavor in (None, saved.flavor):  # Saved versions fit only the saved flavor.
            self.plan = plan_from_saved(saved, layout_of(tree), options)
        else:
            self._survey = without_own_modules(survey(tree, options.command, options.workdir), tree.files)
            self.plan = self._planned(self._survey)

    def _planned(self, found: Survey, by_wheels: Claim | None = None) -> Plan:
        plan = plan_from_survey(found, self.options, by_wheels)
        return replace(plan, packages=with_providers(plan.packages, found, self._modules))

    @property
    def guessed_among(self) -> list[str]:
        """The series that the code can use, where no flag, pin or GPU has decided on its TensorFlow."""
        deciding = (Kind.FLAG, Kind.SAVED, Kind.PIN, Kind.GPU)
        evidence = (each for each in self.plan.choice.evidence if each.about == TENSORFLOW and not each.overruled)
        limit = self._survey.limits.get(TENSORFLOW) if self._survey else None
        return list(limit.allowed) if limit and not any(each.kind in deciding for each in evidence) else []

    @property
    def unread(self) -> list[str]:
        """The declared packages that may account for an import, and whose modules have not been read."""
        names = worth_reading(self.plan.packages, self._survey) if self._survey else []
        return [name for name in names if name not in self._modules]

    @property
    def modules(self) -> Mapping[str, Collection[str]]:
        return self._modules

    def recall_declared(self, modules: Mapping[str, Collection[str]]) -> None:
        """As `read_declared`, with what an earlier inspection has read."""
        if self._survey and modules:
            self._modules |= modules
            self.plan = self._planned(self._survey)

    def read_declared(self, sources: "Sources") -> None:
        """Make a new `plan` with the modules that the declared packages have on the index, if it can be reached."""
        if not self._survey or not (names := self.unread):
            return
        from builder.repo.choose.index_modules import declared_modules

        self._modules |= dict.fromkeys(names, ())
        with suppress(HostError), sources.progress.task(self.tree.root.name, "reading its packages' modules"):
            self._modules |= declared_modules(sources, self.plan, names)
            self.plan = self._planned(self._survey)

    def sure_unknown(self) -> list[Use]:
        """Return the unknown imports that the command is sure to run, and that only a package could provide."""
        return sure_imports(self.plan, self._survey, self.tree, self.options) if self._survey else []

    def checked(self, sources: "Sources") -> Plan:
        """Return the plan, relaxing each pin that the index or TensorFlow rules out.

        Packages are checked one by one.
        """
        from builder import parallel
        from builder.fetch.http import CONNECTIONS
        from builder.lock.python.candidates import Offer, offers
        from builder.lock.python.target import Target
        from builder.pipeline.lock import tensorflow_limits
        from builder.repo.choose.index_check import fit_to_index, python_with_wheels

        @cache
        def offered(name: str, python: str) -> list[Offer]:
            return offers(name, sources.indexes.links(name), Target(f"{python}.99"))

        self.read_declared(sources)
        plan = self.plan
        with sources.progress.task(self.tree.root.name, "checking its pins"):
            for failure in parallel.each(sources.indexes.links, _to_check(plan), CONNECTIONS):
                if isinstance(failure, Exception):
                    raise failure
            choice = plan.choice
            if self._survey and (claim := python_with_wheels(plan.packages, choice.python, choice.pythons, offered)):
                plan = self._planned(self._survey, claim)
            release, python = plan.choice.release, plan.choice.python
            limits = tensorflow_limits(release, plan.choice.placement.flavor)
            until, date = end_of(release.series), plan.choice.date
            packages = fit_to_index(plan.packages, _to_check(plan), python, offered, limits, until, date)
        return replace(plan, packages=packages)


def _to_check(plan: Plan) -> list[str]:
    if plan.is_saved:
        return []
    return plan.packages.worth_checking(after_its_time=plan.choice.date > end_of(plan.choice.release.series))


def inspect_repo(inspection: Inspection, matrix: Path | None, *, offline: bool) -> Plan:
    """Return the plan, checked against the index if it has pins. An unreachable index only adds a note."""
    if not _to_check(inspection.plan) and not inspection.unread:
        return inspection.plan
    why = "--offline was given."
    if not offline:
        from builder.pipeline.lock import sources_for
        from builder.workspace import Workspace

        try:
            return inspection.checked(sources_for(Workspace.open(matrix), Progress()))
        except HostError as error:
            why = error.message
    return replace(
        inspection.plan, notes=[*inspection.plan.notes, f"The pins were not checked against the index: {why}"]
    )
