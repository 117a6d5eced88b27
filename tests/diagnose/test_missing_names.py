"""The tracebacks here are made up, in the wording of each Python."""

import pytest

from builder.catalog import symbols
from builder.catalog.release_names import find_release
from builder.diagnose.explain import explain
from builder.diagnose.log import Setup

NO_ATTRIBUTE_2 = "AttributeError: 'module' object has no attribute"


def traceback(code, error, path="train.py"):
    return f'Traceback (most recent call last):\n  File "{path}", line 7, in <module>\n    {code}\n{error}\n'


def only(log, tensorflow=None):
    (explanation,) = explain(log, Setup(release=find_release(tensorflow) if tensorflow else None))
    return explanation


@pytest.mark.parametrize(
    ("code", "error", "name"),
    [
        ("tf.nn.rnn_cell.GRUCell(3)", f"{NO_ATTRIBUTE_2} 'rnn_cell'", "tensorflow.nn.rnn_cell"),
        ("x = np.asscalar(y)", f"{NO_ATTRIBUTE_2} 'asscalar'", "numpy.asscalar"),
        ("K.image_dim_ordering()", f"{NO_ATTRIBUTE_2} 'image_dim_ordering'", "keras.backend.image_dim_ordering"),
        ("import tensorflow.contrib.slim as slim", "ImportError: No module named contrib.slim", "tensorflow.contrib"),
        ("from sklearn.grid_search import X", "ImportError: No module named grid_search", "sklearn.grid_search"),
        ("from scipy.misc import logsumexp", "ImportError: cannot import name logsumexp", "scipy.misc.logsumexp"),
        ("", "ImportError: No module named examples.tutorials.mnist", "tensorflow.examples"),
        ("", "module 'tensorflow._api.v2.train' has no attribute 'Saver'", "tensorflow.train.Saver"),
        ("", "module 'tensorflow_core._api.v2.nn' has no attribute 'dynamic_rnn'", "tensorflow.nn.dynamic_rnn"),
        ("", "module 'tensorflow.python.ops.nn' has no attribute 'seq2seq'", "tensorflow.nn.seq2seq"),
        ("", "module 'tensorflow.compat.v1' has no attribute 'contrib'", "tensorflow.contrib"),
        (
            "",
            "module 'keras._tf_keras.keras.layers' has no attribute 'experimental'",
            "tensorflow.keras.layers.experimental",
        ),
        ("", "cannot import name 'joblib' from 'sklearn.externals' (/x/__init__.py)", "sklearn.externals.joblib"),
        (
            "from tensorflow.contrib.rnn import core_rnn_cell",
            "ModuleNotFoundError: No module named 'tensorflow.contrib'",
            "tensorflow.contrib.rnn.core_rnn_cell",
        ),
    ],
)
def test_the_name_is_found_in_each_wording(code, error, name):
    assert only(traceback(code, error)).missing == name


@pytest.mark.parametrize(
    ("error", "installed", "tensorflow", "pip"),
    [
        ("module 'tensorflow' has no attribute 'Session'", "2.12", "1.15", ()),
        ("module 'tensorflow' has no attribute 'scalar_summary'", None, "0.12", ()),
        ("module 'tensorflow' has no attribute 'estimator'", None, "2.15", ()),
        ("module 'tensorflow' has no attribute 'function'", "1.4", "1.15", ()),
        ("No module named 'keras.engine'", None, "2.12", ()),
        ("No module named 'keras.engine.topology'", None, "1.15", ("keras==2.3.*",)),
        ("module 'keras.backend' has no attribute 'set_image_dim_ordering'", "1.14", "1.14", ("keras==2.2.4",)),
        ("cannot import name 'ops' from 'keras'", None, "2.16", ("keras>=3.0",)),
        ("No module named 'sklearn.cross_validation'", None, None, ("scikit-learn<0.20",)),
        ("cannot import name 'triu' from 'scipy.linalg'", None, None, ("scipy<1.13",)),
        ("module 'numpy' has no attribute 'dtypes'", None, None, ("numpy>=1.26",)),
    ],
)
def test_the_fix_is_a_release_that_has_the_name(error, installed, tensorflow, pip):
    explanation = only(error, installed)
    assert (explanation.tensorflow, explanation.pip) == (tensorflow, pip)


@pytest.mark.parametrize("root", sorted(symbols.TABLES))
def test_every_kind_of_row_gets_an_answer_with_a_value(root):
    rows = {row.split(" ")[0]: (parent, row) for parent, rows in symbols.table(root).rows.items() for row in rows}
    for parent, row in [each for spans, each in rows.items() if spans][::8]:
        explanation = only(f"AttributeError: module '{parent}' has no attribute '{row.split()[-1]}'")
        assert explanation.tensorflow or explanation.pip


