import pytest

from builder.errors import InputError
from builder.matrix.load import parse_matrix
from builder.matrix.select import select

MATRIX = parse_matrix("m.yaml", b"images: [{tensorflow: [1.14, 1.15], cuda: [10.0, none], python: [3.7, 3.6]}]")


@pytest.mark.parametrize(
    ("selectors", "tags"),
    [
        (["1.15-cu10.0"], ["1.15-cu10.0"]),
        (["lab/tf:1.15.5-cpu-py3.6"], ["1.15-cpu-py3.6"]),
        (["1.14"], ["1.14-cu10.0", "1.14-cu10.0-py3.6", "1.14-cpu", "1.14-cpu-py3.6"]),
        (["*-cpu", "1.15-cpu"], ["1.14-cpu", "1.15-cpu"]),
    ],
)
def test_a_selector_is_a_tag_a_series_or_a_glob(selectors, tags):
    assert [image.tag for image in select(MATRIX, selectors)] == tags


@pytest.mark.parametrize(
    ("selector", "words"),
    [("1.1", "tfmatrix list"), ("1.15-cu100", "Did you mean 1.15-cu10.0?"), ("2.3-cpu", 'tensorflow: "2.3"')],
)
def test_no_match_is_an_error_with_a_way_out(selector, words):
    with pytest.raises(InputError) as caught:
        select(MATRIX, ["1.15", selector])
    assert words in str(caught.value)


def test_beyond_the_matrix_a_tag_takes_no_listed_images_tag():
    (image,) = select(MATRIX, ["1.14-cpu-py2.7"], beyond=True)
    assert image.tags == ("1.14-cpu-py2.7", "1.14.0-cpu-py2.7")
    with pytest.raises(InputError, match=r"libcudart\.so\.10\.0"):
        select(MATRIX, ["1.14-cu10.1"], beyond=True)
