"""Renders the report as one self-contained HTML file, and as Markdown."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from builder.catalog.bridge import bridged_stacks, bridged_tag
from builder.catalog.card_names import NOISE, names_by_key
from builder.catalog.devel import judge_stack
from builder.catalog.load import architectures, capabilities, cards
from builder.catalog.model import NVIDIA
from builder.catalog.release_names import find_release
from builder.catalog.verdicts import Verdict
from builder.report.model import TIERS, ImageEntry, Page

_FOLDER = Path(__file__).parent
# Each verdict has a symbol and a word, so that it can be read without colour.
_VERDICTS = {
    Verdict.NATIVE: ("✓", "native"),
    Verdict.JIT: ("≈", "slow start"),
    Verdict.UNRELIABLE: ("!", "unreliable"),
    Verdict.UNSUPPORTED: ("✕", "no"),
}


def _size(size: int | None) -> str:
    if size is None:
        return "-"
    return f"{size / 1e9:.2f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB" if size >= 1e6 else "under 1 MB"


def _literal(text: object) -> str:
    """Escape text for Markdown. A character reference stays text in a table, and starts no link, mention or tag."""
    return re.sub(r"[^\w ,.-]|_", lambda char: f"&#{ord(char[0])};", " ".join(str(text).split()))


def _render(name: str, page: Page, *, html: bool, **more: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=html,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"size": _size, "literal": _literal}
    return environment.get_template(name).render(page=page, tiers=TIERS, verdicts=_VERDICTS, **more)


def _for_script(entry: ImageEntry) -> dict[str, Any]:
    return {
        "tag": entry.spec.tag,
        "series": entry.stack.release.series,
        "nvidia": entry.spec.flavor == NVIDIA,
        "kernels": entry.stack.kernels.version if entry.stack.kernels else None,
        "unbuilt": entry.stack.unbuilt,
        "command": entry.command,
        "broken": entry.is_broken,
        "tested": bool(entry.records),
        "predicted": {key: [each.verdict, each.reason] for key, each in entry.predicted.items()},
        "simulated": {key: each.status for key, each in entry.simulated.items()},
        "hardware": {key: [each.status, each.where] for key, each in entry.on_hardware.items()},
        "reported": entry.reported,
    }


@cache
def _bridged_tags(series: str) -> dict[str, str]:
    """Return, for each compute capability, the best bridged image that works there."""
    best = {each: bridged_stacks(find_release(series), each)[:1] for each in capabilities()}
    return {
        capability: bridged_tag(stack)
        for capability, stacks in best.items()
        for stack in stacks
        if judge_stack(stack, capability).verdict.works
    }


def as_html(page: Page) -> str:
    data = {
        "images": list(map(_for_script, page.entries)),
        "bridged": {each.stack.release.series: _bridged_tags(each.stack.release.series) for each in page.entries},
        "cards": {key: [[card.name, card.capability] for card in found] for key, found in names_by_key().items()},
        "noise": NOISE.pattern,
        "generations": {each: kind.name for kind in architectures() for each in kind.capabilities if each in cards()},
        "verdicts": _VERDICTS,
    }
    names = sorted({name for listed in cards().values() for name in listed})
    return _render("page.html.j2", page, html=True, data=data, card_names=names)


def as_markdown(page: Page) -> str:
    return _render("summary.md.j2", page, html=False)
