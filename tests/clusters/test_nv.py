"""Apptainer's --nv, with the simulated driver listed where it looks for the host's real one."""

import json

import pytest

pytestmark = pytest.mark.slow
V100, RTX_3090 = ({"TFMATRIX_SIMULATED_GPUS": capability} for capability in ("7.0", "8.6"))


@pytest.fixture(scope="module", autouse=True)
def simulated_driver(user, apptainer, gpu_images):
    listing = apptainer / "etc/apptainer/nvliblist.conf"
    before = listing.read_text()
    libraries = (user.home / ".cache/tfmatrix/store").glob("simulated-driver-*/lib*")
    listing.write_text("".join(f"{each}\n" for each in libraries))
    yield
    listing.write_text(before)


def test_the_libraries_and_simulated_tiers_pass(user, gpu_images):
    command = ["tfmatrix-selftest", "libraries", "simulated"]
    lines = user.run("apptainer", "exec", "--nv", gpu_images["1.15-cu10.0"], *command, env=V100).stdout.splitlines()
    statuses = {line.split()[1]: line.split()[0] for line in lines}
    assert statuses["cuda-libraries"] == statuses["simulated-gpu"] == statuses["simulated-placement"] == "passed"


@pytest.mark.parametrize(("flags", "folder"), [(["--nv"], "/.singularity.d/libs/"), ([], "/usr/local/cuda/stubs/")])
def test_the_driver_is_taken_over_the_stub(user, gpu_images, flags, folder):
    script = "import tensorflow; print(*{e.split()[-1] for e in open('/proc/self/maps') if 'libcuda.so' in e})"
    loaded = user.run("apptainer", "exec", *flags, gpu_images["1.13-cu10.0"], "python", "-c", script, env=V100)
    assert [each.startswith(folder) for each in loaded.stdout.split()] == [True]


@pytest.mark.parametrize("how", ["exec", "run"])
def test_an_unreliable_gpu_gets_one_warning(user, gpu_images, how):
    user.write("uses.py", "import tensorflow")
    start = ["apptainer", how, "--nv", gpu_images["1.15-cu10.0"], "python", "uses.py"]
    assert user.run(*start, env=RTX_3090).stderr.count("WARNING: This image is unreliable") == 1
    assert "This image is" not in user.run(*start, env=V100).stderr


def test_the_jit_cache_is_writable_and_kept(user, gpu_images):
    start = ["apptainer", "exec", gpu_images["1.15-cu10.0"], "sh", "-c", 'touch "$CUDA_CACHE_PATH/kernel"']
    user.run(*start)
    assert (user.home / ".cache/tfmatrix/volumes/tfmatrix-jit-cache/kernel").exists()
    user.run(*start, env={"CUDA_CACHE_PATH": str(user.home / "own cache")})
    assert (user.home / "own cache/kernel").exists()


def test_a_library_of_the_hosts_does_not_hide_the_images(user, gpu_images):
    """A text file stands in for a library that needs a newer glibc. It is put where --nv puts the host's libGL."""
    flags = ["--nv", f"--bind={user.write('unloadable', 'no library')}:/.singularity.d/libs/libtinfo.so.6"]
    user.run("apptainer", "exec", *flags, gpu_images["1.15-cu10.0"], "bash", "-c", "true")


def test_the_banner_gives_apptainers_flag(user, gpu_images):
    assert "Start the container with --nv" in user.run("apptainer", "run", gpu_images["1.15-cu10.0"]).stdout


def test_a_job_reaches_the_driver_only_if_it_was_granted_a_gpu(user):
    (driver,) = (user.home / ".cache/tfmatrix/store").glob("simulated-driver-*")

    def reason(**job):
        env = {"TFMATRIX_ENGINE": "apptainer", "LD_LIBRARY_PATH": str(driver), "SLURM_JOB_ID": "7", **job}
        found = json.loads(user.tfmatrix("doctor", "--json", env=env).stdout)
        return next(each["detail"] for each in found if each["name"] == "--nv")

    assert reason(CUDA_VISIBLE_DEVICES="") == "this job was granted no GPU"
    assert reason(CUDA_VISIBLE_DEVICES="0") != "no NVIDIA driver is mounted in the container"


def test_a_repo_that_was_prepared_for_a_gpu_gets_the_granted_one_offline(user):
    """The simulated driver has one GPU unless it is told otherwise, and that variable does not enter the container."""
    user.write("gpu repo/requirements.txt", "tensorflow-gpu==1.15.5\n")
    user.write("gpu repo/train.py", "import os, tensorflow\nprint(os.environ['CUDA_VISIBLE_DEVICES'])\n")
    command = ["--engine=apptainer", "gpu repo", "--", "python", "train.py"]
    user.tfmatrix("run", "--prepare", "--gpu=V100", *command)
    (driver,) = (user.home / ".cache/tfmatrix/store").glob("simulated-driver-*")
    job = {**V100, "LD_LIBRARY_PATH": str(driver), "SLURM_JOB_ID": "7", "CUDA_VISIBLE_DEVICES": "0"}
    done = user.tfmatrix("run", "--no-gpu-check", *command, env=job, offline=True)
    assert (done.stdout, "On the CPU" in done.stderr) == ("GPU-00000000-0000-0000-0000-000000000000\n", False)
