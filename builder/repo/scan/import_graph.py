"""Follows the imports between a repo's files, to find what a command reaches and how much each file counts."""

import posixpath
import re
import shlex
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from builder.repo.scan.python_source import Import, Source
from builder.repo.source.project import command_of

COMMAND = "the command"
_DEAD = re.compile(r"(?i)(?:^|/)_?(?:tmp|temp|old|legacy|deprecated|archived?|backups?|unused|scratch|bak|obsolete)/")
_ENTRY = re.compile(r"(?i)(?:__)?(?:main|train|run)[^/]*$")
_LAUNCHES = re.compile(r"subprocess|\bos\.(?:system|popen|exec|spawn)|\brunpy\b|\bexecfile\(|\bexec\(")
_SCRIPT = re.compile(r"(?<![\w./-])[\w./-]+\.py\b(?<!setup\.py)|(?<=[\s\"'])-m[\"', ]++([A-Za-z_][\w.]*+)")
_NOT_OURS = re.compile(r"python[\d.]*|(?:ba)?sh|cd|echo|export|mkdir|rm|cp|mv|if|fi|for|do|done|then|else")
_WRAPPERS = ("env", "exec", "nohup", "time")
# An import through a changed sys.path is followed only if at most this many files could match it.
_MOST_GUESSES = 5
_LONGEST_LINE = 10_000

REACHED, LIVE, DEAD = 1000.0, 1.0, 0.01


class Modules:
    """The repo's own modules. Old repos change sys.path freely, so one may be imported from anywhere."""

    def __init__(
        self, paths: Iterable[str], roots: Sequence[str], name: str, renamed: Sequence[tuple[str, str]] = ()
    ) -> None:
        self._roots = roots
        self._name = name
        self._files: dict[str, str] = {}
        self._by_ending: dict[str, list[str]] = defaultdict(list)
        self._words = {name}
        for path in paths:
            module = posixpath.splitext(path)[0].removesuffix("/__init__")
            parts = module.split("/")
            self._words.update(parts)
            if path.endswith(".py"):
                self._files[module] = path
                for start in range(1, len(parts)):
                    self._by_ending["/".join(parts[start:])].append(path)
        own = dict(self._files)
        for package, folder in renamed:
            self._words.update(package.split("."))
            for module, path in own.items():
                if not folder or f"{module}/".startswith(f"{folder}/"):
                    rest = module.removeprefix(folder).strip("/").removesuffix("__init__")
                    self._files.setdefault(posixpath.join(*package.split("."), rest).rstrip("/"), path)

    def is_local(self, top: str, importer: str, *, well_known: bool) -> bool:
        """Tell whether a module is the repo's own.

        A well-known name counts as the repo's own only if Python would find the repo's module first.
        """
        if not well_known:
            return top in self._words
        folder = posixpath.dirname(importer)
        bases = self._roots if self._files.get(folder, "").endswith("__init__.py") else [folder, *self._roots]
        found = (self._files.get(posixpath.join(base, top)) for base in bases)
        return any(file and (file != importer or file.endswith("__init__.py")) for file in found)

    def script(self, name: str, launcher: str) -> str | None:
        """Return the file that a launcher means by a path. It may join that to a folder that it works out."""
        module = name.removesuffix(".py").lstrip("/")
        places = (
            posixpath.normpath(posixpath.join(base, module)) for base in (*self._roots, posixpath.dirname(launcher))
        )
        alike = self._by_ending.get(module.lstrip("./"), [])
        return next(filter(None, map(self._files.get, places)), alike[0] if len(alike) == 1 else None)

    def files_for(self, found: Import, importer: str) -> Iterator[str]:
        module = found.module.lstrip(".")
        folder = posixpath.dirname(importer)
        level = len(found.module) - len(module)
        parts = module.split(".") if module else []
        if not level and parts[0] not in self._words:
            return
        bases = [posixpath.normpath(posixpath.join(folder, *[".."] * (level - 1))).strip(".")] if level else None
        names = [parts[:length] for length in range(1, len(parts) + 1)] + [[*parts, name] for name in found.names]
        for name in names:
            ending = "/".join(name)
            exact = (self._files.get(posixpath.join(base, ending)) for base in bases or [folder, *self._roots])
            if file := next(filter(None, exact), None) or self._files.get(ending.removeprefix(f"{self._name}/")):
                yield file
            elif not level and len(guesses := self._by_ending.get(ending, ())) <= _MOST_GUESSES:
                yield from guesses


@dataclass(frozen=True)
class Weights:
    """`loose` files are those that nothing imports, names or reaches."""

    reached: Collection[str]
    loose: Collection[str]

    def concerns(self, path: str) -> bool:
        """Tell whether the command reaches a file. With no command, every file counts as reached."""
        return path in self.reached or not self.reached

    def counts(self, path: str) -> bool:
        """Tell whether a file concerns the command, and is not dead code in a folder such as old/."""
        return self.concerns(path) and self.of(path) != DEAD

    def of(self, path: str) -> float:
        return REACHED if path in self.reached else DEAD if _DEAD.search(path) else LIVE


