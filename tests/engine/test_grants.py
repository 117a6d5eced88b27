import pytest

from builder.engine.apptainer.options import host_variables
from builder.engine.grants import granted_gpus, slurm_manages_gpus
from builder.engine.model import ContainerSpec, GpuMethod, GpuRequest, Mount, Port
from builder.engine.podman.options import create_flags


def test_only_a_job_has_a_grant():
    assert granted_gpus({"CUDA_VISIBLE_DEVICES": "1"}) is None
    assert granted_gpus({"SLURM_JOB_ID": "7", "CUDA_VISIBLE_DEVICES": "2,3"}) == ("2", "3")
    assert granted_gpus({"SLURM_JOB_ID": "7", "CUDA_VISIBLE_DEVICES": "NoDevFiles"}) == ()
    assert granted_gpus({"PBS_JOBID": "7", "CUDA_VISIBLE_DEVICES": ""}) == ()
    assert granted_gpus({"SLURM_JOB_ID": "7", "SLURM_JOB_GPUS": "1"}) == ("1",)


@pytest.mark.parametrize(
    ("sinfo", "granted"), [("echo '(null)'", None), (None, None), ("echo 'gpu:a100:4(S:0-1)'", ()), ("exit 1", ())]
)
def test_a_job_on_a_whole_node_has_all_its_gpus(tmp_path, monkeypatch, sinfo, granted):
    """A script stands in for Slurm's sinfo."""
    if sinfo:
        (tmp_path / "sinfo").write_text(f"#!/bin/sh\n{sinfo}")
        (tmp_path / "sinfo").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    slurm_manages_gpus.cache_clear()
    assert granted_gpus({"SLURM_JOB_ID": "7", "SLURMD_NODENAME": "c301"}) == granted
    slurm_manages_gpus.cache_clear()


@pytest.mark.parametrize(
    ("method", "devices", "requested", "own", "visible"),
    [
        (GpuMethod.CDI, "all", None, None, None),
        (GpuMethod.CDI, "all", None, "1", "1"),
        (GpuMethod.CDI, "all", "GPU-c,GPU-d", "1", "GPU-d"),
        (GpuMethod.CDI, "GPU-c,GPU-a", None, None, "GPU-c,GPU-a"),
        (GpuMethod.CDI, "GPU-c,GPU-a", "1", None, "GPU-a"),
        (GpuMethod.CDI, "GPU-c,GPU-a", "GPU-a", "0", "GPU-a"),
        (GpuMethod.CDI, "GPU-c,GPU-a", None, "2", "-1"),
        (GpuMethod.CDI, "GPU-c,GPU-a", None, "", "-1"),
        (GpuMethod.DEVICE_REQUEST, "2,3", None, None, None),
        (GpuMethod.DEVICE_REQUEST, "2,3", None, "1", "1"),
        (GpuMethod.HOST_DRIVER, "2,3", None, "1", "3"),
        (GpuMethod.HOST_DRIVER, "MIG-a", None, "0", "MIG-a"),
    ],
)
def test_cuda_sees_only_the_gpus_that_were_asked_for(method, devices, requested, own, visible):
    def variable(value):
        return {} if value is None else {"CUDA_VISIBLE_DEVICES": value}

    request = GpuRequest(method, tuple(devices.split(",")), variable(requested))
    container = ContainerSpec("x", gpus=request, environment=variable(own))
    assert container.all_variables.get("CUDA_VISIBLE_DEVICES") == visible


def test_apptainer_names_the_gpus_to_nvidia_container_cli():
    request = GpuRequest(GpuMethod.HOST_DRIVER, ("GPU-a", "GPU-b"))
    assert host_variables(ContainerSpec("x", gpus=request)) == {"NVIDIA_VISIBLE_DEVICES": "GPU-a,GPU-b"}
    assert host_variables(ContainerSpec("x")) == {}


def test_podman_asks_cdi_for_the_gpus_and_keeps_a_path_in_one_piece():
    ports = [Port(80), Port(80, 8080, "::1")]
    container = ContainerSpec(
        "x", gpus=GpuRequest(GpuMethod.CDI, ("GPU-b",)), mounts=[Mount("/a,b", "/c", True)], ports=ports
    )
    assert set(create_flags(container, keep_groups=False)) >= {
        "--device=nvidia.com/gpu=GPU-b",
        '--mount=type=bind,"source=/a,b",target=/c,ro=true',
        "--publish=80/tcp",
        "--publish=[::1]:8080:80/tcp",
    }
