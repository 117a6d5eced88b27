"""An unset variable gives an empty value, which never passes for a flag that was left out."""

import pytest

from tests.support.cli import tfmatrix


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (("push", "1.15-cpu", "--sign-key", ""), "--sign-key"),
        (("push", "1.15-cpu", "--sign", "--sign-key= "), "--sign-key"),
        (("push", "1.15-cpu", "--registry", ""), "--registry"),
        (("push", "1.15-cpu", "--out", ""), "--out"),
        (("push", ""), "SELECTOR"),
        (("verify", "pushed", "--gpu", ""), "--gpu"),
        (("run", ".", "--network", "", "--", "true"), "--network"),
        (("run", ".", "--ref", "", "--", "true"), "--ref"),
        (("run", "", "--", "true"), "REPO"),
    ],
)
def test_an_empty_value_is_refused(arguments, name):
    assert f"{name} is empty" in tfmatrix(*arguments, expect=2).stderr


@pytest.mark.parametrize("name", ["TFMATRIX_SIGN_KEY", "TFMATRIX_REGISTRY", "TFMATRIX_MATRIX", "TFMATRIX_TEMPLATES"])
def test_an_empty_variable_is_refused(name):
    assert f"{name} is set, but it is empty" in tfmatrix("push", "1.15-cpu", env={name: ""}, expect=2).stderr


def test_the_users_command_may_have_an_empty_word_and_a_flag_wins_over_its_variable(tmp_path):
    tfmatrix("init", "-f", "lab.yaml")
    arguments = ("inspect", tmp_path, "--offline", "--cpu", "-f", "lab.yaml", "--", "echo", "")
    assert "TensorFlow" in tfmatrix(*arguments, env={"TFMATRIX_MATRIX": ""}).stdout


def test_a_pipeline_with_no_gpu_runner_may_release_with_an_empty_gpu():
    assert "is empty" not in tfmatrix("release", "pushed", "--gpu", "", expect=2).stderr
