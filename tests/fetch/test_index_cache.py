"""Nothing that a server got wrong is kept for the next run."""

import hashlib
import json
import random
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from packaging.version import Version

from builder import paths
from builder.errors import TfmatrixError
from builder.fetch.sources import Sources
from builder.lock.python.candidates import Offer
from builder.lock.python.package_reader import PackageReader
from builder.matrix.spec import Mirrors
from builder.progress import Progress
from tests.support.mirror import Mirror, wheel

FILE = "a-1-py3-none-any.whl"
LARGE = random.Random(0).randbytes(3_000_000)
LINKS = '<a href="a-1.tar.gz">1</a>\n<a href="a-2.tar.gz">2</a>\n'
PAGE = f"<html><body>{LINKS}</body></html>"


def sources(index):
    return Sources(paths.cache_dir(), Mirrors(pypi=index), Progress())


def needs(index):
    """Read the requirements of the index's one wheel, as a new run does."""
    run = sources(index)
    reader = PackageReader(run.indexes.http, run.store, run.progress, kept=run.kept("metadata"))
    (link,) = run.indexes.links("a")
    return [each.name for each in reader.metadata(Offer("a", Version("1"), link, None, False)).requires]


class Careless(BaseHTTPRequestHandler):
    """Gives every page one ETag, and a length only if told to. It refuses a range that counts from the end."""

    def do_GET(self):
        server = self.server
        span = re.fullmatch(r"bytes=(\d*)-(\d+)", self.headers["Range"] or "")
        if self.headers["If-None-Match"] or (span and not span[1]):
            self.send_response(416 if span else 304)
            self.end_headers()
            return
        body = server.file if self.path.endswith(".whl") else server.page.encode()
        self.send_response(206 if span else 200)
        if span:
            self.send_header("Content-Range", f"bytes {span[1]}-{span[2]}/{len(body)}")
            body = body[int(span[1]) : int(span[2]) + 1]
        if server.has_length:
            self.send_header("Content-Length", len(body))
        self.send_header("Content-Type", "text/html")
        self.send_header("ETag", '"1"')
        self.end_headers()
        server.sent += len(body)
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def careless():
    with HTTPServer(("127.0.0.1", 0), Careless) as server:
        server.url, server.has_length, server.sent = f"http://127.0.0.1:{server.server_port}", False, 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_small_wheel_with_another_hash_is_refused(server):
    mirror = Mirror(server)
    mirror.add_file("a", FILE, right := wheel("a", "1", ["b"]))
    server.put(f"/files/{FILE}", wheel("a", "1"))
    with pytest.raises(TfmatrixError, match="not the file that was asked for"):
        needs(mirror.pypi)
    server.put(f"/files/{FILE}", right)
    assert needs(mirror.pypi) == ["b"]


def test_what_was_read_from_a_part_of_a_wheel_is_not_kept(server):
    mirror = Mirror(server)
    mirror.add_file("a", FILE, right := wheel("a", "1", ["b"], padding=LARGE))
    server.put(f"/files/{FILE}", wheel("a", "1", padding=LARGE))
    needs(mirror.pypi)
    server.put(f"/files/{FILE}", right)
    assert needs(mirror.pypi) == ["b"]


@pytest.mark.parametrize("has_hash", [True, False])
def test_a_metadata_file_is_kept_only_if_it_has_its_hash(server, has_hash):
    right, data = b"Metadata-Version: 2.1\nRequires-Dist: b", wheel("a", "1", ["b"])
    said = f"sha256={hashlib.sha256(right).hexdigest()}" if has_hash else "true"
    link = f'<a href="/{FILE}#sha256={hashlib.sha256(data).hexdigest()}" data-core-metadata="{said}">a</a>'
    server.put("/a/", link, "text/html")
    server.put(f"/{FILE}", data)
    server.put(f"/{FILE}.metadata", b"Metadata-Version: 2.1\n")
    assert needs(server.url) == (["b"] if has_hash else [])
    server.put(f"/{FILE}.metadata", right)
    assert needs(server.url) == ["b"]


@pytest.mark.parametrize(
    ("page", "has_length", "is_refused"),
    [
        (PAGE[: PAGE.index("\n")], False, True),
        (PAGE[: PAGE.index("a-2")], True, True),
        (PAGE[: PAGE.index("\n")], True, False),
        (LINKS[: LINKS.index("\n")], False, False),
    ],
)
def test_a_page_that_was_cut_off_is_not_kept(careless, page, has_length, is_refused):
    careless.page, careless.has_length = page, has_length
    if is_refused:
        with pytest.raises(TfmatrixError, match="cut off"):
            sources(careless.url).indexes.links("a")
    else:
        sources(careless.url).indexes.links("a")
    careless.page = PAGE
    assert len(sources(careless.url).indexes.links("a")) == 2


def test_what_an_earlier_release_kept_unchecked_is_not_used(careless):
    careless.file = wheel("a", "1", ["b"])
    sha256, url = hashlib.sha256(careless.file).hexdigest(), f"{careless.url}/a/"
    careless.page = f'<html><a href="/{FILE}#sha256={sha256}">a</a></html>'
    cut = {"url": url, "kind": "text/html", "text": "<title>Links for a", "validators": {"If-None-Match": '"1"'}}
    sources(careless.url).kept("pages").put(url, json.dumps(cut).encode())
    sources(careless.url).kept("metadata").put(sha256, b"Metadata-Version: 2.1")
    assert needs(careless.url) == ["b"]


def test_a_large_wheel_is_read_in_part_with_no_range_from_its_end(careless):
    careless.file = wheel("a", "1", ["b"], padding=LARGE)
    careless.page = f'<html><a href="/{FILE}#sha256={hashlib.sha256(careless.file).hexdigest()}">a</a></html>'
    assert (needs(careless.url), careless.sent < 1_000_000) == (["b"], True)
