"""A URL's clone follows its ref, loses nothing, and runs nothing that a program has left in it."""

import os
import shutil
import socket
import subprocess

import pytest

from builder.repo.source import clones
from builder.repo.source.checkout import find_repo
from tests.support.cli import tfmatrix
from tests.support.repos import TF1, Repo

DAY = "2021-07-02"


class Clone(Repo):
    """The clone of a repo's URL. `said` is what the last look at it printed."""

    def __init__(self, origin, ref=None):
        self.url, self.ref = f"file://{origin.folder}", ref
        self.again()

    def again(self):
        said = []
        self.folder = find_repo(self.url, self.ref, said.append)
        self.said = "\n".join(said)
        return self

    def __getitem__(self, name):
        return (self.folder / name).read_text()


@pytest.fixture
def origin(repo):
    made = repo({"main.py": "1", "other.py": "1", ".gitignore": "*.log"})
    made.git("branch", "--move", "trunk")
    return made


@pytest.mark.parametrize("ref", [None, "trunk", "origin/trunk", "refs/heads/trunk", "HEAD"])
def test_a_branch_is_followed_and_outputs_and_edits_stay(origin, ref):
    clone = Clone(origin, ref).write({"model/weights": "mine", "train.log": "mine", "other.py": "mine"})
    for version in ("2", "3"):
        origin.commit({"main.py": version}, DAY)
        assert clone.again()["main.py"] == version
        assert "Updated the clone" in clone.said
    assert (clone["model/weights"], clone["train.log"], clone["other.py"]) == ("mine",) * 3
    assert clone.git("rev-parse", "HEAD") == origin.git("rev-parse", "HEAD")
    assert clone.git("status", "--porcelain").split() == ["M", "other.py", "??", "model/"]
    assert clone.again().said == f"Using the clone in {clone.folder}"


def test_a_tag_is_followed_only_when_it_moves(origin):
    tag = ("-c", "user.name=a", "-c", "user.email=a@example.org", "tag", "--force", "--message=v1", "v1")
    origin.git(*tag)
    clone = Clone(origin, "v1")
    origin.commit({"main.py": "2"}, DAY)
    assert (clone.again()["main.py"], "Updated" in clone.said) == ("1", False)
    origin.git(*tag)
    assert clone.again()["main.py"] == "2"


def test_a_forced_push_is_followed_even_after_an_edit_held_it_up(origin):
    origin.commit({"main.py": "2"}, DAY)
    clone = Clone(origin).write({"main.py": "mine"})
    origin.git("reset", "--quiet", "--hard", "HEAD~")
    origin.commit({"main.py": "3"}, DAY)
    assert clone.again()["main.py"] == "mine"
    assert clone.write({"main.py": "2"}).again()["main.py"] == "3"


@pytest.mark.parametrize("name", ["main.py", "results.txt", "train.log"])
def test_a_commit_that_would_overwrite_a_file_waits_and_names_it(origin, name):
    clone = Clone(origin).write({name: "mine"})
    origin.commit({name: "theirs", "other.py": "2", ".gitignore": ""}, DAY)
    assert (clone.again()[name], clone["other.py"]) == ("mine", "1")
    assert "not brought up to date" in clone.said and name in clone.said


def test_a_commit_made_in_the_clone_stays(origin):
    clone = Clone(origin).commit({"other.py": "mine"}, DAY)
    origin.commit({"main.py": "2"}, DAY)
    assert (clone.again()["other.py"], "commits of its own" in clone.said) == ("mine", True)


def test_with_no_server_the_clone_is_used_as_it_is(origin):
    latest, pinned = Clone(origin), Clone(origin, origin.git("rev-parse", "--short", "HEAD"))
    shutil.rmtree(origin.folder)
    assert (latest.again()["main.py"], "not brought up to date" in latest.said) == ("1", True)
    assert (pinned.again()["main.py"], "Warning" in pinned.said) == ("1", False)


def test_a_server_that_never_answers_is_given_up(origin, monkeypatch):
    monkeypatch.setattr(clones, "ANSWER_SECONDS", 0.2)
    said = []
    with socket.create_server(("127.0.0.1", 0)) as silent:
        clones.follow(f"http://127.0.0.1:{silent.getsockname()[1]}/a", None, Clone(origin).folder, said.append)
    assert "the server did not answer" in said[0]


