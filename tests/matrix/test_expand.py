from textwrap import dedent

from hypothesis import given
from hypothesis import strategies as st

from builder.catalog.load import releases
from builder.matrix.load import parse_matrix
from builder.matrix.tags import parse_tag


def matrix(text):
    return parse_matrix("matrix.yaml", dedent(text).encode())


def test_lists_multiply_and_the_first_python_gets_the_short_tag():
    images = matrix("""
        repository: ghcr.io/lab/tf
        images:
          - {tensorflow: "1.15", cuda: ["10.0", none], cudnn: "7.6", python: ["3.7", "3.6"]}
          - {tensorflow: "1.15", variant: torch, pip: [torch==1.12.1], apt: git}
          - {tensorflow: "1.15.2", cuda: none}
    """).images
    assert [image.tags for image in images] == [
        ("1.15-cu10.0", "1.15-cu10.0-py3.7", "1.15.5-cu10.0-cudnn7.6-py3.7"),
        ("1.15-cu10.0-py3.6", "1.15.5-cu10.0-cudnn7.6-py3.6"),
        ("1.15-cpu", "1.15-cpu-py3.7", "1.15.5-cpu-py3.7"),
        ("1.15-cpu-py3.6", "1.15.5-cpu-py3.6"),
        ("1.15-cu10.0-torch", "1.15-cu10.0-py3.7-torch", "1.15.5-cu10.0-cudnn7.6-py3.7-torch"),
        ("1.15.2-cpu", "1.15.2-cpu-py3.7"),
    ]
    assert images[0].reference == "ghcr.io/lab/tf:1.15-cu10.0"
    assert (images[4].pip, images[4].apt) == (("torch==1.12.1",), ("git",))


def test_an_entry_replaces_defaults_but_env_is_merged():
    first, second = matrix("""
        defaults: {python: 3.6, cudnn: 7.6, pip: [pandas], env: {A: 1.10, B: true}}
        images:
          - {tensorflow: 2.0}
          - {tensorflow: 2.3, cuda: none, python: 3.8, pip: [], env: {B: ""}}
    """).images
    assert (first.stack.python, first.pip, dict(first.env)) == ("3.6", ("pandas",), {"A": "1.10", "B": "true"})
    assert (second.stack.python, second.pip, dict(second.env)) == ("3.8", (), {"A": "1.10", "B": ""})


def test_exclude_drops_what_cannot_work_and_matches_defaults_too():
    result = matrix("""
        images:
          - {tensorflow: ["1.15", "2.2", "2.3"], python: ["3.8", "3.7"]}
        exclude:
          - {tensorflow: "1.15", python: "3.8"}
          - {tensorflow: "2.2", cuda: "10.1"}
          - {tensorflow: "2.1"}
    """)
    assert [(image.tag, image.stack.python) for image in result.images] == [
        ("1.15-cu10.0", "3.7"),
        ("2.3-cu10.1", "3.8"),
        ("2.3-cu10.1-py3.7", "3.7"),
    ]
    assert result.warnings == ("matrix.yaml:7: This exclude rule matches no image.",)


def test_anchors_and_merges_are_not_duplicate_keys():
    images = matrix("""
        images:
          - &plain {tensorflow: "1.15", cuda: none, python: "3.6"}
          - {<<: *plain, python: "3.7", variant: new}
    """).images
    assert [(image.tag, image.stack.python) for image in images] == [("1.15-cpu", "3.6"), ("1.15-cpu-new", "3.7")]


def test_text_as_windows_saves_it_gives_the_same_images():
    text = "# café\nimages:\n  - tensorflow: 1.15\n"
    for encoding in ("utf-8-sig", "utf-16"):
        assert parse_matrix("matrix.yaml", text.replace("\n", "\r\n").encode(encoding)) == matrix(text)


@given(
    series=st.lists(st.sampled_from(["1.13", "1.14", "1.15", "2.0", "2.1", "2.2", "2.3"]), min_size=1, unique=True),
    pythons=st.lists(st.sampled_from(["3.5", "3.6", "3.7"]), min_size=1, unique=True),
    cpu=st.booleans(),
)
def test_every_combination_is_one_image_and_its_full_tag_spells_it_out(series, pythons, cpu):
    cuda = ", cuda: none" if cpu else ""
    images = matrix(f"images: [{{tensorflow: [{', '.join(series)}], python: [{', '.join(pythons)}]{cuda}}}]").images
    assert len(images) == len(series) * len(pythons)
    tags = [tag for image in images for tag in image.tags]
    assert len(tags) == len(set(tags))
    for image in images:
        spelt = parse_tag(image.full_tag)
        assert (spelt["tensorflow"], spelt["python"]) == (image.stack.release.version, image.stack.python)
        assert image.stack.release in releases()[image.stack.release.series]
