"""SELinux, remapped users, Docker Desktop and the snap. These check what a stand-in for such an engine is told."""

import os
import platform

import pytest

from builder.engine.docker import buildx
from builder.engine.model import ContainerSpec, EngineRefused, GpuMethod, GpuRequest, Mount, up_to
from builder.errors import HostError

CREATE = "POST /containers/create"
REPO, VOLUME = Mount("/data/repo", "/workspace"), Mount("jit-cache", "/cache", is_volume=True)


@pytest.fixture(params=["run", "run_attached"])
def start(request, docker, tmp_path, monkeypatch):
    (tmp_path / "docker").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    docker.answers[CREATE] = (400, {"message": f"invalid mount config: bind source path does not exist: {REPO.source}"})
    limit = [up_to(1)] if request.param == "run" else []
    return lambda mount: getattr(docker.engine.runner, request.param)(ContainerSpec("tf", mounts=[mount]), *limit)


@pytest.mark.parametrize(
    ("option", "mount", "expected"),
    [
        ("name=selinux", REPO, {"SecurityOpt": ["label=disable"]}),
        ("name=userns", REPO, {"UsernsMode": "host"}),
        ("name=selinux", VOLUME, {}),
        ("name=userns", VOLUME, {}),
        ("name=apparmor", REPO, {}),
    ],
)
def test_confinement_is_lifted_only_where_it_would_hide_the_hosts_files(docker, start, option, mount, expected):
    docker.info["SecurityOptions"] = ["name=seccomp,profile=builtin", option]
    with pytest.raises(EngineRefused):
        start(mount)
    ((_, created),) = docker.asked(CREATE)
    assert {
        key: each for key, each in created["HostConfig"].items() if key in ("SecurityOpt", "UsernsMode")
    } == expected


def test_a_check_of_the_gpus_is_confined_no_more_than_a_repos_program(docker):
    docker.info["SecurityOptions"] = ["name=selinux", "name=userns"]
    with pytest.raises(EngineRefused):
        docker.engine.runner.run(ContainerSpec("tf", gpus=GpuRequest(GpuMethod.CDI)), up_to(1))
    ((_, created),) = docker.asked(CREATE)
    assert (created["HostConfig"]["SecurityOpt"], created["HostConfig"]["UsernsMode"]) == (["label=disable"], "host")


@pytest.mark.parametrize(
    ("system", "kernel", "user"),
    [
        ("Linux", "6.10.14-linuxkit", "0:0"),
        ("Linux", "5.15.167.4-microsoft-standard-WSL2", "1000:1000"),
        ("Darwin", "6.10.14-linuxkit", "1000:1000"),
    ],
)
def test_only_docker_desktop_for_linux_maps_the_caller_to_root(docker, monkeypatch, system, kernel, user):
    docker.info |= {"OperatingSystem": "Docker Desktop", "KernelVersion": kernel}
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(os, "getuid", lambda: 1000)
    monkeypatch.setattr(os, "getgid", lambda: 1000)
    assert docker.engine.runner.info().caller == user


def test_a_folder_that_the_snap_cannot_see_is_explained(docker, start):
    docker.info["DockerRootDir"] = "/var/snap/docker/common/var-lib-docker"
    with pytest.raises(HostError, match="snap cannot mount /data/repo"):
        start(REPO)


@pytest.mark.parametrize(("program", "version"), [("snap", None), ("docker-ce", "v0.20.1")])
def test_the_snaps_buildx_is_passed_over(tmp_path, monkeypatch, program, version):
    (tmp_path / program).write_text("#!/bin/sh\necho github.com/docker/buildx v0.20.1")
    (tmp_path / program).chmod(0o755)
    (tmp_path / "docker").symlink_to(program)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert buildx.installed_buildx() == version
