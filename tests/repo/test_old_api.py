"""Which repos get the names and argument orders from before TensorFlow 1.15."""

import pytest

from builder import paths
from builder.catalog import symbols
from builder.catalog.load import flavors, read_data
from builder.catalog.old_names import old_names
from builder.errors import InputError
from builder.repo.choose.flavors.old_api import OLD_CALLS
from builder.repo.choose.saved import parse_environment
from tests.support.repos import TF1
from tfmatrix_tf1.old_api import release

OLD = TF1 + "y = tf.concat(1, [tf.mul(x, x), x])\n"
FLAGS = TF1 + "tf.app.flags.DEFINE_integer('steps', 1e5, '')\n"
SAVED = 'tensorflow: "2.15.1"\nflavor: compat\npython: "3.9"\ndate: 2021-03-01\n'


@pytest.mark.parametrize(
    ("files", "date", "expected"),
    [
        ({"train.py": OLD}, "2016-12-20", "0.12"),
        ({"train.py": TF1}, "2016-12-20", "0.12"),
        ({"train.py": TF1 + "tf.split(split_dim=0, num_split=2, value=x)"}, "2017-01-01", "0.12"),
        ({"train.py": OLD + "tf.nn.seq2seq.rnn_decoder(x)\ntf.train.SummaryWriter('a')"}, "2019-01-01", "0.12"),
        ({"train.py": TF1 + "tf.mul(x, x)"}, "2019-01-01", None),
        ({"train.py": TF1 + "tf.mul(x, x)", "requirements.txt": "tensorflow>=1.0"}, "2017-06-01", None),
        ({"train.py": TF1 + "tf.pack(x)", "other.py": TF1 + "tf.concat([x, x], 1)"}, "2017-06-01", None),
        ({"train.py": FLAGS + "tf.mul(x, x)", "requirements.txt": "tensorflow==1.2.0"}, "2017-09-01", "1.2"),
        ({"train.py": FLAGS + "tf.app.flags.FLAGS._parse_flags()"}, "2019-01-01", "1.4"),
        ({"train.py": FLAGS, "requirements.txt": "tensorflow==1.3.0"}, "2017-10-01", "1.3"),
        ({"train.py": TF1, "requirements.txt": "tensorflow==1.3.0"}, "2017-10-01", None),
        ({"train.py": FLAGS}, "2019-01-01", None),
        ({"train.py": TF1 + "tf.matmul(x, x)", "requirements.txt": "tensorflow==1.13.1"}, "2019-04-01", "1.13"),
        ({"train.py": TF1 + "tf.matmul(x, x)", "requirements.txt": "tensorflow==1.14.0"}, "2019-08-01", None),
    ],
)
def test_old_code_gets_the_release_that_it_was_written_for(repo, files, date, expected):
    found = repo(files, date).inspect("python", "train.py", flavor="compat")
    assert (found["flavor"], found["written_for"]) == ("compat", expected)
    assert (f"of TensorFlow {expected}," in found["device"]) == bool(expected)
    assert "will not work in the TF1" not in found.warnings


@pytest.mark.parametrize("asked", [{}, {"gpu": "8.9", "flavor": "stock"}, {"gpu": "8.9", "flavor": "nvidia"}])
def test_only_the_compatible_image_has_the_old_api(repo, asked):
    found = repo({"train.py": OLD}, "2016-12-20").inspect(**asked)
    assert found["written_for"] is None
    assert any("tf.mul" in each for each in found["warnings"]) == (asked.get("flavor") == "nvidia")


@pytest.mark.parametrize("name", ["tf.RegisterShape", "tf.nn.seq2seq.one2many_rnn_seq2seq"])
def test_an_old_name_that_is_not_served_is_a_gap_where_it_is_sure_to_run(repo, name):
    for code, is_sure in ((f"{name}(x)", True), (f"if x:\n    {name}(x)", False)):
        found = repo({"train.py": OLD + code}, "2016-12-20").inspect("python", "train.py", flavor="compat")
        assert ("may never run" not in found.warnings) == is_sure
        assert name in found.warnings


def test_the_loops_of_0_12_are_a_gap_in_code_for_1(repo):
    files = {"train.py": TF1 + "if x:\n    tf.nn.rnn(x)", "requirements.txt": "tensorflow==1.2.0"}
    found = repo(files, "2017-09-01").inspect("python", "train.py", flavor="compat")
    assert (found["flavor"], found["written_for"]) == ("compat", None)
    assert "tf.nn.rnn" in found.warnings


def test_a_saved_file_keeps_the_release(repo):
    assert "written_for" not in parse_environment("saved", SAVED).text
    saved = parse_environment("saved", SAVED + "written_for: 0.12").text
    assert repo({"train.py": TF1, "tfmatrix.yaml": saved}).inspect()["written_for"] == "0.12"
    with pytest.raises(InputError, match="saved:5: written_for must be"):
        parse_environment("saved", SAVED + "written_for: old")


@pytest.mark.parametrize(
    ("stated", "expected"),
    [("", [False, False]), ("0.8", [True, True]), ("1.4.1", [False, True]), ("1.12", [False, False])],
)
def test_the_image_reads_the_release_as_numbers(monkeypatch, stated, expected):
    monkeypatch.setenv(release.VARIABLE, stated)
    assert [release.is_before("1.0"), release.is_before("1.5")] == expected


def test_the_image_refuses_what_is_no_release(monkeypatch):
    monkeypatch.setenv(release.VARIABLE, "yes")
    with pytest.raises(SystemExit, match="TFMATRIX_WRITTEN_FOR cannot be 'yes'"):
        release.is_before("1.0")


def test_the_old_calls_are_every_sign_that_needs_an_early_release():
    signs = read_data("code-signs")
    calls = [{**each, "what": f"tf.{name} {each['what']}"} for each in signs["calls"] for name in each["names"]]
    early = {each["what"] for each in [*calls, *signs["tensorflow"]] if each["needs"].startswith("<1")}
    assert set(OLD_CALLS) == early
    assert {name.split()[0].replace("tf", "tensorflow", 1) for name in early if " " in name} <= old_names(None)


def test_the_served_names_are_not_from_after_0_12():
    found = {name: symbols.releases_with(name) for name in old_names("0.12")}
    later = {name.rpartition(".")[2] for name, each in found.items() if each and "0.12" not in each[1]}
    assert later == {"_linear", "mark_flag_as_required", "mark_flags_as_required"}


def test_each_restored_module_of_scikit_learn_is_there_and_no_gap(repo):
    folder = paths.RUNTIME / "tfmatrix_tf1/old_sklearn"
    files = (each.relative_to(folder).with_suffix("") for each in folder.rglob("[a-z]*.py"))
    modules = {".".join(["sklearn", *each.parts]) for each in files}
    assert modules == {name for name in flavors()["compat"].restored if name.startswith("sklearn.")}
    found = repo({"train.py": TF1 + "".join(f"import {each}\n" for each in modules)}, "2018-01-01").inspect(
        flavor="compat"
    )
    assert "will not work" not in found.warnings
    assert [each for each in found["packages"] if "scikit-learn" in each and "<0.2" in each] == []