def package_name(sources: Mapping[str, Source]) -> str | None:
    """Return the name under which a repo imports its own root, as in `from albert import modeling`."""
    tops = {path.partition("/")[0].removesuffix(".py") for path in sources}
    inside: dict[str, set[str]] = defaultdict(set)
    for found in (found for source in sources.values() for found in source.imports):
        top, _, rest = found.module.partition(".")
        if top and top not in tops:
            inside[top].update([rest.partition(".")[0]] if rest else found.names)
    folders = {part for path in sources for part in path.removesuffix(".py").split("/")}
    fitting = [top for top, names in inside.items() if len(names & tops) >= max(3, 0.8 * len(names))]
    return next((top for top in fitting if top not in folders and top not in ("keras", "tensorflow")), None)


def _launched(source: Source, modules: Modules) -> Iterator[str]:
    """Yield the scripts that a file starts as programs of their own."""
    if _LAUNCHES.search(source.code):
        for line, bare in zip(source.text.split("\n"), source.code[1:].split("\n"), strict=False):
            for match in _SCRIPT.finditer(line[:_LONGEST_LINE]) if '""' in bare and bare.strip() != '""' else ():
                if match[1]:
                    yield from modules.files_for(Import(match[1], ("__main__",), 0, False, False, False), source.path)
                elif file := modules.script(match[0], source.path):
                    yield file


def weigh_files(sources: Mapping[str, Source], modules: Modules, entries: Iterable[str], prose: str) -> Weights:
    """Find the reached and the loose files. `prose` is the text of the READMEs and shell scripts."""
    imports = {
        path: {file for found in source.imports for file in modules.files_for(found, path)} - {path}
        for path, source in sources.items()
    }
    reached: set[str] = set()
    waiting = list(entries)
    while waiting:
        if (path := waiting.pop()) not in reached and path in imports:
            reached.add(path)
            waiting += [*imports[path], *_launched(sources[path], modules)]
    imported = {file for path, files in imports.items() if not _DEAD.search(path) for file in files}
    named = set(re.findall(r"(?<![\w-])[\w-]++\.(?:py|ipynb)\b", prose))

    def is_start(name: str) -> bool:
        return not reached and (name in named or _ENTRY.match(name) is not None)

    loose = {path for path in sources.keys() - reached - imported if not is_start(posixpath.basename(path))}
    return Weights(reached, loose)


def command_code(command: Sequence[str], workdir: str, read: Callable[[str], str]) -> tuple[list[str], str]:
    """Return the files that a command names, and Python code that stands for the rest. Shell scripts are read too."""
    files: list[str] = []
    code = []
    waiting = [list(command)]
    while waiting and len(files) < 1000:
        words = waiting.pop()
        is_unittest = "unittest" in words
        module, script = _own_program(words, workdir, read)
        code += [f"import {module}"] if module else []
        files += [script] if script else []
        for before, word in zip(["", *words], words, strict=False):
            path = posixpath.normpath(posixpath.join(workdir, word.removeprefix("/workspace/").partition("::")[0]))
            if before == "-c" and any(re.search(r"python[\d.]*$", each) for each in words[:3]):
                code.append(word)
            elif word.endswith((".py", ".ipynb")) or ".py::" in word:
                files.append(path)
            elif word.endswith(".sh") and path not in files:
                files.append(path)
                waiting += map(_words, read(path).split("\n"))
            elif before in ("-c", "-lc"):
                waiting += map(_words, re.split(r"&&|[;\n]", word))
            elif re.fullmatch(r"[A-Za-z_][\w.]*", word) and (before == "-m" or word == "pytest"):
                code.append(f"from {word} import __main__")
            elif re.fullmatch(r"[A-Za-z_][\w.]*", word) and is_unittest:
                code.append(f"try:\n import {word}\nexcept ImportError:\n pass")
    return files, "\n".join(code)


def _own_program(words: Sequence[str], workdir: str, read: Callable[[str], str]) -> tuple[str | None, str | None]:
    """Return the module or the file of a program whose name does not end in .py."""
    names = [word for word in words if word not in _WRAPPERS and not re.match(r"\w+=|-[uOB]$", word)][:2]
    is_python = bool(names) and names[0].startswith("python")
    name = "".join(names[is_python : is_python + 1]).removeprefix("/workspace/")
    if not re.fullmatch(r"(?:\./)?\w[\w/-]{0,200}", name) or _NOT_OURS.fullmatch(name):
        return None, None
    if is_python or "/" in name:
        module, script = None, posixpath.normpath(posixpath.join(workdir, name))
        return module, script if is_python or re.match(r"#!.*python", read(script)) else None
    return command_of(name, read)


def _words(line: str) -> list[str]:
    try:
        return shlex.split(line[:_LONGEST_LINE], comments=True)
    except ValueError:
        return line.split()
