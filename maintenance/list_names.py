"""Runs in an image: prints, as JSON, the version and the public names of each package that is named.

Usage: list_names.py PACKAGE:DEPTH...
"""

import importlib
import json
import sys
import warnings
from collections import Counter, deque
from pathlib import Path
from types import ModuleType
from typing import Any

# Other packages whose modules TensorFlow serves as its own.
_FAMILY = ("tensorflow", "tensorflow_core", "tensorflow_estimator", "keras", "keras_applications", "tensorboard")
_SKIPPED = {"include", "tests", "testing", "raw_ops", "conftest", "setup", "f2py", "distutils", "src"}
# Old releases leak their imports, so that one module has hundreds of names.
_MOST_VISITS = 3


def _on_disk(root: str, folder: Path, depth: int) -> "set[str]":
    """Modules that can be imported, though nothing has imported them."""
    found = set()
    for path in folder.iterdir():
        name = path.name.partition(".")[0]
        is_module = path.is_dir() or path.suffix in (".py", ".so")
        if is_module and name.isidentifier() and name[0] != "_" and name not in _SKIPPED and "_test" not in name:
            found.add(f"{root}.{name}")
            if path.is_dir() and depth > 2:
                found |= _on_disk(f"{root}.{name}", path, depth - 1)
    return found


def names_of(root: str, depth: int) -> "dict[str, Any]":
    package = importlib.import_module(root)
    folder = Path(str(package.__file__)).parent
    folders = [each for each in (folder, folder.with_name(f"{root}_core")) if each.is_dir()]
    modules = {name for each in folders for name in _on_disk(root, each, depth)}
    if root != "tensorflow":
        for name in sorted(name for name in modules if name.count(".") == 1):
            _attempt(importlib.import_module, name)
    elif hasattr(package, "contrib"):  # Early releases have a stand-in there until it is imported.
        importlib.import_module("tensorflow.contrib")
    else:  # 2.0 has a few of its files left.
        modules = {name for name in modules if not name.startswith("tensorflow.contrib")}

    family = _FAMILY if root in _FAMILY else (root,)
    names, opened = set(), set()
    visits: Counter[int] = Counter()
    waiting = deque([(root, package)])
    while waiting:
        path, module = waiting.popleft()
        _attempt(getattr, module, "anything")  # Wakes a lazy module.
        opened.add(path)
        # NumPy leaves what is deprecated out of dir().
        for name in sorted({*dir(module), *vars(module), *vars(module).get("__deprecated_attrs__", ())}):
            if name[0] == "_" or name in _SKIPPED:
                continue
            value = _attempt(getattr, module, name)
            names.add(f"{path}.{name}")
            if isinstance(value, ModuleType) and path.count(".") + 2 < depth and name not in ("python", "core"):
                visits[id(value)] += 1
                home = str(_attempt(getattr, value, "__name__")).partition(".")[0]
                if (home in family or (home, path) == (name, root)) and visits[id(value)] <= _MOST_VISITS:
                    waiting.append((f"{path}.{name}", value))
    return {
        "version": package.__version__,
        "modules": sorted(modules),
        "names": sorted(names),
        "opened": sorted(opened),
    }


def _attempt(function: Any, *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except (Exception, SystemExit):
        return None


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    asked = dict(argument.split(":") for argument in sys.argv[1:])
    print("\n" + json.dumps({root: names_of(root, int(depth)) for root, depth in asked.items()}))
