"""The lines here are made up in the programs' wording, with other versions than the reports behind the rules."""

import io
import re
import string
from pathlib import Path

import pytest
import yaml

from builder.catalog.card_names import identify
from builder.catalog.load import toolkits
from builder.catalog.release_names import find_release
from builder.diagnose.error_rules import rules
from builder.diagnose.explain import explain
from builder.diagnose.log import PART_BYTES, Setup, read_log
from builder.diagnose.tracebacks import FACTS

AMPERE = "name: NVIDIA RTX A5000 major: 8 minor: 6 memoryClockRate(GHz): 1.695\n"
TURING = "name: Tesla T4 major: 7 minor: 5 memoryClockRate(GHz): 1.59\n"
PASCAL = "pciBusID: 0000:01:00.0 name: GeForce GTX 1070 computeCapability: 6.1\n"
CUDA_9, CUDA_10, CUDA_11 = (f"Successfully opened dynamic library libcudart.so.{v}\n" for v in ("9.0", "10.0", "11.0"))
GEMM = "InternalError: Blas SGEMM launch failed : m=64, n=64, k=32\n"
NAN = "Invalid argument: gradient : Tensor had NaN values\n"
CANNOT_OPEN = "cannot open shared object file: No such file or directory"

LINES = {
    "unversioned-library": "Couldn't open CUDA library libcublas.so. LD_LIBRARY_PATH:",
    "cusolver-10": f"{CUDA_11}dlerror: libcusolver.so.10: {CANNOT_OPEN}\nCannot dlopen some GPU libraries.",
    "wsl2-cudnn": f"Could not load library libcudnn_cnn_train.so.8. Error: libcuda.so: {CANNOT_OPEN}",
    "missing-library": f"ImportError: libcusolver.so.8.0: {CANNOT_OPEN}",
    "unnamed-library": "gpu_device.cc:2344] Cannot dlopen some GPU libraries. Please make sure",
    "cudnn-version": "Loaded runtime CuDNN library: 7.4.2 but source was compiled with: 7.6.0.\n"
    "Failed to get convolution algorithm.",
    "cudnn-zlib": f"Could not load library libcudnn_cnn_infer.so.8. Error: libz.so.1: {CANNOT_OPEN}",
    "ptxas-too-old": "Falling back to the CUDA driver for PTX compilation; ptxas does not support CC 8.9",
    "ptxas-missing": "Couldn't get ptxas version string: INTERNAL: Couldn't invoke ptxas --version",
    "libdevice-missing": "Can't find libdevice directory ${CUDA_DIR}/nvvm/libdevice.",
    "driver-mismatch": "failed call to cuInit: CUDA_ERROR_SYSTEM_DRIVER_MISMATCH",
    "driver-not-mounted": f"OSError: libcuda.so.1: {CANNOT_OPEN}",
    "no-driver": "failed call to cuInit: CUDA_ERROR_NO_DEVICE: no CUDA-capable device is detected",
    "driver-too-old": "CUDA_ERROR_UNSUPPORTED_PTX_VERSION",
    "gpu-ignored": "Ignoring visible gpu device (device: 0, name: GeForce GT 650M, compute capability: 3.0) with Cuda "
    "compute capability 3.0. The minimum required Cuda capability is 3.5.",
    "no-kernel-image": "status: Internal: invalid device function",
    "kernel-image-invalid": "Status: device kernel image is invalid",
    "invalid-ptx": "kernels will be jit-compiled from PTX\n'cuModuleLoadData' failed with 'CUDA_ERROR_INVALID_PTX'",
    "tall-matrix": "Blas xGEMV launch failed : a.shape=[1,2000000,2], m=2000000, n=1, k=2",
    "blas": GEMM,
    "nan": "Epoch 2: 100/100 - loss: nan",
    "fft-plan": "Failed to make cuFFT batched plan: 5",
    "cudnn-not-started": "failed to create cublas handle: CUBLAS_STATUS_NOT_INITIALIZED",
    "slow-jit": "compute capability 9.0. CUDA kernels will be jit-compiled from PTX",
    "older-than-gpu": AMPERE + CUDA_10,
    "no-gpu-kernel": "'/device:GPU:0' because no supported kernel for GPU devices is available.",
    "no-virtual-memory": "Device 0 does not support CUDA Virtual Memory Management (VMM). VMM is required for device "
    "memory allocation in XLA.",
    "no-convolution-config": "INTERNAL: Autotuner could not find any supported configs for HLO: "
    "%cudnn-conv-bias-activation.2 = (f32[8,4,6,6]{3,2,1,0}, u8[0]{0}) custom-call(%a, %b, %c)",
    "wsl2-rdma": "[0] Failed to allocate device memory of 2.00MiB (2097152 bytes): INTERNAL: CUDA error: : "
    "CUDA_ERROR_UNKNOWN: unknown error\nInternalError: Dst tensor is not initialized.",
    "wsl2-large-allocation": "[0] Failed to allocate device memory of 6.00GiB (6442450944 bytes): "
    "RESOURCE_EXHAUSTED: : CUDA_ERROR_OUT_OF_MEMORY: out of memory",
    "no-fabric-manager": "failed call to cuInit: CUDA_ERROR_SYSTEM_NOT_READY: system not yet initialized",
    "gpu-not-opened": "GPU: not in use: the NVIDIA driver sees no GPU (CUDA_ERROR_NO_DEVICE).",
    "no-driver-compiler": "Internal: failed to load PTX text as a module: CUDA_ERROR_JIT_COMPILER_NOT_FOUND",
    "cdi-too-new": 'failed to parse CDI Spec "/etc/cdi/nvidia.yaml": json: unknown field "additionalGids"\n'
    "Error: setting up CDI devices: unresolvable CDI devices nvidia.com/gpu=all",
    "protobuf": "TypeError: Descriptors cannot be created directly.",
    "numpy-symbolic": "Cannot convert a symbolic Tensor (gru_1/strided_slice:0) to a numpy array.",
    "numpy-aliases": "AttributeError: module 'numpy' has no attribute 'bool'.",
    "numpy-2": "`np.complex_` was removed in the NumPy 2.0 release.",
    "numpy-warnings": "FutureWarning: Passing (type, 1) or '1type' as a synonym of type is deprecated",
    "h5py": "json.loads(model_config.decode('utf-8'))\nAttributeError: 'str' object has no attribute 'decode'",
    "gast": "AttributeError: module 'gast' has no attribute 'Str'",
    "keras-too-new": "ImportError: Keras requires TensorFlow 2.2 or higher.",
    "keras-2-7": "AlreadyExistsError: Another metric with the same name already exists.",
    "tensorflow-1-code": "AttributeError: module 'tensorflow' has no attribute 'placeholder'",
    "scipy-images": "ImportError: cannot import name 'imresize' from 'scipy.misc'",
    "no-wheel": "ERROR: No matching distribution found for tensorflow==1.14.0",
    "pip-too-new": '    sys.stderr.write(f"ERROR: {exc}")',
    "opencv-libraries": f"ImportError: libSM.so.6: {CANNOT_OPEN}",
    "opencv-python-2": "Downloading opencv-python-4.3.0.38.tar.gz\nTypeError: 'NoneType' object is not iterable",
    "no-compiler": "error: command 'gcc' failed: No such file or directory",
    "custom-op-abi": "NotFoundError: ./roi.so: undefined symbol: _ZN10tensorflow8OpKernel11TraceStringB5cxx11Ev",
    "nvcc-missing": "/bin/sh: 1: nvcc: not found",
    "no-avx": "run.sh: line 3:  71 Illegal instruction     (core dumped) python train.py",
    "executable-stack": "ImportError: libtensorflow_cc.so.2: cannot enable executable stack as shared object requires",
    "no-toolkit": "docker: Error response from daemon: Unknown runtime specified nvidia.",
    "container-requirement": "requirement error: unsatisfied condition: brand = tesla",
    "gpu-lost": "Failed to initialize NVML: Unknown Error",
    "nvidia-apt-key": "the public key is not available: NO_PUBKEY A4B469963BF863CC",
    "deleted-base": "manifest for nvidia/cuda:9.0-cudnn7-devel not found: manifest unknown",
    "wsl2-driver-files": "mount error: file creation failed: /usr/lib/x86_64-linux-gnu/libcuda.so.1: file exists",
    "shared-memory": "NCCL WARN Call to posix_fallocate failed : No space left on device",
    "running-as-root": "WARNING: You are running this container as root, which can cause",
    "old-nvidia-smi": 'Field "compute_cap" is not a valid field to query.',
}
DATA = Path(__file__).parent / "data"
LINES |= yaml.safe_load((DATA / "made-up.yaml").read_text())
REPORTED = {
    name for path in DATA.glob("reports/*.yaml") for each in yaml.safe_load(path.read_text()) for name in each["expect"]
}


