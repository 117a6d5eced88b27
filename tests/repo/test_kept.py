"""The folder that a repo keeps on the host, its claim on a port, and its cached files."""

import stat

import pytest

from builder import paths
from builder.engine.model import Mount
from builder.pipeline.prune import removable_files
from builder.repo.run.container import Launch
from builder.repo.run.jupyter import with_jupyter
from builder.repo.run.kept import kept_folder, kept_mounts, make_kept, make_mount_points, shared_keras_note
from builder.repo.run.tensorboard import with_tensorboard
from builder.repo.run.user_site import fresh_user_site
from builder.repo.source.cached import cache_file, read_checked, write_checked


@pytest.fixture
def kept(tmp_path):
    make_kept(folder := kept_folder(tmp_path / "one/model"))
    return folder


def test_the_folder_is_private_and_belongs_to_one_path(kept, tmp_path):
    assert stat.S_IMODE(kept.stat().st_mode) == 0o700
    assert kept != kept_folder(tmp_path / "two/model")


@pytest.mark.parametrize("name", ["home/user", "home/user/.local", "home/user/.local/lib"])
def test_a_link_in_the_place_of_a_folder_is_not_followed(kept, tmp_path, name):
    (outside := tmp_path / "outside").mkdir()
    (kept / name).mkdir(parents=True, exist_ok=True)
    (kept / name).rename(kept / "before")
    (kept / name).symlink_to(outside)
    make_kept(kept)
    make_mount_points(kept, [*kept_mounts(kept), Mount(str(tmp_path), "/home/user/.local/lib")])
    assert list(outside.iterdir()) == [] and not (kept / name).is_symlink()


def test_a_program_in_the_users_site_is_rescued_but_not_there_at_the_next_run(kept):
    said = []
    with fresh_user_site(kept, said.append) as (programs, _), open(f"{programs.source}/python", "w") as file:  # noqa: PTH123
        file.write("own")
    (rescued,) = kept.glob("local-bin*/python")
    assert rescued.read_text() == "own" and str(rescued.parent) in said[0]
    assert not (kept / "home/user/.local/bin/python").exists()


def test_prune_takes_neither_kept_files_nor_the_keras_folder_that_was_shared(kept):
    files = [kept / "tmp/model", paths.cache_dir() / "keras/models/vgg.h5"]
    for each in files:
        each.parent.mkdir(parents=True, exist_ok=True)
        each.touch()
    for remove in (each for group in removable_files() for each in group.removals):
        remove()
    assert all(each.exists() for each in files)
    assert str(paths.cache_dir() / "keras") in shared_keras_note(kept)


@pytest.mark.parametrize("add", [lambda: with_tensorboard(Launch(()), "logs"), lambda: with_jupyter(Launch(()), None)])
def test_runs_whose_containers_have_not_started_get_different_ports(add):
    assert len({add()[0].ports[0].host_port for _ in range(3)}) == 3


def test_a_cached_file_that_was_cut_off_counts_as_missing(tmp_path):
    write_checked(file := cache_file(tmp_path, "choice.yaml"), "pip:\n- six\n- tqdm\n")
    assert read_checked(file) == "pip:\n- six\n- tqdm\n"
    file.write_text(file.read_text().removesuffix("- tqdm\n"))
    assert read_checked(file) is None
