"""The corrections that a devel image's wrapper makes to old build commands."""

import shlex

import pytest

from tfmatrix_devel import rules, twin_rules

NEW = {
    "include": ["/first", "/tf/include"],
    "framework": ["/tf/libtensorflow_framework.so.2"],
    "standards": ["17", "20"],
    "abi": 1,
    "nvcc": "12.2",
    "own_runtime": False,
    "cuda_libraries": ["/cuda/lib64"],
    "capabilities": ["5.0", "7.5", "8.0", "8.9", "9.0"],
    "targets": ["8.0", "9.0"],
}
OLD = NEW | {"framework": [], "standards": ["11", "14"], "abi": 0, "own_runtime": True}
HEADERS = "-I/first -I/tf/include"


def corrected(line, image=NEW, gpus=(), **inputs):
    program, *arguments = shlex.split(line)
    arguments, changes = rules.correct(rules.Call(program, arguments, gpus=lambda: gpus, **inputs), image)
    return shlex.join(arguments), changes


@pytest.mark.parametrize(
    "line",
    [
        "g++ -std=c++11 -D_GLIBCXX_USE_CXX11_ABI=0 -shared render.cpp -o render.so",
        "gcc -pthread -Wl,--sysroot=/ -I/home/me/tensorflow-demo/include -c nms.c -o nms.o",
        "g++ --version -I/site-packages/tensorflow/include",
        "nvcc -V",
    ],
)
def test_what_is_no_op_and_no_cuda_code_is_left_alone(line):
    assert corrected(line) == (line.partition(" ")[2], [])


def test_an_op_gets_this_tensorflows_headers_standard_abi_and_library():
    line = (
        "g++ -std=c++11 op.cpp -o op.so -I /gone/tensorflow/include -ltensorflow_framework -D_GLIBCXX_USE_CXX11_ABI=0"
    )
    start = f"{HEADERS} op.cpp -o op.so -I /gone/tensorflow/include -D_GLIBCXX_USE_CXX11_ABI=1"
    assert corrected(line)[0] == f"{start} -DNDEBUG -std=c++17 -L/tf -l:libtensorflow_framework.so.2"


@pytest.mark.parametrize(
    ("asked", "used"), [("-std=gnu++0x", "-std=gnu++0x"), ("--std c++17", "-std=c++11"), ("", "-std=c++11")]
)
def test_an_old_tensorflow_gets_no_later_standard_than_it_was_built_with(asked, used):
    found = corrected(f"g++ -c op.cc {asked}", OLD, mentions_tensorflow=True)[0].split()
    assert [each for each in found if "std" in each or "ABI" in each] == [used, "-D_GLIBCXX_USE_CXX11_ABI=0"]


def test_the_abi_is_corrected_inside_the_options_for_the_host_compiler():
    line = "nvcc -c k.cu --compiler-options '-fPIC -D_GLIBCXX_USE_CXX11_ABI=0'"
    assert "'-fPIC -D_GLIBCXX_USE_CXX11_ABI=1'" in corrected(line)[0]


def test_objects_alone_are_linked_as_what_they_hold():
    found = corrected("g++ -shared a.o b.o -o op.so", mentions_tensorflow=True, has_gpu_code=True)[0]
    assert found == "-shared a.o b.o -o op.so -L/tf -l:libtensorflow_framework.so.2 -L/cuda/lib64 -lcudart"


@pytest.mark.parametrize("runtime", ["-lcudart", "/usr/local/cuda-8.0/lib64/libcudart.so.8.0"])
def test_a_second_cuda_runtime_is_never_shared(runtime):
    assert corrected(f"g++ k.o {runtime}", OLD)[0] == "k.o -L/cuda/lib64 -lcudart_static -ldl -lrt -lpthread"
    assert "-cudart=static" in corrected("nvcc k.o --cudart shared", OLD)[0]


