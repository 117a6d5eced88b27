"""Commands that say what works on a GPU, and why something did not."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from builder.cli import completion, gpu_views
from builder.cli.options import EngineName, Json, MatrixPath
from builder.cli.output import print_json, say
from builder.errors import HostError, InputError, TfmatrixError
from builder.paths import LOCAL_MATRIX

if TYPE_CHECKING:
    from builder.catalog.advice import OwnImage
    from builder.catalog.card_names import Card
    from builder.catalog.model import Release

GpuName = Annotated[
    str | None,
    typer.Option(
        "--gpu",
        metavar="NAME",
        autocompletion=completion.cards,
        help='A card ("RTX 3090") or a compute capability (8.6).',
    ),
]
TensorFlow = Annotated[str | None, typer.Option("--tensorflow", metavar="VERSION", help="A series or a version.")]


def advise(
    gpu: GpuName = None,
    driver: Annotated[str | None, typer.Option(metavar="VERSION", help="The NVIDIA driver, such as 535.54.")] = None,
    tensorflow: TensorFlow = None,
    file: MatrixPath = None,
    as_json: Json = False,
    devel: Annotated[bool, typer.Option("--devel", help="Answer for the devel image and its custom ops.")] = False,
    kernels: Annotated[
        str | None, typer.Option(metavar="VERSION", help="Answer for an old release on the kernels of this later one.")
    ] = None,
) -> None:
    """Say whether a TensorFlow version works on a GPU: this host's GPU, or the one that --gpu names.

    If the matrix has your own wheel for a series, the answer for that series is about your wheel.
    """
    from builder.catalog.advice import advise, advise_bridged, for_devel
    from builder.catalog.fit import kernels_for
    from builder.catalog.load import releases
    from builder.catalog.release_names import find_release

    asked = [find_release(tensorflow)] if tensorflow else [patches[0] for patches in releases().values()]
    cards, driver = _hardware(gpu, driver)
    if kernels:
        asked = asked if tensorflow else list(filter(kernels_for, asked))
        answers = [[advise_bridged(release, kernels, card, driver) for release in asked] for card in cards]
    else:
        own = _own_images(file, asked)
        answers = [[advise(release, card, driver, own) for release in asked] for card in cards]
    answers = [list(map(for_devel, each)) for each in answers] if devel else answers
    if as_json:
        print_json(gpu_views.advice_json(answers, named=bool(tensorflow)))
    else:
        gpu_views.print_advice(answers, named=bool(tensorflow))


def _own_images(file: Path | None, asked: list["Release"]) -> list["OwnImage"]:
    """Return the images that use the user's own wheels.

    Without -f, the matrix is loaded only if it mentions a wheel, and an error in it does not stop the advice.
    """
    from builder.text import decode

    if file is None and not (LOCAL_MATRIX.is_file() and "wheel" in decode(LOCAL_MATRIX.read_bytes())):
        return []
    from builder.cli.display import showing_progress
    from builder.pipeline.advise import own_images
    from builder.workspace import Workspace

    try:
        with showing_progress() as progress:
            return own_images(Workspace.open(file), asked, progress)
    except TfmatrixError as error:
        if file:
            raise
        say(f"{error}\nThe advice is about the stock wheels.")
        return []


def _hardware(gpu: str | None, driver: str | None) -> tuple[list["Card"], str | None]:
    from builder.catalog.card_names import identify, require_served
    from builder.catalog.verdicts import check_driver

    driver = check_driver(driver) if driver is not None else None
    if gpu is not None:
        cards = [identify(gpu)]
    else:
        cards, host_driver = _own_cards()
        driver = driver or host_driver
    for card in cards:
        require_served(card.name)
    return cards, driver


def _own_cards() -> tuple[list["Card"], str | None]:
    import platform

    from builder.gpu.nvml import host_cards

    if platform.machine().lower() in ("aarch64", "arm64"):
        message = "tfmatrix does not serve this machine. It has an ARM processor, and the images are for x86-64."
        raise HostError(message, 'To ask about another machine, name its GPU: --gpu "RTX 3090".')
    return host_cards()


def doctor(as_json: Json = False, engine_name: EngineName = None) -> None:
    """Check the engine, the processor, the disk, the NVIDIA driver and toolkit, and each GPU."""
    from builder.diagnose.doctor import findings
    from builder.diagnose.host import look_at_host
    from builder.engine.choose import choose_engine

    found = findings(look_at_host(choose_engine(name=engine_name)))
    if as_json:
        print_json([asdict(finding) for finding in found])
    else:
        gpu_views.print_findings(found)
    if any(finding.status == "error" for finding in found):
        raise typer.Exit(HostError.exit_code)


def explain(
    log: Annotated[str, typer.Argument(metavar="LOG", help="A file, or - for standard input.", show_default=False)],
    gpu: GpuName = None,
    tensorflow: TensorFlow = None,
    as_json: Json = False,
    engine_name: EngineName = None,
) -> None:
    """Give the cause and the fix of the errors in a log. --gpu, --tensorflow and --engine add what it does not say."""
    from builder.catalog.card_names import identify
    from builder.catalog.release_names import find_release
    from builder.diagnose.explain import explain
    from builder.diagnose.log import Setup, read_log
    from builder.diagnose.wording import Wording, engine_in
    from builder.engine.choose import engine_named

    known = Setup(identify(gpu) if gpu else None, find_release(tensorflow) if tensorflow else None)
    try:
        with sys.stdin.buffer if log == "-" else Path(log).open("rb") as stream:
            text = read_log(stream)
    except OSError as error:
        raise InputError(f"Cannot read {log}: {error.strerror}.", "Name a log file, or - for standard input.") from None
    found = explain(text, known, Wording(engine_named(engine_name) or engine_in(text)))
    if as_json:
        print_json([asdict(explanation) for explanation in found])
    elif found:
        gpu_views.print_explanations(found)
    else:
        say("tfmatrix found no known error in this log.")
