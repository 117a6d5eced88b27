"""Reads a repo once, and collects everything needed to choose its environment. None of its code is run."""

import datetime
import posixpath
import re
import shlex
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from builder.catalog.imports import known_packages
from builder.errors import bullets
from builder.repo.scan.code_facts import series_for
from builder.repo.scan.code_limits import CodeLimit, weigh, with_authors_word, with_sure_code
from builder.repo.scan.environments.finding import readmes
from builder.repo.scan.evidence import TENSORFLOW, Claim, Skipped
from builder.repo.scan.import_graph import COMMAND, Modules, Weights, command_code, package_name, weigh_files
from builder.repo.scan.keras_backend import THEANO, theano_backend
from builder.repo.scan.native_code import NativeCode, native_code
from builder.repo.scan.notebooks import read_notebook
from builder.repo.scan.pins import read_written
from builder.repo.scan.python_source import Source, read_source
from builder.repo.scan.requirements import GitRequirement
from builder.repo.scan.shebang import named_pythons
from builder.repo.scan.sure_code import SureCode
from builder.repo.scan.uses import Use, programs_used, read_usage
from builder.repo.source import history
from builder.repo.source.checkout import MOUNT
from builder.repo.source.layout import Layout, layout_of
from builder.repo.source.project import own_names
from builder.repo.source.tree import CODE, Tree

_LATEX = re.compile(r"usetex[\"'\]\s]*[:=,]\s*True")
_SETTINGS = re.compile(r"(?i)(?:dockerfile[^/]*|keras\.json|makefile|\.ya?ml)$")
_MOST_SKIPPED = 12


@dataclass(frozen=True)
class Survey:
    """`imports` is keyed by top-level name, `implied` by package, `programs` by Debian package or standard module.

    `concerned` are the files that count for the command, and `tensorflow_names` are the names that they use.
    `own_names` are the repo's own on the index. `theano` is the place that shows that its Keras runs on Theano.
    """

    claims: Sequence[Claim]
    git: Sequence[GitRequirement]
    limits: Mapping[str, CodeLimit]
    imports: Mapping[str, Use]
    implied: Mapping[str, Use]
    programs: Mapping[str, Use]
    tensorflow_names: Mapping[str, Use]
    concerned: frozenset[str]
    dates: history.Dates | None
    newest_file: datetime.date | None
    layout: Layout
    code_files: int
    has_command: bool
    warnings: Sequence[str]
    sure: SureCode = field(default_factory=lambda: SureCode({}, Modules((), (), ""), (), {}))
    own_names: frozenset[str] = frozenset()
    theano: Use | None = None
    native: NativeCode = field(default_factory=NativeCode)


def survey(tree: Tree, command: Sequence[str] = (), workdir: str = "") -> Survey:
    entries, inline = command_code(command, workdir, tree.text)
    sources, in_notebooks, warnings = _read_code(tree, entries)
    if inline:
        sources[COMMAND] = read_source(COMMAND, inline)
    layout = layout_of(tree)
    package = package_name(sources)
    modules = Modules(sources, [workdir, *layout.python_path], package or tree.root.name, layout.renamed)
    if package and not layout.installed_by:
        warnings.append(
            f"The code imports the repo's root as the package {package}, but the container has it at {MOUNT}."
            f" `-v {shlex.quote(f'{tree.root}:/src/{package}')} -e PYTHONPATH=/src` gives it that name too."
        )
    scripts = {path: tree.text(path) for path in tree.files if path.endswith(".sh")}
    guides = {path: tree.text(path) for path in readmes(tree, [workdir, ""])}
    prose = "\n".join([*guides.values(), *scripts.values()])
    weights = weigh_files(sources, modules, [*entries, COMMAND], prose)

    starts = [posixpath.dirname(path) for path in entries]
    folders = list(dict.fromkeys(above for folder in (*starts, workdir) for above in _upwards(folder)))
    dates = history.code_dates(tree.root, [path for path in weights.reached if path in tree.files])
    if not dates and (reason := history.why_unreadable(tree.root)):
        warnings.append(
            f"The git history cannot be read: {reason}. The versions are chosen without it, so they may be too new."
            " Mend that, or give --date."
        )
    written = read_written(tree, folders, dates.code.date if dates else None)
    stated = [each for each in written if isinstance(each, Claim)] + _by_votes(in_notebooks, weights)
    stated += named_pythons(sources[path] for path in entries if path in sources)

    usage = read_usage(sources, modules, weights)
    limits = {
        about: weigh(about, series_for(about), facts, weights, usage.users[about])
        for about, facts in usage.facts.items()
    }
    run = {*entries, COMMAND} if weights.reached else set(filter(weights.counts, sources))
    sure = SureCode(sources, modules, run, usage.names)
    if TENSORFLOW in limits:
        if weights.reached:
            limits[TENSORFLOW] = with_sure_code(limits[TENSORFLOW], weights, usage.users[TENSORFLOW], sure)
        limits[TENSORFLOW] = with_authors_word(limits[TENSORFLOW], stated, weights, usage.users[TENSORFLOW], sure)
    settings = (
        {path: tree.text(path) for path in tree.files if _SETTINGS.search(path)} if "keras" in usage.imports else {}
    )
    theano = theano_backend(sources, guides | scripts | settings, usage.imports, stated, weights)
    started = {path: scripts[path] for path in entries if path in scripts}
    programs = programs_used(sources, started, weights)
    native = native_code(tree, sources, weights, {COMMAND: _as_lines(command), **started}, guides)
    if native.cython and native.need:
        usage.imports.add("Cython", Use("Cython", native.cython, 1, weights.of(native.cython)))
    if theano:
        usage.imports.add(THEANO, replace(theano, weight=usage.imports["keras"].weight))
        native = replace(native, need=replace(theano, what="Theano compiles its graphs"))
        warnings.append(
            f"{theano.file}:{theano.line} shows that this code runs Keras on Theano, not on TensorFlow."
            " That backend is kept, and it uses the CPU. -e KERAS_BACKEND=tensorflow changes it."
        )
    times = [entry.modified_ns for path, entry in tree.files.items() if path.endswith(CODE)]
    return Survey(
        claims=sorted(stated, key=lambda claim: claim.kind.rank),
        git=[each for each in written if isinstance(each, GitRequirement)],
        limits=limits,
        imports=usage.imports,
        implied=usage.implied,
        programs=programs,
        tensorflow_names=usage.tensorflow_names,
        concerned=frozenset(filter(weights.counts, sources)),
        sure=sure,
        own_names=frozenset(map(known_packages().name_for, own_names(tree.text))),
        theano=theano,
        native=native,
        dates=dates,
        newest_file=datetime.date.fromtimestamp(max(times) / 1e9) if times else None,
        layout=layout,
        code_files=len(sources),
        has_command=bool(weights.reached),
        warnings=[
            *warnings,
            *_not_followed(written),
            *_not_read(tree, entries),
            *_what_will_not_work(sources, weights, native),
        ],
    )


