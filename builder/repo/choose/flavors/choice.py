"""Puts a flavor in the place of the stock TensorFlow that was chosen for a repo, where that is asked for."""

from dataclasses import replace

from builder.catalog.fit import NO_KERNELS
from builder.catalog.flavors import editions_for, pythons_of
from builder.catalog.load import flavor_editions, flavors
from builder.catalog.model import STOCK, Flavor
from builder.catalog.versions import numbers, series_of
from builder.errors import InputError, bullets, either
from builder.repo.choose.flavors.gaps import gaps_in
from builder.repo.choose.flavors.python2 import TRANSLATED, translates
from builder.repo.choose.options import Options, Overrides
from builder.repo.choose.placing.device import Placement, place_flavor
from builder.repo.choose.versions import Choice
from builder.repo.scan.evidence import DATE, PYTHON, TENSORFLOW, Evidence, Kind
from builder.repo.scan.survey import Survey


def check_flavor(asked: Overrides) -> None:
    if not (editions := flavor_editions().get(asked.flavor or STOCK)):
        return
    name = editions[0].name
    if asked.kernels not in (None, NO_KERNELS):
        raise InputError(f"--flavor {name} runs on its own kernels.", "Leave --kernels or --flavor out.")
    if not (possible := [each for each in editions if _stands_for(each, asked.tensorflow)]):
        message = f"--flavor {name} is TensorFlow {either([each.tensorflow for each in editions])}"
        raise InputError(f"{message}, not {asked.tensorflow}.", "Leave --tensorflow or --flavor out.")
    if not any(_can_have(each, asked.python) for each in possible):
        pythons = either(list(dict.fromkeys(python for each in possible for python in pythons_of(each))))
        message = f"--flavor {name} can have Python {pythons}, not {asked.python}."
        raise InputError(message, "Leave --python or --flavor out.")


def _stands_for(flavor: Flavor, tensorflow: str | None) -> bool:
    versions = [flavor.tensorflow, flavor.api]
    return tensorflow in (None, *versions, *map(series_of, versions))


def _can_have(flavor: Flavor, python: str | None) -> bool:
    return python in (None, *pythons_of(flavor)) or translates(flavor, python)


def _editions(name: str, options: Options) -> list[Flavor]:
    """Return a flavor's editions, the best for this host first. One that has failed its check here comes last."""
    devices = options.devices
    gpu = max((each for each in devices.gpus if each.capability), key=lambda it: numbers(it.capability), default=None)
    editions = editions_for(name, gpu.capability, devices.driver) if gpu else flavor_editions()[name]
    return sorted(editions, key=lambda each: not place_flavor(each, devices, insist=False).toolkit)


def flavored(stock: Choice, survey: Survey, options: Options) -> Choice:
    asked = options.overrides
    stock = replace(stock, python=asked.python or stock.python)
    if not asked.flavor or asked.flavor not in flavors():
        return stock
    editions = (each for each in _editions(asked.flavor, options) if _stands_for(each, asked.tensorflow))
    flavor = next(each for each in editions if _can_have(each, asked.python))
    found = gaps_in(survey, flavor, stock)
    gaps, risks = [each for each in found if each.sure], [each for each in found if not each.sure]
    warnings = [f"These will not work in {flavor.title}:{bullets(gaps)}"] if gaps else []
    warnings += [f"These will not work in {flavor.title}, but may never run:{bullets(risks)}"] if risks else []
    placement = place_flavor(flavor, options.devices, insist=options.require_gpu)
    return replace(_with(stock, flavor, placement, asked), warnings=tuple(warnings))


def _with(stock: Choice, flavor: Flavor, placement: Placement, asked: Overrides) -> Choice:
    """Return the choice with this flavor. It overrules what the repo says of its versions, but not its code."""
    python, date = asked.python or flavor.python, asked.date or max(stock.date, flavor.date)
    if translated := translates(flavor, stock.python):
        python, placement = flavor.python, replace(placement, says=f"{placement.says}\n{TRANSLATED}")
    evidence = [Evidence(TENSORFLOW, Kind.FLAG, f"--flavor {flavor.name}")]
    evidence += [] if asked.python else [Evidence(PYTHON, Kind.FLAG, f"{python} is that of {flavor.title}")]
    if date != stock.date:
        evidence.append(Evidence(DATE, Kind.FLAG, f"{date}, by when packages had wheels for Python {flavor.python}"))
    for each in stock.evidence:
        stands = each.overruled or each.kind in (Kind.FLAG, Kind.CODE) or (each.about == DATE and date == stock.date)
        if stands or each.file or each.about == DATE:
            evidence.append(each if stands else each.against(f"{flavor.title} is used"))
    return Choice(placement, python, (python,), date, tuple(evidence), translated=translated)
