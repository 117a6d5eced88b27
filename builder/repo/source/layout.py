"""Finds where a repo keeps its importable code, and whether it has to be installed."""

import posixpath
import re
from dataclasses import dataclass

from builder.repo.source.tree import Tree

SETUP_FILES = ("setup.py", "setup.cfg", "pyproject.toml")

# Commands and compiled modules need installing. Putting the folder on the path is not enough.
_NEEDS_INSTALLING = re.compile(r"ext_modules|entry_points|console_scripts|\bscripts\s*=|\.scripts\]")
_PACKAGE_FOLDER = re.compile(r"""(?:package_dir\s*+=\s*+(?:\{\s*["']{2}\s*:|=)|where\s*=)\s*\[?["']?([\w/-]+)""")
# A dict in setup.py or pyproject.toml, or the indented lines of setup.cfg.
_PACKAGE_TABLE = re.compile(r"package[_-]dir\s*+=[ \t]*+(\{[^}]{0,2000}+\}|(?:\n[ \t]++.*+)+)")
_PACKAGE_ENTRY = re.compile(
    r"""(?m)(?:^|[{,])\s*+["']?([A-Za-z_][\w.]*+)["']?\s*+[:=][ \t]*+["']?([\w./-]*+)["']?[ \t]*+(?=$|[,}])"""
)
_ASKS_FOR_ITSELF = re.compile(r"get_distribution\(|metadata\b.{0,200}\bversion\b")


@dataclass(frozen=True)
class Layout:
    """`python_path` is relative to the repo's root. `installed_by` is the file that makes installing necessary.

    `renamed` are the packages that get their names only by being installed, each with its folder.
    """

    python_path: tuple[str, ...] = ("",)
    installed_by: str | None = None
    renamed: tuple[tuple[str, str], ...] = ()


def layout_of(tree: Tree) -> Layout:
    texts = {name: tree.text(name) for name in SETUP_FILES if name in tree.files}
    folders = [found for text in texts.values() for found in _PACKAGE_FOLDER.findall(text) if found[0] != "/"]
    if texts and any(re.fullmatch(r"src/\w+/__init__\.py", path) for path in tree.files):
        folders.append("src")
    installed_by = next((name for name, text in texts.items() if _NEEDS_INSTALLING.search(text)), None)
    packages = (path for path in tree.files if path.count("/") <= 2 and path.endswith(("__init__.py", "version.py")))
    if texts and not installed_by and any(_ASKS_FOR_ITSELF.search(tree.text(path)) for path in packages):
        installed_by = next(iter(texts))
    python_path = tuple(dict.fromkeys(["", *folders]))
    renamed = {name: found for name, text in texts.items() if (found := _renamed(text, tree, python_path))}
    return Layout(python_path, installed_by or next(iter(renamed), None), sum(renamed.values(), ()))


def _renamed(text: str, tree: Tree, python_path: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    entries = (entry for table in _PACKAGE_TABLE.findall(text) for entry in _PACKAGE_ENTRY.findall(table))
    return tuple(
        (name, folder)
        for name, folder in ((name, posixpath.normpath(folder).strip(".")) for name, folder in entries)
        if posixpath.join(folder, "__init__.py") in tree.files
        and folder not in (posixpath.join(root, *name.split(".")) for root in python_path)
    )
