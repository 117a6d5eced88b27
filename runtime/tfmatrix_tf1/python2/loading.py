"""Has Python translate the source files in one folder when it imports or starts them."""

from __future__ import annotations

import atexit
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType, TracebackType
from typing import Any

# `python -m` and a script run their code in a namespace that already has Python 3's built-in names.
_STARTER = "__import__('importlib').import_module('tfmatrix_tf1.python2.loading').run({!r}, globals())"
_STARTER_FILE = "<Python 2 translation>"


def run(path: str, globals: dict[str, Any], locals: Any = None) -> None:
    from tfmatrix_tf1.python2 import names, rewrite, syntax  # A process may never load a translated file.

    tree = rewrite.rewrite(syntax.parse_python2(decode_source(Path(path).read_bytes()), path))
    globals["__builtins__"] = names.BUILTINS
    exec(compile(tree, path, "exec", dont_inherit=True), globals, locals)


def install(folder: str) -> None:
    root = Path(folder).resolve()
    get_code, exec_module = SourceFileLoader.get_code, SourceFileLoader.exec_module

    def is_python2(path: str) -> bool:
        file = Path(os.path.abspath(path))  # noqa: PTH100  A link to a file elsewhere is still the repo's.
        is_installed = file.is_relative_to(sys.base_prefix) or "site-packages" in file.parts
        # The repo's folder is mounted in two places.
        is_inside = any(each.exists() and each.samefile(root) for each in file.parents)
        return is_inside and not is_installed and not file.name.startswith("__autograph_generated")

    def code_of(loader: SourceFileLoader, name: str) -> CodeType | None:
        if not is_python2(loader.path):
            return get_code(loader, name)
        return compile(_STARTER.format(loader.path), _STARTER_FILE, "exec")

    def execute(loader: SourceFileLoader, module: ModuleType) -> None:
        if is_python2(loader.path):
            run(loader.path, vars(module))
        else:
            exec_module(loader, module)

    def find_script(path: str) -> _Script:
        """Python asks the path hooks about the script that it is to start, in case that is an archive."""
        if (
            path
            and sys.argv
            and os.path.realpath(path) == os.path.realpath(sys.argv[0])
            and Path(path).is_file()
            and is_python2(path)
        ):
            return _Script(path)
        raise ImportError(path)

    SourceFileLoader.get_code, SourceFileLoader.exec_module = code_of, execute  # type: ignore[method-assign, assignment]
    sys.path_hooks.insert(0, find_script)
    sys.excepthook = _show_error
    atexit.register(_drop_streams_without_flush)


def _drop_streams_without_flush() -> None:
    """Python 2 took any object with `write` as a stream. Python 3 exits with code 120 if it cannot flush one."""
    for name in ("stdout", "stderr"):
        if not hasattr(getattr(sys, name), "flush"):
            setattr(sys, name, getattr(sys, f"__{name}__"))


class _Script:
    def __init__(self, path: str) -> None:
        self._path = path

    def find_spec(self, name: str, target: object = None) -> ModuleSpec | None:
        if name != "__main__":
            return None
        sys.path[0] = str(Path(self._path).resolve().parent)  # Python has put the script itself there.
        spec = ModuleSpec(name, SourceFileLoader(name, self._path), origin=self._path)
        spec.has_location = True
        return spec


def _show_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Start the traceback at the program's own first line."""
    while trace and (
        trace.tb_frame.f_code.co_filename == _STARTER_FILE
        or trace.tb_frame.f_globals.get("__name__", "").startswith(("runpy", __package__ or __name__))
    ):
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)
