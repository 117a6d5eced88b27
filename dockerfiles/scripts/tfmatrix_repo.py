"""Takes an installed repo's modules and scripts from its mounted folder, so that an edit needs no new image.

What the repo's build made, such as a compiled module, is taken from the installed copy. This runs on Python 2.7 too.
"""

import os
import sys

# link-repo.py fills this in. It gives each module's file in site-packages, and its source in the repo or None.
MODULES = {}  # type: dict[str, tuple[str, str | None]]
SITE = os.path.dirname(os.path.abspath(__file__))
ROOT = os.environ.get("TFMATRIX_REPO", "/workspace")

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401


def _instead_of(found, name):
    # type: (str | None, str) -> str | None
    """Return the file to import in place of the one that Python has `found`, or None to let Python go on."""
    installed, source = MODULES[name]
    if found and not found.startswith(SITE + os.sep):
        return None
    file = os.path.join(ROOT, source) if source else os.path.join(SITE, installed)
    return file if os.path.isfile(file) and (source or not found) else None


class _Finder(object):
    def find_spec(self, name, path=None, target=None):
        # type: (str, Any, Any) -> Any
        if name not in MODULES:
            return None
        from importlib.machinery import PathFinder
        from importlib.util import spec_from_file_location

        usual = PathFinder.find_spec(name, path)
        file = _instead_of(usual.origin if usual and usual.has_location else None, name)
        return spec_from_file_location(name, file) if file else None


class _Python2Finder(object):
    def find_module(self, name, path=None):
        # type: (str, Any) -> Any
        if name not in MODULES:
            return None
        import imp
        import pkgutil

        try:
            found = imp.find_module(name.rpartition(".")[2], path)[1]
        except ImportError:
            found = None
        file = _instead_of(found, name)
        if not file:
            return None
        if os.path.basename(file) == "__init__.py":
            return pkgutil.ImpLoader(name, None, os.path.dirname(file), ("", "", imp.PKG_DIRECTORY))
        kind = (".py", "U", imp.PY_SOURCE) if file.endswith(".py") else (".so", "rb", imp.C_EXTENSION)
        return pkgutil.ImpLoader(name, open(file, kind[1]), file, kind)


def install():
    # type: () -> None
    sys.meta_path.insert(0, _Finder() if sys.version_info[0] > 2 else _Python2Finder())
    if sys.version_info[0] == 2:  # There, `python -m` does not ask sys.meta_path for a module inside a package.
        import pkgutil

        usual = pkgutil.find_loader
        pkgutil.find_loader = lambda name: usual(name) or _Python2Finder().find_module(name, [])


def run_script(source, installed, names):
    # type: (str, str, dict[str, Any]) -> None
    """Run a Python script as the main module, whose `names` are given."""
    file = os.path.join(ROOT, source)
    names["__file__"] = file = file if os.path.isfile(file) else os.path.join(SITE, installed)
    with open(file, "rb") as script:
        code = compile(script.read(), file, "exec", dont_inherit=True)
    exec(code, names)
