"""Reads requirements as people write them: in pip's files, and in `pip install` and `conda install` commands."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from packaging.specifiers import SpecifierSet

from builder.catalog.imports import known_packages
from builder.lock.target import repair_specifiers
from builder.repo.evidence import Claim, Evidence, Kind, is_floor

_REQUIREMENT = re.compile(
    r"(?P<name>[A-Za-z0-9][\w.-]*)\s*(?:\[(?P<extras>[\w\s,.-]*)\])?\s*\(?(?P<versions>[<>=!~][^;()]*|\d[\w.*]*)?\)?"
    r"\s*(?:@\s*file:\S*\s*)?(?:;(?P<marker>.*))?",
    re.ASCII,
)
_GIT = re.compile(r"(?:(?P<name>[\w.-]+)\s*@\s*)?(?P<url>git\+[a-z]+://[^\s\"']+|git://[^\s\"']+)")
_INSTALL = re.compile(r"\b(?P<tool>pip[\d.]*|conda|mamba)\s+(?:install|create)\s+(?P<arguments>[^&|;#`\n]*)")
_TAKES_VALUE = {"-r", "-c", "-n", "-i", "-f", "-t", "-p", "--name", "--channel", "--file", "--prefix", "--index-url"}
_ELSEWHERE = re.compile(r"(?:sys_platform|platform_system|os_name)\s*==\s*['\"](?i:win|darwin|nt)|!=\s*['\"](?i:linux)")


@dataclass(frozen=True)
class GitRequirement:
    """`text` is as pip takes it: git+URL@REF#egg=NAME&subdirectory=FOLDER."""

    text: str
    evidence: Evidence


def claim_of(
    text: str, file: str | None, line: int | None, kind: Kind = Kind.PIN, *, conda: bool = False
) -> Claim | None:
    """None for what is not a requirement. conda's `numpy=1.16=py36_0` and a bare `numpy 1.16` are understood."""
    text = unicodedata.normalize("NFKC", text).strip()
    match = _REQUIREMENT.fullmatch(text.rpartition("::")[2])
    if not match or _ELSEWHERE.search(match["marker"] or ""):
        return None
    versions = re.sub(r"\s+", "", match["versions"] or "")
    if loose := re.fullmatch(r"(=?=?)(\d[\w.]*?)(?:\.?[*xX])?(?:=\S*)?", versions):
        is_series = "*" in versions or versions[-1] in "xX" or (loose[1] != "==" and loose[2].count(".") < 2)
        versions = f"=={loose[2]}{'.*' if is_series else ''}"
    specifier = SpecifierSet(repair_specifiers(versions.replace("===", "==")))
    name = known_packages().name_for(match["name"])
    if match["marker"] and "python_version" in match["marker"]:  # The Python is not known yet; the date will choose.
        specifier = SpecifierSet()
    kind = Kind.FLOOR if specifier and is_floor(specifier) and kind in (Kind.PIN, Kind.PROSE) else kind
    extras = frozenset(re.findall(r"[\w.-]+", match["extras"] or ""))
    # On the index, a name that only conda has may be a stranger's.
    installs = not conda or name in known_packages().names
    return Claim(Evidence(name, kind, text, file, line), specifier, installs, extras)


def git_requirement(text: str, file: str | None, line: int | None, kind: Kind = Kind.PIN) -> GitRequirement | None:
    match = _GIT.search(text)
    if not match:
        return None
    url = match["url"] if match["url"].startswith("git+") else f"git+{match['url']}"
    egg = re.search(r"[#&]egg=([\w.]+(?:-[A-Za-z][\w.]*)*)", url)
    folder = re.search(r"[#&]subdirectory=([\w./-]+)", url)
    last = re.sub(r"(\.git)?/?(@[^/]*)?$", "", url.partition("#")[0]).rpartition("/")[2]
    name = known_packages().name_for(match["name"] or (egg[1] if egg else last))
    shown = re.sub(r"//[^/@]*:[^/@]*@", "//", url)
    place = url.partition("#")[0] + f"#egg={name}" + (f"&subdirectory={folder[1]}" if folder else "")
    return GitRequirement(place, Evidence(name, kind, shown, file, line))


def logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """Without comments, and with continued lines joined."""
    held, start = "", 0
    for number, line in enumerate(text.split("\n"), 1):
        start = start if held else number
        held += re.sub(r"(^|\s)#.*", "", line).rstrip()
        if held.endswith("\\"):
            held = held[:-1] + " "
        elif held:
            yield start, held.strip()
            held = ""


def claims_in_command(text: str, file: str, line: int, kind: Kind) -> list[Claim]:
    claims = []
    for command in _INSTALL.finditer(text):
        words = re.sub(r"\s*([<>=~!]=)\s*", r"\1", command["arguments"]).replace('"', "").replace("'", "").split()
        for before, word in zip(["", *words], words, strict=False):
            if before not in _TAKES_VALUE and not word.endswith((".txt", ".whl", ".gz", ".zip")):
                with suppress(ValueError):
                    if claim := claim_of(word, file, line, kind, conda=not command["tool"].startswith("pip")):
                        claims.append(claim)
    return claims
