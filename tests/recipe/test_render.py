import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packaging.requirements import Requirement

from builder import paths
from builder.catalog.packages import library_caps
from builder.catalog.release_names import find_release
from builder.errors import InputError
from builder.fetch.store import Store
from builder.matrix.load import load_matrix
from builder.recipe.context import export_context
from builder.recipe.render import Base, render
from builder.recipe.templates import Templates, quoted
from tests.support.specs import shipped, spec_of

BASE = Base("debian:bookworm-slim", ("sha256:1",))
EVERYTHING = "{tensorflow: 1.13, variant: all, apt: [git], env: {A: b}}"


def recipe(entry="{tensorflow: 1.15}", base=BASE, templates=None):
    spec = spec_of(entry)
    return render(spec, shipped(spec), base, Templates(templates))


def text(rendered, name="Dockerfile"):
    return rendered.files[name].data.decode()


def templates(**files):
    for name, content in files.items():
        Path("own").mkdir(exist_ok=True)
        Path("own", name.replace("_", ".")).write_text(content)
    return Path("own")


@pytest.mark.parametrize(
    ("entry", "is_off"),
    [("{tensorflow: 1.15, cuda: 12.2}", True), ("{tensorflow: 2.3}", False), ("{tensorflow: 2.12}", False)],
)
@pytest.mark.parametrize("base", [BASE, Base("published", has=frozenset(["a file"]))])
def test_tf32_is_off_where_the_cuda_has_it_and_the_release_had_none(entry, is_off, base):
    spec = spec_of(entry)
    assert ("ENV NVIDIA_TF32_OVERRIDE=0" in text(render(spec, shipped(spec), base, Templates()))) == is_off


def test_every_dockerfile_passes_hadolint_and_fits_two_screens():
    specs = [spec for spec in load_matrix(paths.BUILT_IN_MATRIX).images if not spec.stack.unbuilt]
    specs.append(spec_of(EVERYTHING))
    for spec in specs:
        dockerfile = text(render(spec, shipped(spec), BASE, Templates()))
        assert len(dockerfile.splitlines()) < (120 if spec.stack.kernels and spec.stack.devel else 100)
        Path(spec.tag).write_text(dockerfile)
    hadolint = Path(sys.executable).with_name("hadolint")
    result = subprocess.run([hadolint, "--failure-threshold=style", *(s.tag for s in specs)], capture_output=True)
    assert (result.stdout, result.returncode) == (b"", 0)


def test_no_step_mounts_the_context_for_writing_which_would_have_it_sent_again():
    writable = [word for word in text(recipe(EVERYTHING)).split() if word.endswith(",rw")]
    assert set(writable) == {"--mount=from=scripts,target=/mnt,rw"}


def test_only_gpu_images_ask_for_the_nvidia_runtime_and_only_1_13_has_the_stub():
    assert 'NVIDIA_REQUIRE_CUDA="cuda>=10.1"' in text(recipe("{tensorflow: 2.3}"))
    assert "NVIDIA" not in text(recipe("{tensorflow: 2.3, cuda: none}"))
    with_stub = ["install-driver-stub" in text(recipe(f"{{tensorflow: {each}}}")) for each in ("1.13", "1.14")]
    assert with_stub == [True, False]


@pytest.mark.parametrize("own", [{}, {"Dockerfile_j2": "FROM {{ base }}"}])
def test_a_rendered_folder_labels_its_image_with_the_inputs_whatever_the_template(own, tmp_path):
    rendered = replace(recipe(templates=templates(**own) if own else None), artifacts={})
    for _ in range(2):  # The second export checks the first one's sums.
        export_context(rendered, Store(tmp_path / "store"), tmp_path / "out")
    assert Path("out/Dockerfile").read_text().splitlines()[-1] == f'LABEL tfmatrix.inputs="{rendered.inputs}"'


def test_the_inputs_change_with_what_goes_in_and_with_nothing_else():
    plain = recipe().inputs
    assert recipe("{tensorflow: 1.15, indexes: ['https://me:pw@example.org']}").inputs == plain
    others = [
        recipe("{tensorflow: 1.15, env: {A: b}}"),
        recipe(base=Base(BASE.reference, ("sha256:2",))),
        recipe(templates=templates(notes="")),
    ]
    assert len({plain, *(other.inputs for other in others)}) == 4