def only(log, known=None):
    (explanation,) = explain(log, known)
    return f"{explanation.cause} {explanation.fix}"


@pytest.mark.parametrize("rule", LINES)
def test_each_rule_explains_its_line_alone(rule):
    assert [explanation.id for explanation in explain(f"Starting\n{LINES[rule]}\nDone")] == [rule]


def test_every_rule_has_a_line_or_a_report():
    ids = [rule["id"] for rule in rules()]
    assert len(ids) == len(set(ids))
    assert set(ids) - set(LINES) - REPORTED == set()


def test_rules_name_only_what_exists():
    common = {
        "gpu",
        "architecture",
        "cuda",
        "gpu_newer",
        "image",
        "instead",
        "authors_way",
        "pass_gpus",
        "unchanged",
        *FACTS,
    }
    for rule in rules():
        groups = [set(re.compile(pattern).groupindex) for pattern in rule.get("match", [""])]
        assert set(rule.get("hides", [])) <= {*LINES, *REPORTED}
        assert {key for each in (rule, *rule["cases"]) for key in each.get("raised", {})} <= set(FACTS)
        for case in rule["cases"]:
            used = {name for _, name, _, _ in string.Formatter().parse(case["cause"] + case["fix"]) if name}
            values = {"pip", "apt", "tensorflow", "python"}
            assert {name.lower() for name in used} & values == case.keys() & values
            used = {name for name in used if name.lower() not in values}
            assert used | set(case.get("when", {})) <= common | set.intersection(*groups)


