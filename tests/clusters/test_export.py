"""What `export` writes, under a real Lmod, a real Jupyter client and a real Slurm of one node."""

import json
import sys

import pytest

APPTAINER = {"TFMATRIX_ENGINE": "apptainer"}
CELL = """import sys
from jupyter_client.manager import start_new_kernel

manager, client = start_new_kernel(kernel_name=sys.argv[1], startup_timeout=300)
client.execute_interactive("import tensorflow as tf; print(tf.__version__, tf.Session().run(tf.add(2, 3)))")
manager.shutdown_kernel(now=True)
"""
# This is Debian's Slurm, since conda-forge's cannot load its plugins.
# It runs in a network of its own, so it needs no authentication. /dev/null stands in for a GPU's device file.
SLURM = """ClusterName=test
SlurmctldHost=localhost
SlurmUser={name}
SlurmdUser={name}
PluginDir={lib}/slurm-wlm
AuthType=auth/none
CredType=cred/none
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/node.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
SelectType=select/cons_tres
SlurmdParameters=config_overrides
MailProg=/bin/true
GresTypes=gpu
NodeName=localhost CPUs=2 RealMemory=16000 Gres=gpu:1
PartitionName=gpu Nodes=localhost Default=YES
"""
SUBMIT = """mkdir -p slurm/state slurm/spool
slurmctld -D >slurm/controller.log 2>&1 & controller=$!
slurmd -D -N localhost -d "$(command -v slurmstepd)" >slurm/node.log 2>&1 & node=$!
trap 'kill $controller $node' EXIT
until sinfo 2>/dev/null | grep -q idle; do sleep 1; kill -0 $controller $node || exit; done
sbatch --wait --partition=gpu --output=slurm/job-%a.log "$1" || { cat slurm/*.log; exit 1; }
"""


def test_lmod_loads_the_module_and_it_gives_python(user, exported):
    init = user.install("lmod", "lmod") / "lmod/lmod/init/bash"
    assert (exported / "images/tf-1.4-cpu.sif").read_bytes().startswith(b"#!/usr/bin/env run-singularity")
    moved = exported.with_name("moved module")
    script = """. "$1"; module use "$2/modules"; module load tf/1.4-cpu
    python -c 'import sys, tensorflow; print(tensorflow.__version__, sys.argv[1])' '$HOME "a"'"""
    exported.rename(moved)
    try:
        assert user.run("bash", "-c", script, "bash", init, moved).stdout == '1.4.1 $HOME "a"\n'
    finally:
        moved.rename(exported)


def test_a_current_jupyter_client_runs_a_cell_in_the_kernel(user, exported):
    result = user.run(sys.executable, "-c", CELL, "tf-1.4-cpu", env={"JUPYTER_PATH": str(exported / "jupyter")})
    assert "1.4.1 5" in result.stdout


def test_a_job_tests_the_image_with_no_network(user, exported):
    results = user.home / "results of a job"
    user.run(exported / "slurm/test-tf-1.4-cpu.sbatch", env={"TFMATRIX_DATA": str(results)}, offline=True)
    assert [*results.glob("results/*/*.json")]


@pytest.mark.slow
def test_a_repo_is_exported_with_what_its_code_needs(user, on_apptainer):
    user.write("old repo/own_module.py", "print('own')")
    done = user.tfmatrix("export", "--repo", "old repo", "--cpu", "--out", "for repo", "--json", env=APPTAINER)
    assert {"sif", "module", "kernel", "job"} < json.loads(done.stdout)["images"][0].keys()
    (python,) = (user.home / "for repo/bin").glob("*/*/python")
    assert user.run(python, "-c", "import tensorflow, own_module").stdout == "own\n"


@pytest.mark.slow
def test_slurm_runs_the_array_and_the_report_shows_its_results(user, exported, gpu_images):
    user.tfmatrix("export", "1.15-cu10.0", "--out", exported, env=APPTAINER)
    prefix = user.unpack_debian("slurm-programs", "slurmctld", "slurmd", "slurm-client", "slurm-wlm-basic-plugins")
    for program in prefix.glob("usr/sbin/*-wlm"):
        program.rename(program.with_name(program.name.removesuffix("-wlm")))
    libraries = prefix / "usr/lib/x86_64-linux-gnu"
    name = user.run("id", "-un").stdout.strip()
    settings = user.write("slurm/slurm.conf", SLURM.format(name=name, folder=user.home / "slurm", lib=libraries))
    user.write("slurm/gres.conf", "Name=gpu File=/dev/null\n")
    env = {"SLURM_CONF": str(settings), "TFMATRIX_DATA": str(user.home / "results of an array")}
    env["PATH"] = f"{user.environment['PATH']}:{prefix}/usr/bin:{prefix}/usr/sbin"
    env["LD_LIBRARY_PATH"] = f"{libraries}:{libraries}/slurm-wlm"
    user.run("sh", "-c", SUBMIT, "sh", exported / "slurm/test-all.sbatch", env=env, offline=True)

    logs = [(user.home / f"slurm/job-{task}.log").read_text() for task in (1, 2)]
    assert ["lab/tf:1.4-cpu" in each for each in logs] == [True, False]
    user.tfmatrix("report", "--offline", "--out", "report.md", env=env)
    rows = (user.home / "report.md").read_text().splitlines()
    tested = [tag for tag in ("1.4-cpu", "1.13-cu10.0", "1.15-cu10.0") if any(tag in e and "passed" in e for e in rows)]
    assert tested == ["1.4-cpu", "1.15-cu10.0"]

    env["JUPYTER_PATH"] = str(exported / "jupyter")
    assert "1.15.5 5" in user.run(sys.executable, "-c", CELL, "tf-1.15-cu10.0", env=env).stdout


@pytest.mark.parametrize(
    "name", ["modules/tf/1.4-cpu.lua", "slurm/test-all.sbatch", "jupyter/packages/tf-1.4-cpu/ipykernel_launcher.py"]
)
def test_an_edited_file_is_not_overwritten(user, exported, name):
    path = exported / name
    before = path.read_text()
    path.write_text(f"{before}\n")
    try:
        refused = user.tfmatrix("export", "1.4-cpu", "--out", exported, env=APPTAINER, expect=2)
        assert (path.read_text(), "would overwrite" in refused.stderr) == (f"{before}\n", True)
    finally:
        path.write_text(before)


@pytest.mark.slow
def test_a_host_with_neither_apptainer_nor_mksquashfs_exports_twice(user, on_podman):
    path = ":".join(each for each in user.environment["PATH"].split(":") if "apptainer" not in each)
    for _ in range(2):
        user.tfmatrix("export", "1.4-cpu", "--out=from podman", "--engine=podman", env={"PATH": path})
    assert (user.home / "from podman/images/tf-1.4-cpu.sif").stat().st_size
