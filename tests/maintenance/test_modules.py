"""The reader of the modules in wheels and in cuDNN."""

import io
import tarfile
import zipfile
from pathlib import Path

import pytest
import yaml
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from builder.catalog.load import DATA
from builder.catalog.model import Module
from builder.lock.binaries import fat_binaries
from builder.lock.wheel_contents import module_of
from maintenance.catalog_entry import wheel_facts, with_entry
from maintenance.cudnn_code import code_facts, libraries, with_facts
from tests.support.fat_binaries import LZ4, ONE_CAPABILITY, ZSTANDARD, cast_ptx, entry, machine_code, module, ptx
from tests.support.mirror import gpu_wheel


def read(data):
    return [module_of(entries) for entries in fat_binaries(io.BytesIO(data))]


@pytest.mark.parametrize("packed", [False, True])
def test_the_text_of_ptx_tells_its_target_where_the_header_does_not(packed):
    data = module(machine_code(100), machine_code(90, ONE_CAPABILITY), ptx(90, cast_ptx(), packed=packed))
    assert read(data) == [Module(("sm_90a", "sm_100"), ("sm_90a",), "8.3")]


def test_lz4_is_unpacked_with_long_literals_and_repeats_that_overlap():
    block = b"\xff\x01.target sm_90a\n-" + b"\x01\x00\xff\x02" + b"\x30end"
    ((found,),) = fat_binaries(io.BytesIO(module(entry(1, 90, block, flags=LZ4))))
    assert found.ptx(1000) == b".target sm_90a\n" + b"-" * 277 + b"end"
    assert (found.ptx(7), found.target) == (b".target", "sm_90a")


@given(st.binary(max_size=60), st.sampled_from([0, LZ4, ZSTANDARD]))
def test_damaged_ptx_keeps_the_target_of_its_header(code, flags):
    assert read(module(entry(1, 80, code, (7, 0), flags))) == [Module((), ("sm_80",), "7.0")]


def test_an_entry_lists_each_set_of_targets_once():
    generated = module(machine_code(80), ptx(90, cast_ptx("8.5"), (8, 5)))
    path = Path("tensorflow-3.1.0-cp312-cp312-manylinux_2_27_x86_64.whl")
    path.write_bytes(gpu_wheel("3.1.0", "12.8", "9", [], []))
    with zipfile.ZipFile(path, "a") as wheel:
        wheel.writestr("tensorflow/libtensorflow_cc.so.2", generated * 3 + module(machine_code(90), machine_code(80)))
    text = with_entry("# A comment.\n", "3.1", wheel_facts(path) | {"patches": {}})
    assert yaml.safe_load(text)["3.1"]["modules"] == [
        {"machine_code": ["sm_80"], "ptx": ["sm_90a"], "ptx_version": "8.5"},
        {"machine_code": ["sm_80", "sm_90"]},
    ]


def test_cudnn_has_ptx_only_if_every_module_for_all_gpus_does():
    tuned, general = Module(("sm_70",)), Module(("sm_50", "sm_70", "sm_100"), ("sm_100",), "8.7")
    assert code_facts([tuned, general]) == {"lowest": "5.0", "highest": "10.0", "ptx": True}
    assert not code_facts([tuned, general, Module(general.machine_code)])["ptx"]
    assert code_facts([general], [], [Module(("sm_75", "sm_100"))])["lowest"] == "7.5"


def tar_of(members, mode):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as tar:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return data.getvalue()


@pytest.mark.parametrize("name", ["cudnn.whl", "cudnn.conda", "cudnn.tar.bz2"])
def test_cudnns_libraries_are_found_in_each_kind_of_package(name):
    members, path = {"lib/libcudnn_cnn.so.9.1": b"wanted", "lib/libcudnn_static.a": b"other"}, Path("package")
    if name.endswith(".conda"):
        members = {"pkg-cudnn.tar.zst": zstandard.compress(tar_of(members, "w"))}
    if name.endswith(".bz2"):
        path.write_bytes(tar_of(members, "w:bz2"))
    else:
        with zipfile.ZipFile(path, "w") as archive:
            for member, content in members.items():
                archive.writestr(member, content)
    assert [file.read() for file in libraries(path, name)] == [b"wanted"]


def test_writing_what_the_catalog_has_of_a_cudnn_changes_nothing():
    text = (DATA / "cudnn.yaml").read_text()
    assert with_facts(text, "12.5", yaml.safe_load(text)["12.5"]) == text
