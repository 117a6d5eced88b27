"""In a bridged image, runs a compiler for the old release and again for the kernels, and joins the two results."""

import os
import re
import shutil
import subprocess
import sys
import tempfile

from tfmatrix_devel import binaries, rules, twin_rules
from tfmatrix_devel.files import read, write
from tfmatrix_image import twins

MYPY = False
if MYPY:
    from typing import Any, Dict, List, Sequence, Tuple  # noqa: F401

_DEFINES_AN_OP = b"_ZN10tensorflow12OpDefBuilder"
_SECTION = ".tfmatrix_twin"
_CAUSE = re.compile(r"(?i)\berror\b[^:]*:|undefined reference|cannot find")
_LINES_SHOWN = 12


class _NoTwin(Exception):
    """It holds the reason, and may hold the compiler's lines after that."""


def _fits_one_release(code):
    # type: (bytes) -> bool
    return b"10tensorflow" in code or b"N5Eigen9GpuDevice" in code


def _run(command):
    # type: (Sequence[str]) -> Tuple[int, bytes]
    process = subprocess.Popen(command, stderr=subprocess.PIPE)
    said = process.communicate()[1]
    return process.returncode, said


class Build(object):
    """One call of a compiler. Its exit code is that for the old release, since an op also works without a twin."""

    def __init__(self, call, image):
        # type: (rules.Call, Dict[str, Any]) -> None
        self._call, self._image, self._kernels = call, image, image["kernels"]
        self._folder = ""

    def run(self, arguments):
        # type: (Sequence[str]) -> int
        self._folder = tempfile.mkdtemp(prefix="tfmatrix-twin-")
        try:
            code, said = _run(self._command(twin_rules.for_old_release(arguments)))
            if code and self._build_for_kernels_alone():
                return 0
            with os.fdopen(os.dup(sys.stderr.fileno()), "wb") as stderr:
                stderr.write(said)
            for output, own in [] if code else twin_rules.products(self._call):
                self._add_twin(output, own)
            return code
        finally:
            shutil.rmtree(self._folder)

    def _command(self, arguments):
        # type: (Sequence[str]) -> List[str]
        return rules.command(self._call.program, arguments, self._image)

    def _tool(self, name, *arguments):
        # type: (str, *str) -> None
        subprocess.check_call([self._image["programs"][name]] + list(arguments))

    def _file(self, suffix, data=b""):
        # type: (str, bytes) -> str
        path = os.path.join(self._folder, "%d%s" % (len(os.listdir(self._folder)), suffix))
        write(path, data)
        return path

    def _build_for_kernels_alone(self):
        # type: () -> bool
        """The old release's headers may be too old for this nvcc. It can do without a file that defines no op."""
        if not self._call.is_nvcc or self._call.links:
            return False
        try:
            codes = {output: self._compile(own) for output, own in twin_rules.products(self._call)}
        except _NoTwin:
            return False
        if any(_DEFINES_AN_OP in code for code in codes.values()):
            return False
        for output, code in codes.items():
            self._tool("gcc", "-c", "-x", "c", os.devnull, "-o", output)
            self._embed(output, code)
        return True

    def _add_twin(self, output, arguments):
        # type: (str, Sequence[str]) -> None
        old, is_shared = read(output), twin_rules.is_shared(self._call)
        if not old.startswith(binaries.ELF) or (is_shared and not _fits_one_release(old)):
            return
        try:
            code = self._compile(arguments)
        except _NoTwin as error:
            if _fits_one_release(old):
                text = (
                    "tfmatrix: %s cannot be built for the kernels of TensorFlow %s, so its ops will run on the CPU:\n"
                )
                sys.stderr.write(text % (output, self._kernels) + "".join("  %s\n" % each for each in error.args))
                self._embed(output, b"", error.args[0])
            return
        if is_shared:  # The twin has every symbol, so what the old release's wheel for the CPU lacks is for the GPU.
            write(output, binaries.needing_only(old, read(self._image["library"])))
        self._embed(output, code)

    def _compile(self, arguments):
        # type: (Sequence[str]) -> bytes
        if self._call.links:
            arguments = [self._twin_input(*each) for each in zip(arguments, twin_rules.linked_files(arguments))]
        output = self._file(".so" if twin_rules.is_shared(self._call) else ".o")
        code, said = _run(self._command(twin_rules.for_kernels(self._call, arguments, output, self._image)))
        if code:
            lines = [str(each) for each in re.sub(b"[^\\s -~]+", b"'", said).decode().splitlines()]
            causes = [each for each in lines if _CAUSE.search(each)] or lines or ["the compiler ended with %d" % code]
            raise _NoTwin(*causes[:_LINES_SHOWN])
        return read(output)

    def _twin_input(self, argument, paths):
        # type: (str, Sequence[str]) -> str
        path = next((each for each in paths if os.path.isfile(each)), "")
        data = read(path)
        is_archive = data.startswith(binaries.ARCHIVE)
        if not (is_archive or data.startswith(binaries.ELF)) or not (twins.MARK in data or _fits_one_release(data)):
            return argument
        if is_archive:
            members = [self._file(".o", self._twin_object(path, each)) for each in binaries.objects_in(data)]
            archive = self._file(".a", binaries.ARCHIVE)
            self._tool("ar", "rs", archive, *members)
            return archive
        if binaries.is_library(data):
            raise _NoTwin("it links %s, which uses the old release" % os.path.basename(path))
        return self._file(".o", self._twin_object(path, data))

    def _twin_object(self, path, data):
        # type: (str, bytes) -> bytes
        twin = twins.found_in(data)
        if not twin and not _fits_one_release(data):
            return data
        if not twin or twin.kernels != self._kernels:
            raise _NoTwin("%s was compiled in another image; delete it, and build again" % os.path.basename(path))
        if twin.failure:
            raise _NoTwin(twin.failure)
        return bytes(twin.code)

    def _embed(self, output, code, failure=""):
        # type: (str, bytes, str) -> None
        """A section stays when the file is moved or stripped. The linker leaves out one that is marked `exclude`."""
        packed = self._file(".twin", twins.packed(twins.Twin(self._kernels, code, failure)))
        flags = "readonly" if twin_rules.is_shared(self._call) else "readonly,exclude"
        section = ["--add-section", _SECTION + "=" + packed, "--set-section-flags", _SECTION + "=" + flags]
        self._tool("objcopy", *(section + [os.path.abspath(output)]))