def test_a_name_that_the_installed_release_has_is_not_blamed_on_the_version():
    assert only("module 'tensorflow' has no attribute 'Session'", "1.15").id == "broken-install"


def test_a_package_that_uses_the_name_is_named():
    path = "/usr/lib/python3/site-packages/keras/backend/tensorflow_backend.py"
    log = traceback("tf.get_default_graph()", "module 'tensorflow' has no attribute 'get_default_graph'", path)
    assert "install a release of keras" in only(log).fix


@pytest.mark.parametrize(
    ("function", "code"), [("__getattr__", "getattr(module, name)"), ("error_handler", "raise e from None")]
)
def test_a_frame_that_passes_the_error_on_is_not_taken_for_a_broken_install(function, code):
    frame = f'  File "/x/site-packages/tensorflow/python/util/wrapper.py", line 9, in {function}\n    {code}'
    log = traceback(f"tf.random_normal([1])\n{frame}", "module 'tensorflow' has no attribute 'random_normal'")
    assert only(log).id == "tensorflow-1-code"


@pytest.mark.parametrize(
    ("code", "error", "kind"),
    [
        ("import tensorflow.contrib.slim", "ImportError: No module named tensorflow.contrib.slim", "missing-package"),
        ("import tensorflow.train", "ImportError: No module named 'tensorflow.train'", "not-a-module"),
        ("import cv2", "ImportError: No module named cv2", "missing-package"),
        ("sklearn.metrics.f1_score(a, b)", "module 'sklearn' has no attribute 'metrics'", "submodule"),
        ("", "cannot import name 'x' from 'tensorflow.python.ops.array_ops'", "private-name"),
        ("", "module 'tensorflow.contrib.rnn' has no attribute 'NoSuchCell'", "unknown-name"),
    ],
)
def test_what_the_tables_do_not_list(code, error, kind):
    assert only(traceback(code, error)).id == kind


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("records.pack(x)", f"{NO_ATTRIBUTE_2} 'pack'"),
        ("cv2.imread(x)", f"{NO_ATTRIBUTE_2} 'imread'"),
        ("from models import Merge", "ImportError: cannot import name Merge"),
        ("from models.rnn import cell", "ImportError: No module named models.rnn"),
        ("", "ImportError: No module named models"),
        ("", "ModuleNotFoundError: No module named 'contrib'"),
        ("", "AttributeError: module 'torch' has no attribute 'placeholder'"),
    ],
)
def test_a_name_of_another_module_is_not_looked_up_in_the_tables(code, error):
    found = explain(traceback(code, error))
    assert {each.id for each in found} <= {"missing-module", "module-lacks-name"}
    assert not any(each.tensorflow or each.pip for each in found)


def test_an_optional_module_that_a_program_does_without_is_not_an_error():
    assert explain("Plots are off: No module named 'matplotlib'") == []


def test_a_package_that_needs_a_newer_python_is_named_and_no_python_is_forced():
    error = "AttributeError: module 'contextlib' has no attribute 'nullcontext'"
    found = only(traceback("with contextlib.nullcontext():", error, "/env/lib/python3.6/site-packages/gym/core.py"))
    assert "gym uses contextlib.nullcontext, which came with Python 3.7" in found.cause
    assert "older release of gym" in found.fix and found.python is None


@pytest.mark.parametrize(
    ("code", "error", "python"),
    [
        ("math.prod(shape)", "AttributeError: module 'math' has no attribute 'prod'", "3.8"),
        ("time.perf_counter()", f"{NO_ATTRIBUTE_2} 'perf_counter'", "3.6"),
        ("from typing import Final", "ImportError: cannot import name 'Final'", "3.8"),
        ("string.maketrans(a, b)", "AttributeError: module 'string' has no attribute 'maketrans'", None),
    ],
)
def test_a_name_of_the_standard_library_is_answered_with_a_python(code, error, python):
    found = only(traceback(code, error))
    assert (found.id, found.python) == ("other-python", python)


def test_a_standard_module_of_other_pythons_names_them():
    assert "part of Python 3.7 and later" in only("ModuleNotFoundError: No module named 'dataclasses'").cause


def test_the_line_that_was_typed_at_the_prompt_names_the_module():
    log = ">>> from scipy.misc import logsumexp\n" + traceback(
        "", "ImportError: cannot import name logsumexp", "<stdin>"
    )
    assert only(log.replace("    \n", "")).missing == "scipy.misc.logsumexp"