@pytest.mark.parametrize(
    ("tensorflow", "caps"),
    [
        ("1.12", {"tensorflow-datasets": "<1.1", "tensorflow-hub": "<0.10", "tensorflow-probability": "<0.6"}),
        ("1.15", {"tensorflow-datasets": "<4", "tensorflow-hub": "<0.16", "dm-sonnet": "<2"}),
        ("2.0", {"tensorflow-probability": "<0.9", "tensorflow-addons": "<0.7", "dm-sonnet": None}),
        ("2.10", {"tensorflow-probability": "<0.19", "tf-agents": "<0.16", "tensorflow-datasets": None}),
    ],
)
def test_a_library_is_capped_below_its_first_release_that_needs_a_later_tensorflow(tensorflow, caps):
    found = library_caps(find_release(tensorflow))
    assert {name: str(found[name].specifier) if name in found else None for name in caps} == caps


def test_constraints_join_tensorflows_ranges_with_the_broken_pairs_and_yield_to_an_override():
    def constraints(entry):
        return [line for line in text(recipe(entry), "image/constraints.txt").splitlines() if not line.startswith("#")]

    assert {"protobuf<4,>=3.6.1", "tensorflow-hub<0.16", "tensorflow==1.15.5"} <= set(constraints("{tensorflow: 1.15}"))
    overridden = constraints("{tensorflow: 1.15, override: [numpy==1.19.5]}")
    assert [line for line in overridden if line.startswith("numpy")] == ["numpy==1.19.5"]


@pytest.mark.parametrize("tensorflow", ["2.19", "2.20", "2.21", "2.22"])
def test_constraints_keep_out_the_numpy_that_breaks_the_import(tensorflow):
    lines = text(recipe(f"{{tensorflow: '{tensorflow}'}}"), "image/constraints.txt").splitlines()
    (numpy,) = [Requirement(line).specifier for line in lines if line.startswith("numpy")]
    assert list(numpy.filter(["2.1.3", "2.6.0"])) == ["2.1.3"]


@given(st.text(alphabet="ab \"'\\${}#", max_size=12))
def test_a_quoted_value_has_nothing_left_to_expand(value):
    """Between double quotes, a Dockerfile follows the shell's rules."""
    assert subprocess.check_output(["sh", "-c", f"printf %s {quoted(value)}"], text=True) == value


def test_a_users_template_extends_the_built_in_one_and_brings_its_files():
    own = '{% extends "builtin/Dockerfile.j2" %}\n{% block extra %}\nCOPY motd /etc/{{ image.tag }}\n{% endblock %}'
    rendered = recipe(templates=templates(Dockerfile_j2=own, motd="hello"))
    assert "\nCOPY motd /etc/1.15-cu10.0\n" in text(rendered)
    assert "install-cuda" in text(rendered)
    assert text(rendered, "motd") == "hello"


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ("FROM x\nRUN {{ pyhton }}", r"Dockerfile.j2:2: Cannot render 1.15-cu10.0: 'pyhton' is undefined"),
        ("FROM x\n\n{% if %}", r"Dockerfile.j2:3: Cannot render"),
        ('{% extends "Dockerfile.j2" %}', r"builtin/Dockerfile.j2"),
        ('{% include "gone.j2" %}', r"there is no template gone.j2"),
    ],
)
def test_a_template_error_names_the_template_the_line_and_the_image(template, words):
    with pytest.raises(InputError, match=words):
        recipe(templates=templates(Dockerfile_j2=template))


@pytest.mark.parametrize("is_repo", [True, False])
def test_files_that_git_ignores_stay_out_of_the_context(tmp_path, is_repo):
    folder = tmp_path / "templates"
    (folder / "image").mkdir(parents=True)
    for name in ("image/deploy.key", "image/notes.txt"):
        (folder / name).write_text("text")
    ((tmp_path if is_repo else folder) / ".gitignore").write_text("*.key\n")
    if is_repo:
        subprocess.run(["git", "init", "-q", tmp_path], check=True)
    assert Templates(folder).files.keys() - Templates().files.keys() == {"image/notes.txt"}