@pytest.mark.parametrize(
    ("gpus", "machine_code", "ptx"),
    [([], ["80", "90"], "90"), (["8.9", "7.5", "8.9"], ["75", "89"], "89"), (["12.0"], ["90"], "90")],
)
def test_gpu_code_is_for_the_gpus_that_are_present_or_else_for_the_images(gpus, machine_code, ptx):
    found = corrected("nvcc -c k.cu -arch sm_30 -gencode arch=compute_20,code=sm_20", gpus=gpus)[0].split()
    wanted = [f"-gencode=arch=compute_{each},code=sm_{each}" for each in machine_code]
    assert found == ["-c", "k.cu", *wanted, f"-gencode=arch=compute_{ptx},code=compute_{ptx}"]


def test_a_step_that_takes_one_target_gets_one_and_a_right_target_is_not_reported():
    assert corrected("nvcc k.cu --preprocess -o k_tmp.cu")[0] == "k.cu --preprocess -o k_tmp.cu -arch=sm_80"
    assert corrected("nvcc -c k.cu --gpu-architecture=sm_89", gpus=["8.9"])[1] == []


def test_nvcc_always_calls_the_real_host_compiler():
    image = {"programs": {"g++": "/real", "nvcc": "/nvcc"}}
    assert rules.command("nvcc", ["-ccbin", "g++-4.9", "k.cu"], image) == ["/nvcc", "-ccbin", "/real", "k.cu"]


def op_call(line):
    program, *arguments = shlex.split(line)
    return rules.Call(program, arguments, mentions_tensorflow=True)


@pytest.mark.parametrize(
    ("line", "products"),
    [
        ("g++ -c src/a.cc b.cpp", {"a.o": "-c src/a.cc", "b.o": "-c b.cpp"}),
        ("g++ -shared a.o -oop.so", {"op.so": "-shared a.o"}),
        ("nvcc --shared k.cu --output-file=op.so -optf x", {"op.so": "--shared k.cu -optf x"}),
        ("nvcc -dlink k.o", {"a_dlink.o": "-dlink k.o"}),
        ("nvcc k.cu --preprocess -o k_tmp.cu", {}),
        ("g++ a.cc -o program", {}),
        ("gcc -c plain.c", {}),
    ],
)
def test_each_object_and_library_of_an_op_gets_a_twin(line, products):
    assert {name: shlex.join(own) for name, own in twin_rules.products(op_call(line))} == products


def test_code_that_is_no_op_is_compiled_once():
    assert twin_rules.products(rules.Call("nvcc", ["-c", "nms.cu"])) == []


def test_a_twin_sees_only_the_kernels_and_leaves_no_file_in_the_repo():
    call = op_call("g++ -shared op.cc -I/old/include -ltensorflow_framework -std=c++11 -MF op.d -Werror=all -o op.so")
    image = OLD | {"headers": "/old/include", "twin": NEW | {"headers": "/tf/include"}}
    ((_, arguments),) = twin_rules.products(call)
    found = shlex.join(twin_rules.for_kernels(call, arguments, "/twin.so", image))
    start = f"{HEADERS} -shared op.cc -I/tf/include -DNDEBUG -std=c++17 -L/tf -l:libtensorflow_framework.so.2"
    assert found.startswith(start) and found.endswith("--no-undefined -o /twin.so")


def test_the_old_release_gets_only_ptx_unless_device_code_is_linked():
    arguments = corrected("nvcc -c k.cu")[0].split()
    assert twin_rules.for_old_release(arguments) == ["-c", "k.cu", "-arch=compute_80"]
    assert twin_rules.for_old_release([*arguments, "-rdc=true"]) == [*arguments, "-rdc=true"]


def test_a_library_is_looked_for_as_the_linker_does():
    found = twin_rules.linked_files(["-lk", "-ltensorflow_framework", "-l:k.a", "k.o", "-L", "a", "-Lb"])
    assert found[:4] == [["a/libk.so", "a/libk.a", "b/libk.so", "b/libk.a"], [], ["a/k.a", "b/k.a"], ["k.o"]]
