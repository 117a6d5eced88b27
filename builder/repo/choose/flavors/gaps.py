"""Finds the parts of a repo that a flavor cannot run, as far as its code shows."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from packaging.specifiers import SpecifierSet

from builder.catalog.gaps import missing_from_compat
from builder.catalog.imports import known_packages
from builder.catalog.model import COMPAT, Flavor
from builder.catalog.old_names import is_left_out
from builder.catalog.packages import KERAS, own_versions
from builder.catalog.versions import numbers, series_of
from builder.repo.choose.flavors.keras import releases_for, stock_keras
from builder.repo.choose.flavors.old_api import old_signs, serves_old_api, written_for
from builder.repo.choose.flavors.python2 import translated_signs, translates
from builder.repo.choose.versions import Choice
from builder.repo.scan.code_facts import short_name
from builder.repo.scan.evidence import PYTHON, TENSORFLOW
from builder.repo.scan.survey import Survey

_OP_LOADERS = ("tensorflow.load_op_library", "tensorflow.load_library")


@dataclass(frozen=True)
class Gap:
    """A gap that is not `sure` is in code that may never run."""

    what: str
    place: str
    sure: bool = True

    def __str__(self) -> str:
        return f"{self.what} ({self.place})"


def gaps_in(survey: Survey, flavor: Flavor, stock: Choice) -> list[Gap]:
    """Only the code that the command reaches counts, or with no command, all that is not set aside."""
    is_translated = translates(flavor, stock.python)
    served = {*flavor.restored, *(translated_signs(flavor) if is_translated else ())}
    release = written_for(survey, stock)
    served |= old_signs(survey, release) if serves_old_api(flavor) else set()
    found = list(_versions(survey, flavor, served))
    found += _untranslatable(survey) if is_translated else ()
    if flavor.name == COMPAT:
        found += [*_names(survey, flavor, release), *_keras(survey, stock, flavor), *_companions(survey, flavor)]
    first: dict[str, Gap] = {}
    for gap in sorted(found, key=lambda gap: not gap.sure):
        first.setdefault(gap.what, gap)
    return list(first.values())


def _untranslatable(survey: Survey) -> Iterator[Gap]:
    if survey.layout.installed_by:  # pip runs setup.py during the build, where nothing is translated.
        yield Gap("a Python 2 package that must be installed", survey.layout.installed_by)
    for file in sorted(survey.concerned):
        for found in survey.sure.sources[file].imports:
            if "*" in found.names and found.deferred and survey.sure.is_in_function(file, found.line):
                yield Gap("`import *` inside a function", f"{file}:{found.line}")


def _names(survey: Survey, flavor: Flavor, release: str | None) -> Iterator[Gap]:
    for name, use in survey.tensorflow_names.items():
        if name in _OP_LOADERS and survey.native.has_ops:  # They will be compiled in the image.
            continue
        if missing := name if is_left_out(name, release) else missing_from_compat(name, flavor):
            sure = next(survey.sure.places_of(name), None)
            file, line = sure or (use.file, use.line)
            yield Gap(short_name(missing), f"{file}:{line}", sure is not None)


def _keras(survey: Survey, stock: Choice, flavor: Flavor) -> Iterator[Gap]:
    """The Keras of 2.15 is no stand-in for an older one: it ignores old arguments such as `lr`."""
    use, keras = survey.imports.get(KERAS), stock_keras(survey, stock)
    if not use or not keras or use.file not in survey.concerned:
        return
    if not releases_for(keras, flavor):
        yield Gap(f"the package {keras.requirement}", f"{use.file}:{use.line}")


def _companions(survey: Survey, flavor: Flavor) -> Iterator[Gap]:
    """Packages that were made for the TensorFlow of their day count, unless a release is known to fit."""
    known = known_packages()
    for module, use in survey.imports.items():
        name = known.providing(module) or known.name_for(module)
        is_foreign = known.is_companion(name) and name not in {*own_versions(flavor), *flavor.fitting}
        if is_foreign and not use.optional and use.file in survey.concerned:
            yield Gap(f"the package {name}", f"{use.file}:{use.line}", survey.sure.runs(use.file, use.line))


def _versions(survey: Survey, flavor: Flavor, served: Collection[str]) -> Iterator[Gap]:
    """Code that needs another TensorFlow, Python or package than the flavor can have.

    A sign of the Python or the major TensorFlow that the repo was written for is sure wherever it is, since it speaks
    for the rest of the code too. A name that went during 1.x, such as contrib.kfac, fails only where it runs.
    """
    fixed = {**own_versions(flavor), TENSORFLOW: flavor.api, PYTHON: flavor.python}
    majors = ("0.", "1.") if serves_old_api(flavor) else ("1.",)
    for about, limit in survey.limits.items():
        if about in fixed:
            # A release that the table skips is judged by the next one.
            later = (each for each in limit.series if numbers(each) >= numbers(series_of(fixed[about])))
            possible = {next(later, series_of(fixed[about]))}
        else:
            possible = set(SpecifierSet(flavor.fitting.get(about, "")).filter(limit.series))
        subject = {TENSORFLOW: "TensorFlow", PYTHON: "Python"}.get(about, about)
        for fact in limit.facts:
            if fact.file in survey.concerned and possible.isdisjoint(fact.allowed) and fact.what not in served:
                is_other_major = about == TENSORFLOW and not any(each.startswith(majors) for each in fact.allowed)
                speaks_for_all = (about == PYTHON or is_other_major) and not fact.allowed.isdisjoint(limit.allowed)
                what = f"{fact.what}, which needs {subject} {limit.text(fact.allowed)}"
                yield Gap(what, f"{fact.file}:{fact.line}", speaks_for_all or survey.sure.runs(fact.file, fact.line))
