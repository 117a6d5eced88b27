import json
import sys
import zipfile

import pytest

APPTAINER = {"TFMATRIX_ENGINE": "apptainer"}
WHERE = "import numpy; print(numpy.__file__)"


@pytest.fixture
def image(exported):
    """The image's files, for a user who calls Apptainer itself."""
    return next(each for name in ("sandbox", "sif") if (each := exported / f"images/tf-1.4-cpu.{name}").exists())


def test_it_builds_and_tests_starting_with_no_image(user, on_apptainer):
    assert on_apptainer["status"] == "built"
    assert {each["status"] for each in on_apptainer["checks"] if each["tier"] == "cpu"} == {"passed"}
    (report,) = json.loads(user.tfmatrix("test", "1.4-cpu", "--json", env=APPTAINER).stdout)
    assert report["checks"][0]["status"] == "passed"


def test_a_prepared_repo_runs_with_no_network_and_sees_only_its_own_folder(user, on_apptainer):
    assert "--gpu A100" in user.tfmatrix("run", "old repo", "--prepare", env=APPTAINER, expect=2).stderr
    user.tfmatrix("run", "old repo", "--prepare", "--cpu", "--", "python", "train.py", env=APPTAINER)
    result = user.home / "old repo/result.txt"
    assert not result.exists()

    user.tfmatrix("run", "old repo", "--", "python", "train.py", '"$HOME" a', env=APPTAINER, offline=True)
    assert result.read_text() == """1.4.1 2.00 ['"$HOME" a']"""
    result.unlink()
    site = APPTAINER | {"APPTAINER_BIND": str(user.home), "SECRET": "1"}
    look = f'echo "$GIVEN|$SECRET"; ls {user.home}'
    seen = user.tfmatrix("run", "old repo", "-e", "GIVEN=$(id) `id`", "--", "sh", "-c", look, env=site, expect=2)
    assert seen.stdout == "$(id) `id`|\n"


@pytest.mark.parametrize("how", ["exec", "run", "shell"])
def test_the_hosts_python_settings_do_not_replace_what_is_locked(user, image, how):
    user.write(".local/lib/python3.6/site-packages/numpy/__init__.py", "")
    planted = user.write("planted/numpy/__init__.py", "").parents[1]
    user.write("conda/bin/python", "#!/bin/sh\necho conda\n").chmod(0o755)
    user.write(".bashrc", "export PATH=$HOME/conda/bin:$PATH\n")
    host = ["env", f"PYTHONPATH={planted}", "PYTHONHOME=/nowhere", f"BASH_ENV={user.home}/.bashrc", "apptainer", how]
    shell = [] if how == "shell" else ["bash", "-i"]
    assert user.run(*host, image, *shell, stdin=f"python -c '{WHERE}'\n").stdout.startswith("/opt/python/")


def test_a_path_that_is_set_for_the_container_counts(user, image):
    planted = user.write("planted/numpy/__init__.py", "").parents[1]
    found = user.run("apptainer", "exec", f"--env=PYTHONPATH={planted}", image, "python", "-c", WHERE)
    assert found.stdout.startswith(str(planted))


def test_pip_installs_into_a_folder_of_that_image_alone(user, image):
    with zipfile.ZipFile(user.write("greet-1-py3-none-any.whl", ""), "w") as wheel:
        wheel.writestr("greet.py", "def main(): print(__file__)")
        wheel.writestr("greet-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: greet\nVersion: 1\n")
        wheel.writestr("greet-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr("greet-1.dist-info/entry_points.txt", "[console_scripts]\ngreet = greet:main\n")
        wheel.writestr("greet-1.dist-info/RECORD", "")
    user.run("apptainer", "exec", image, "pip", "install", "--no-index", "greet-1-py3-none-any.whl")
    assert user.run("apptainer", "exec", image, "greet").stdout.startswith(f"{user.home}/.local/share/tfmatrix/site/")
    assert not [*(user.home / ".local/lib").glob("*/*/greet*")]
    moved = {"TFMATRIX_HOME": str(user.home / "moved")}
    assert user.run("apptainer", "exec", image, "printenv", "PYTHONUSERBASE", env=moved).stdout.startswith(
        moved["TFMATRIX_HOME"]
    )


def test_jupyter_would_listen_on_loopback_only(user, image):
    script = (
        "import runpy, types; c = types.SimpleNamespace(NotebookApp=lambda: 0, ServerApp=lambda: 0);"
        "runpy.run_path('/etc/jupyter/jupyter_config.py', {'get_config': lambda: c}); print(c.NotebookApp.ip)"
    )
    assert user.run("apptainer", "exec", image, "python", "-c", script).stdout == "127.0.0.1\n"


def test_an_export_is_all_that_another_host_needs(user, exported):
    brought = APPTAINER | {"TFMATRIX_HOME": str(user.home / "other host")}
    assert "has not been built" in user.tfmatrix("test", "1.4-cpu", env=brought, expect=3).stderr
    brought["TFMATRIX_IMAGES"] = str(exported / "images")
    (outcome,) = json.loads(user.tfmatrix("build", "1.4-cpu", "--no-test", "--json", env=brought, offline=True).stdout)
    assert outcome["status"] == "up-to-date"
    assert "has not been tested" in user.tfmatrix("export", "1.4-cpu", "--out=no", env=brought, expect=1).stderr
    assert "another folder" in user.tfmatrix("export", "1.4-cpu", "--out=$(id)", env=brought, expect=2).stderr


def test_checks_run_where_network_namespaces_are_forbidden(user, on_apptainer):
    """The limit is set in a user namespace of the test's own."""

    def tfmatrix(*arguments, **options):
        forbid = 'echo 0 >/proc/sys/user/max_net_namespaces && exec unshare --map-user="$0" --map-group="$0" "$@"'
        start = ["unshare", "--map-root-user", "sh", "-c", forbid, user.uid, sys.executable, "-m", "builder"]
        return user.run(*start, *arguments, env=APPTAINER, **options)

    assert "passed" in tfmatrix("test", "1.4-cpu").stdout
    user.tfmatrix("run", "old repo", "--", "true", env=APPTAINER)
    assert "max_net_namespaces" in tfmatrix("run", "old repo", "--network=none", "--", "true", expect=3).stderr
