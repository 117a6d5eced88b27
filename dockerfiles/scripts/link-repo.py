"""Changes a repo's wheel so that its modules and scripts come from the mounted repo. It runs on Python 2.7 too.

Usage: link-repo.py ARCHIVE FOLDER, where the newest wheel in FOLDER was built from ARCHIVE.
A setup.py can take its files from anywhere, so each file's source is found by its name and its contents.
"""

import base64
import hashlib
import os
import posixpath
import re
import sys
import tarfile
import zipfile
from collections import Counter

try:
    from shlex import quote
except ImportError:
    from pipes import quote

MODULE = re.compile(r"(?:[^/]+\.data/(?:pure|plat)lib/)?(((?:\w+/)*\w+)(?:\.py|(?:\.[\w-]+)?\.so))$")
SCRIPT = re.compile(r"[^/]+\.data/scripts/([^/]+)$")
# The scripts as they were built, for a container with no repo mounted. The path is from site-packages.
COPIES = "tfmatrix-repo-scripts/"
PYTHON_SCRIPT = """#!python
__import__("tfmatrix_repo").run_script({source!r}, {copy!r}, globals())
"""
OTHER_SCRIPT = """#!/bin/sh
script=${{TFMATRIX_REPO:-/workspace}}/{source}
[ -f "$script" ] || script=$(python -c 'import tfmatrix_repo; print(tfmatrix_repo.SITE)')/{copy}
exec {interpreter} "$script" "$@"
"""


def native(name):
    # type: (str) -> str
    return name if isinstance(name, str) else name.encode("utf-8")


def signature(path, data):
    # type: (str, bytes) -> tuple[str, bytes]
    """A build changes a script's first line."""
    return posixpath.basename(path), data.partition(b"\n")[2] if data.startswith(b"#!") else data


def move(installed, source):
    # type: (str, str) -> tuple[str, ...]
    """Return the two folders that are left when the paths' common end is taken off."""
    one, other = installed.split("/"), source.split("/")
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    return "/".join(one), "/".join(other)


def find_sources(wheel, repo):
    # type: (dict[str, bytes], dict[str, bytes]) -> dict[str, str]
    """Among equal files, such as empty `__init__.py`s, take the one that was moved as most other files were."""
    paths = {}  # type: dict[tuple[str, bytes], list[str]]
    for path in sorted(repo, key=lambda path: (path.count("/"), path)):
        paths.setdefault(signature(path, repo[path]), []).append(path)
    equal = {name: paths.get(signature(name, data), []) for name, data in wheel.items()}
    votes = Counter(move(name, path) for name in equal for path in equal[name])
    setup = b"\n".join(repo.get(name, b"") for name in ("setup.py", "setup.cfg", "pyproject.toml"))
    words = set(re.findall(r"[\w./-]+", native(setup.decode("utf-8", "replace"))))

    def rank(name, path):
        # type: (str, str) -> tuple[int, bool, bool]
        there, here = move(name, path)
        return votes[there, here], not there, here in words or path in words

    return {name: max(equal[name], key=lambda path: rank(name, path)) for name in equal if equal[name]}


def with_links(wheel, sources):
    # type: (dict[str, bytes], dict[str, str]) -> dict[str, bytes]
    """Return the files to add to the wheel, or to replace in it."""
    modules, changed = {}, {}
    for name in sorted(wheel, key=lambda name: not name.endswith(".py")):  # A module may be there compiled as well.
        module, script = MODULE.match(name), SCRIPT.match(name)
        if module:
            dotted = re.sub("/__init__$", "", module.group(2)).replace("/", ".")
            modules.setdefault(dotted, (module.group(1), sources.get(name) if name.endswith(".py") else None))
        elif script and name in sources and b"\0" not in wheel[name]:
            copy = COPIES + script.group(1)
            changed.update({copy: wheel[name], name: launcher(wheel[name], sources[name], copy)})
    with open(os.path.join(os.path.dirname(__file__), "tfmatrix_repo.py")) as template:
        finder = template.read().replace("MODULES = {}", "MODULES = dict({!r})".format(sorted(modules.items())))
    changed["tfmatrix_repo.py"] = encoded(finder)
    changed["tfmatrix-repo.pth"] = b"import tfmatrix_repo; tfmatrix_repo.install()\n"
    return changed


def encoded(text):
    # type: (str) -> bytes
    return text if isinstance(text, bytes) else text.encode("utf-8")


def launcher(script, source, copy):
    # type: (bytes, str, str) -> bytes
    first = native(script.partition(b"\n")[0].decode("utf-8", "replace"))
    if first.startswith("#!python") or (source.endswith(".py") and not first.startswith("#!")):
        return encoded(PYTHON_SCRIPT.format(source=source, copy=copy))
    interpreter = " ".join(map(quote, first[2:].split())) if first.startswith("#!") else "sh"
    return encoded(OTHER_SCRIPT.format(source=quote(source), copy=quote(copy), interpreter=interpreter))


def record_line(name, data):
    # type: (str, bytes) -> bytes
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return encoded('"{}",sha256={},{}\n'.format(name.replace('"', '""'), digest, len(data)))


def main(archive, folder):
    # type: (str, str) -> None
    path = max((os.path.join(folder, name) for name in os.listdir(folder)), key=os.path.getmtime)
    with tarfile.open(archive) as tar:
        repo = {each.name.partition("/")[2]: tar.extractfile(each).read() for each in tar}
    with zipfile.ZipFile(path) as old:
        members = {native(each.filename): each for each in old.infolist() if not each.filename.endswith("/")}
        wheel = {name: old.read(each) for name, each in members.items()}
    wheel.update(with_links(wheel, find_sources(wheel, repo)))
    (record,) = (name for name in wheel if re.match(r"[^/]+\.dist-info/RECORD$", name))
    lines = [record_line(name, wheel[name]) for name in sorted(wheel) if name != record]
    wheel[record] = b"".join(lines) + encoded(record + ",,\n")
    with zipfile.ZipFile(path, "w") as new:
        for name in sorted(wheel):
            new.writestr(members.get(name) or zipfile.ZipInfo(name), wheel[name])


if __name__ == "__main__":
    main(*sys.argv[1:])