@pytest.mark.parametrize(
    ("log", "words"),
    [
        (AMPERE + CUDA_10 + GEMM, "CUDA 10.0 is older than the RTX A5000"),
        (AMPERE + "tensorflow-gpu==1.14.0\n" + GEMM, "tfmatrix build 1.14-cpu"),
        (TURING + CUDA_9 + GEMM, "CUDA 9.0 fails on Turing"),
        (PASCAL + CUDA_10 + GEMM, "memory is full"),
        (AMPERE + "TensorFlow 1.15.5\n" + CUDA_11 + GEMM, "memory is full"),
        (GEMM, "does not name both"),
        (AMPERE + CUDA_10 + NAN, "reported to give NaN"),
        (NAN, "may have diverged"),
    ],
)
def test_the_gpu_and_the_versions_tell_causes_apart(log, words):
    assert words in only(log)


@pytest.mark.parametrize("rule", ["invalid-ptx", "ptxas-too-old", "no-kernel-image", "slow-jit"])
def test_blackwell_is_offered_the_same_release_on_later_kernels(rule):
    (found,) = explain(LINES[rule], Setup(identify("RTX 5090"), find_release("2.8")))
    assert re.findall(r"tfmatrix build ([\w.-]+)", found.fix) == ["2.8-cu12.9", "2.8-cpu"]
    assert found.tensorflow is None


@pytest.mark.parametrize("name", ["RTX3090\u8fd0\u884c", "on my rtx 4070ti", "a 3080Ti", "NVIDIA 3060", "one A100"])
def test_a_card_that_the_log_names_is_used(name):
    assert "older than that GPU" in only(f"{name}\n{GEMM}")


def test_nobody_is_told_to_wait_for_kernels_that_fail_on_blackwell():
    assert "Wait" not in only("compute capability 12.0. CUDA kernels will be jit-compiled from PTX")


@pytest.mark.parametrize("library", ["libGL.so.1", "libxcb.so.1", "libgthread-2.0.so.0", "libXrender.so.1"])
def test_opencv_without_a_desktop_is_answered_with_the_headless_package(library):
    assert "opencv-python-headless" in only(f"ImportError: {library}: {CANNOT_OPEN}")


