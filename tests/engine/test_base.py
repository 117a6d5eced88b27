"""Getting the base image, from a stand-in for Docker: no test may reach Docker Hub."""

import json
import os
import warnings

import pytest

from builder.engine import bootstrap
from builder.engine.base import ensure_base
from builder.errors import HostError
from builder.matrix.spec import BOOTSTRAP, DEFAULT_BASE
from builder.progress import Progress

PULL = "POST /images/create"
TIMEOUT = (500, {"message": "net/http: TLS handshake timeout"})


class Notices(list, Progress):
    notice = list.append


def base_on(docker, name=DEFAULT_BASE):
    notices = Notices()
    return ensure_base(docker.engine.images, name, None, notices), notices


@pytest.fixture
def made_here(docker, monkeypatch):
    monkeypatch.setattr(bootstrap, "bootstrap", lambda *arguments: docker.add_image(bootstrap.REFERENCE))


def test_a_pull_that_fails_once_is_retried_and_nothing_is_bootstrapped(docker, made_here):
    def pull(query):
        return TIMEOUT if len(docker.asked(PULL)) == 1 else docker.add_image(DEFAULT_BASE)

    docker.answers[PULL] = pull
    base, notices = base_on(docker)
    assert (base.reference, notices) == (DEFAULT_BASE, [])


def test_a_base_that_stands_in_is_named_only_when_it_is_made(docker, made_here):
    docker.answers[PULL] = TIMEOUT
    (notice,) = base_on(docker)[1]
    assert "TLS handshake timeout" in notice
    assert f"pull {DEFAULT_BASE}" in notice
    base, notices = base_on(docker)
    assert (base.reference, notices) == (bootstrap.REFERENCE, [])
    assert base_on(docker, BOOTSTRAP)[1] == []

    docker.add_image(DEFAULT_BASE)
    base, notices = base_on(docker)
    assert (base.reference, notices) == (DEFAULT_BASE, [])


def test_a_pull_that_ends_with_only_an_error_detail_has_failed(docker):
    docker.answers[PULL] = {"errorDetail": {"message": "no space left on device"}}
    with pytest.raises(HostError, match="Cannot pull the base image lab/base:1: no space left"):
        base_on(docker, "lab/base:1")


def test_a_missing_credential_helper_is_named(docker, tmp_path, monkeypatch):
    (tmp_path / "config.json").write_text(json.dumps({"credsStore": "absent.exe"}))
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
    with warnings.catch_warnings(action="error"), pytest.raises(HostError, match=r"credential-absent\.exe") as raised:
        base_on(docker)
    assert "credsStore" in raised.value.fix


def test_an_arm_engine_that_has_both_variants_gives_the_one_for_x86(docker):
    own = docker.add_image(DEFAULT_BASE, Architecture="arm64")
    wanted = own | {"Architecture": "amd64", "RootFS": {"Layers": ["sha256:x86"]}}
    docker.answers[f"GET /images/{own['Id']}/json"] = lambda query: (
        wanted if json.loads(query.get("platform", "{}")) == {"os": "linux", "architecture": "amd64"} else own
    )
    assert list(base_on(docker)[0].layers) == ["sha256:x86"]
    assert docker.asked(PULL) == []


def test_an_arm_engine_that_cannot_show_the_other_variant_is_named_as_the_cause(docker):
    docker.api = "1.48"
    docker.add_image(DEFAULT_BASE, Architecture="arm64")
    docker.answers[PULL] = {"status": "Image is up to date"}
    with pytest.raises(HostError, match=f"{DEFAULT_BASE} only for arm64"):
        base_on(docker)


@pytest.mark.parametrize(
    ("user", "installed", "named"), [(1000, [], True), (1000, ["newuidmap"], False), (0, [], False)]
)
def test_a_missing_uidmap_is_named_when_bootstrapping_fails(docker, tmp_path, monkeypatch, user, installed, named):
    for name in ("apt-get", "perl", "mmdebstrap", *installed):
        (tmp_path / name).write_text("#!/bin/sh\necho 'E: unable to pick chroot mode automatically'; exit 25")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setattr(bootstrap, "_tools", lambda log, status: tmp_path / "tools")
    with pytest.raises(HostError, match="exited with 25") as raised:
        base_on(docker, BOOTSTRAP)
    assert ("uidmap" in raised.value.message) == named
