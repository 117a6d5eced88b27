"""Which repos get their Python 2 code translated."""

import pytest

from builder.catalog.load import flavors, read_data
from builder.repo.choose.saved import parse_environment
from tests.support.repos import TF1

OLD = TF1 + "import cPickle\nfor i in xrange(3):\n    print i\n"


@pytest.mark.parametrize(
    ("files", "asked", "expected"),
    [
        ({"train.py": OLD}, {}, True),
        ({"train.py": TF1, "README.md": "Requires Python 2.7."}, {}, True),
        ({"train.py": TF1}, {}, False),
        ({"train.py": TF1}, {"python": "2.7"}, True),
        ({"train.py": OLD}, {"python": "3.9"}, False),
    ],
)
def test_code_that_would_get_python_2_on_stock_is_translated(repo, files, asked, expected):
    found = repo(files, "2018-01-01").inspect(gpu="8.9", flavor="compat", **asked)
    assert (found["flavor"], found["python"], found["python2"]) == ("compat", "3.9", expected)
    assert ("is translated" in found["device"]) == expected


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"train.py": OLD + "f(async=True)"}, "async as a name"),
        ({"train.py": OLD + "def f():\n    from os import *"}, "inside a function (train.py:7)"),
        ({"train.py": OLD, "setup.py": "setup(ext_modules=[])"}, "a Python 2 package that must be installed"),
    ],
)
def test_what_the_translation_cannot_take_is_warned_of(repo, files, named):
    found = repo(files, "2018-01-01").inspect(flavor="compat")
    assert named in found.warnings


def test_a_saved_file_keeps_the_translation(repo):
    text = 'tensorflow: "2.15.1"\nflavor: compat\npython: "3.9"\ndate: 2021-03-01\n'
    assert "python2" not in parse_environment("saved", text).text
    saved = parse_environment("saved", text + "python2: true").text
    assert repo({"train.py": TF1, "tfmatrix.yaml": saved}).inspect()["python2"]


def test_the_translated_signs_exist():
    assert set(flavors()["compat"].python2_signs) <= {sign["what"] for sign in read_data("code-signs")["python"]}