def test_the_image_that_ran_is_not_offered_in_its_own_place():
    setup = Setup(identify("RTX 5090"), find_release("2.22"), toolkits()["12.9"])
    assert "tfmatrix build" not in only(LINES["slow-jit"], setup)


def test_what_the_user_knows_beats_the_log():
    assert "older than the RTX 3090" in only(PASCAL + GEMM, Setup(identify("3090"), find_release("1.15")))


@pytest.mark.parametrize(
    ("log", "tag"),
    [
        (f"libcudart.so.10.0: {CANNOT_OPEN}", "1.15-cu10.0"),
        (f"libcudart.so.10.1: {CANNOT_OPEN}", "2.3-cu10.1"),
        (f"tensorflow-gpu 1.13.1\nlibcublas.so.10.0: {CANNOT_OPEN}", "1.13-cu10.0"),
        (f"libcublas.so.9.0: {CANNOT_OPEN}", "1.12-cu9.0"),
        ("tensorflow 2.12.0\nlibdevice not found at ./libdevice.10.bc", "2.12-cu11.8"),
        ("compute capability: 8.9\nlibdevice not found at ./libdevice.10.bc", "2.11-cu11.8"),
        (f"libcublas.so.7.5: {CANNOT_OPEN}", None),
        ("tensorflow==2.10\nNo module named 'tensorflow.contrib'", "1.15-cu10.0"),
        (AMPERE + CUDA_11 + "No module named 'tensorflow.contrib'", "1.15-cu12.2"),
    ],
)
def test_a_tag_is_named_where_there_is_one_that_suits(log, tag):
    assert re.findall(r"tfmatrix build ([\w.-]+)", only(log)) == ([tag] if tag else [])


@pytest.mark.parametrize(
    "log",
    [
        "",
        PASCAL + CUDA_10 + "Adding visible gpu devices: 0\nEpoch 1 loss: 0.31",
        AMPERE + CUDA_11 + "Created TensorFlow device",
        "| NVIDIA-SMI 410.48  CUDA Version: 10.0 |\n" + AMPERE,
        f"Could not load dynamic library 'libnvinfer.so.6'; dlerror: libnvinfer.so.6: {CANNOT_OPEN}",
        "Your CPU supports instructions that this TensorFlow binary was not compiled to use: AVX2 FMA",
        PASCAL + CUDA_10 + "Not found: ./bin/ptxas not found\nRelying on driver to perform ptx compilation.",
        PASCAL + CUDA_10 + NAN,
        "TypeError: 'NoneType' object is not iterable",
        "KeyError: 'label'",
        "token.decode()\nAttributeError: 'str' object has no attribute 'decode'",
        "Allocator (GPU_0_bfc) ran out of memory trying to allocate 2.05GiB. The caller indicates that this is not a "
        "failure, but may mean that there could be performance gains if more memory were available.\nEpoch 2",
        "Executor start aborting (this does not indicate an error and you can ignore this message): You must feed a "
        "value for placeholder tensor 'Placeholder/_0' with dtype int32",
        "NodeDef mentions attribute use_unbounded_threadpool which is not in the op definition",
        "WARNING:tensorflow:Large dropout rate: 0.6 (>0.5). The name tf.Session is deprecated.",
    ],
)
def test_a_healthy_or_unknown_log_gets_no_diagnosis(log):
    assert explain(log) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_logs_as_terminals_save_them(encoding):
    text = "\u9519\u8bef\r\n\x1b[31mTypeError\x1b[0m: Descriptors \x1b[1mcannot\x1b[0m be created directly.\r\n"
    assert [each.id for each in explain(read_log(io.BytesIO(text.encode(encoding))))] == ["protobuf"]


def test_of_a_long_log_the_start_and_the_end_are_read():
    log = read_log(io.BytesIO((AMPERE + CUDA_10 + "step done\n" * PART_BYTES + GEMM).encode()))
    assert len(log) <= 3 * PART_BYTES
    assert "older than the RTX A5000" in only(log)


def test_a_numpy_2_pickle_is_not_answered_with_a_numpy_that_old_images_cannot_take():
    (found,) = explain("ModuleNotFoundError: No module named 'numpy._core'")
    assert found.pip == () and "sys.modules.update({k" in found.fix