def plant(git_folder, work_tree, mark):
    """Name a command wherever a repo can. Each one makes the file `mark`."""
    script = work_tree / "planted.log"
    script.write_text(f"#!/bin/sh\ntouch {mark}\ncat\n")
    script.chmod(0o755)
    for hook in ("post-checkout", "reference-transaction", "post-index-change", "post-merge"):
        (git_folder / "hooks").mkdir(exist_ok=True)
        shutil.copy(script, git_folder / "hooks" / hook)
    (work_tree / ".gitattributes").write_text("* filter=own diff=own")
    with (git_folder / "config").open("a") as config:
        config.write(
            f"[core]\nfsmonitor={script}\nsshCommand={script}\nalternateRefsCommand={script}\npager={script}\n"
            f'[filter "own"]\nclean={script}\nsmudge={script}\n[diff "own"]\ntextconv={script}\ncommand={script}\n'
            f'[remote "origin"]\nuploadpack={script}\n[url "ssh://planted.invalid/"]\ninsteadOf=file://\n'
        )


def test_nothing_that_the_clone_names_is_run(origin, tmp_path):
    clone = Clone(origin)
    plant(clone.folder / ".git", clone.folder, tmp_path / "ran")
    origin.commit({"main.py": TF1}, DAY)
    os.utime(clone.folder / "main.py", (1, 1))
    tfmatrix("inspect", clone.url, "--offline", "--cpu")
    assert (clone["main.py"], (tmp_path / "ran").exists()) == (TF1, False)


@pytest.mark.parametrize("name", [".git/logs/HEAD", ".git/FETCH_HEAD", ".git"])
def test_no_link_in_the_clone_is_written_through(origin, repo, name):
    clone, other = Clone(origin), repo({"note": "private"})
    shutil.rmtree(clone.folder / name) if name == ".git" else (clone.folder / name).unlink(missing_ok=True)
    (clone.folder / name).symlink_to(other.folder / (".git" if name == ".git" else "note"))
    origin.commit({"main.py": "2"}, DAY)
    assert "not brought up to date" in clone.again().said
    assert (other.git("status", "--porcelain"), other.git("rev-list", "--all", "--count")) == ("", "1")


def test_submodules_are_followed_and_added(origin, repo, server, tmp_path):
    def publish():
        library.git("update-server-info")
        for path in filter(lambda path: path.is_file(), (library.folder / ".git").rglob("*")):
            server.put(f"/library/{path.relative_to(library.folder / '.git')}", path.read_bytes())

    library = repo({"lib.py": "1"})
    publish()
    origin.git("submodule", "--quiet", "add", f"{server.url}/library", "first")
    clone = Clone(origin.commit({}, DAY)).write({"first/output": "mine"})
    plant(clone.folder / ".git/modules/first", clone.folder / "first", tmp_path / "ran")

    library.commit({"lib.py": "2"}, DAY)
    publish()
    origin.git("submodule", "--quiet", "update", "--remote")
    origin.git("submodule", "--quiet", "add", f"{server.url}/library", "second")
    origin.commit({}, DAY)
    assert "Warning" not in clone.again().said
    assert (clone["first/lib.py"], clone["second/lib.py"], clone["first/output"]) == ("2", "2", "mine")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("ref", [None, "HEAD"])
def test_a_clone_that_another_user_owns_keeps_its_history(repo, tmp_path, monkeypatch, ref):
    """Only root can give files away. For others, git's own switch for tests stands in."""
    made = repo({"train.py": TF1}, "2018-03-01")
    plant(made.folder / ".git", made.folder, tmp_path / "ran")
    if os.getuid() == 0:
        subprocess.run(["chown", "-R", "12345", made.folder], check=True)
    else:
        monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    said = tfmatrix("inspect", made.folder, "--offline", "--cpu", *(["--ref", ref] if ref else [])).stdout
    assert "2018-03-01, the last commit" in said
    assert not (tmp_path / "ran").exists()


def test_a_history_that_cannot_be_read_is_reported_with_gits_reason(repo):
    made = repo({"train.py": TF1})
    (made.folder / ".git/config").write_text("[broken")
    assert "The git history cannot be read: bad config line" in made.inspect().warnings

    new = repo({"train.py": TF1}, None)
    new.git("init", "--quiet")
    assert "history" not in new.inspect().warnings