def _not_followed(written: Sequence[object]) -> list[str]:
    """Lines that name TensorFlow come first."""
    lines = sorted({str(each): 0 for each in written if isinstance(each, Skipped)}, key=lambda e: TENSORFLOW not in e)
    more = [f"and {len(lines) - _MOST_SKIPPED} more"] if len(lines) > _MOST_SKIPPED else []
    fix = "If one of them matters, give it with --tensorflow, --python, --pip or --apt."
    return (
        [f"These parts of the repo's environment were not followed:{bullets([*lines[:_MOST_SKIPPED], *more])}\n{fix}"]
        if lines
        else []
    )


def _not_read(tree: Tree, entries: Sequence[str]) -> list[str]:
    """Warn of paths that lead out of the repo.

    The command's own paths may exist only in the container, so skip them.
    """
    paths = sorted({path for path in tree.outside if path not in entries or (tree.root / path).is_symlink()})
    return [f"These lead out of the repo, so they were not read: {', '.join(paths[:5])}."] if paths else []


def _upwards(folder: str) -> list[str]:
    parts = folder.split("/")
    return ["/".join(parts[:length]) for length in range(len(parts), -1, -1)]


def _read_code(tree: Tree, entries: Sequence[str]) -> tuple[dict[str, Source], list[Claim], list[str]]:
    sources, stated, broken = {}, [], []
    for path in dict.fromkeys([*tree.files, *entries]):
        is_program = path in entries and "." not in posixpath.basename(path)
        if (path.endswith(".py") or is_program) and ((text := tree.text(path)) or path in tree.files):
            sources[path] = read_source(path, text)
        elif path.endswith(".ipynb") and path in tree.files:
            if notebook := read_notebook(path, tree.text(path)):
                sources[path] = read_source(path, notebook.code)
                stated += notebook.claims
            else:
                broken.append(path)
    return (
        sources,
        stated,
        [f"These notebooks are broken or too large, so they were not read: {', '.join(broken[:5])}."] if broken else [],
    )


def _by_votes(stated: Sequence[Claim], weights: Weights) -> list[Claim]:
    """Return each distinct claim once, sorted by the total weight of the notebooks that make it."""
    votes: dict[tuple[str, str], float] = defaultdict(float)
    first: dict[tuple[str, str], Claim] = {}
    for claim in stated:
        key = claim.about, str(claim.specifier)
        votes[key] += weights.of(claim.evidence.file or "")
        first.setdefault(key, claim)
    return [first[key] for key in sorted(first, key=lambda key: -votes[key])]


def _as_lines(command: Sequence[str]) -> str:
    """What a shell gets with -c is a line of its own."""
    return " ".join(command).replace(" -c ", "\n").replace(" -lc ", "\n")


def _what_will_not_work(sources: Mapping[str, Source], weights: Weights, native: NativeCode) -> list[str]:
    warnings = []
    loaders = [path for path, source in sources.items() if weights.counts(path) and "load_op_library" in source.code]
    if loaders and not native.has_ops:
        warnings.append(
            f"{loaders[0]} loads a custom op whose source is not in the repo. It works only with the TensorFlow that it"
            " was compiled for. Choose that one with --tensorflow."
        )
    concerned = filter(weights.concerns, sources)
    if path := next(
        (path for path in concerned if "usetex" in sources[path].text and _LATEX.search(sources[path].text)), None
    ):
        warnings.append(
            f"{path} has matplotlib set its text with LaTeX, which is not installed, so saving those plots will fail."
            " `--apt texlive-latex-extra --apt cm-super --apt dvipng --apt ghostscript` adds it."
        )
    return warnings