@pytest.mark.parametrize("log", ["make: g++: Command not found", "gcc: error trying to exec 'cc1plus': execvp"])
def test_a_missing_cpp_compiler_is_answered_with_a_devel_image(log):
    assert "--devel" in only(log)


@pytest.mark.parametrize("ending", ["", ": Error en una rutina de biblioteca", ": The specified module could not be"])
def test_a_failed_dll_whose_reason_cannot_be_read_gets_every_usual_cause(ending):
    assert all(word in only(f"ImportError: DLL load failed{ending}") for word in ("Visual C++", "CUDA", "AVX"))


def test_the_same_warning_from_a_release_that_knows_blackwell_is_harmless():
    assert "Ignore it" in only("compute capability 12.0a. CUDA kernels will be jit-compiled from PTX")


@pytest.mark.parametrize(
    ("card", "series", "tag"),
    [("RTX 5090", "1.15", "1.15-cu12.9"), ("RTX 3090", "1.4", "1.4-cu12.2"), ("T4", "1.15", "1.15-cu10.0")],
)
def test_an_old_release_is_offered_on_later_kernels_where_its_own_do_not_suit_the_gpu(card, series, tag):
    found = explain(LINES["protobuf"], Setup(identify(card), find_release(series)))
    assert f"`tfmatrix build {tag}`" in next(each.fix for each in found if each.id == "protobuf")


def test_a_bridged_log_is_not_blamed_on_the_old_releases_cuda():
    bridged = "tfmatrix: TensorFlow 1.15.5 runs its graphs on the kernels of TensorFlow 2.21.0.\n"
    assert "memory is full" in only(AMPERE + bridged + GEMM)


@pytest.mark.parametrize(
    "reason", ["runc run failed: unable to start container process: no route", "OCI runtime create failed: mounting"]
)
def test_a_build_step_that_could_not_start_is_not_blamed_on_a_package(reason):
    log = f'#9 0.412 {reason}\nprocess "/bin/sh -c pip install nvidia-cudnn" did not complete successfully'
    assert only(log).startswith("The engine could not start the container, so nothing in it has run.")


GITPYTHON = """Traceback (most recent call last):
  File "/env/lib/python3.7/site-packages/git/cmd.py", line 392, in refresh
    raise ImportError(err)
ImportError: Bad git executable.

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
  File "train.py", line 1, in <module>
    import git
  File "/env/lib/python3.7/site-packages/git/__init__.py", line 91, in <module>
    raise ImportError("Failed to initialize: {0}".format(exc)) from exc
ImportError: Failed to initialize: Bad git executable.
"""


@pytest.mark.parametrize(
    "log", [GITPYTHON, "FileNotFoundError: [Errno 2] No such file or directory: 'git'", "/bin/sh: 1: git: not found"]
)
def test_a_missing_git_is_installed_with_apt(log):
    assert [(each.id, each.apt) for each in explain(log)] == [("no-git", ("git",))]


def test_a_missing_git_that_the_program_survived_is_not_blamed():
    warning = "WARNING mlflow.utils.git_utils: Failed to import Git. Error: Failed to initialize: Bad git executable."
    assert explain(warning) == []
    git, blas = explain(f"sh: 1: git: not found\n{GEMM}")
    assert "The program went on" in git.cause and blas.id == "blas"


def test_a_registrys_certificate_is_told_from_the_network():
    (found,) = explain('Error response from daemon: Get "https://r.example/v2/": x509: certificate has expired')
    assert "certificate" in found.cause and "DNS" not in found.cause


def test_the_gpu_and_a_wrapped_error_are_found_among_many_steps_of_training():
    steps = "".join(f"step {number}: loss = 0.{number}\n" for number in range(2000))
    error = f"{'W' * 33} Could not load dynamic library 'libcudart.so.1\n0.1'; dlerror\n"
    assert "libcudart.so.10.1 is missing" in explain(steps + error)[0].cause
    assert explain(steps + AMPERE + CUDA_10 + steps + GEMM)[-1].cause == explain(AMPERE + CUDA_10 + GEMM)[-1].cause
