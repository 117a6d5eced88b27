"""TensorFlow 2.21 loads cuDNN 9.3, but cannot train a Keras convnet with it."""

import pytest

from builder.catalog.advice import advise
from builder.catalog.card_names import Card
from builder.catalog.devel import judge_stack
from builder.catalog.fit import fit
from builder.catalog.release_names import find_release


@pytest.mark.parametrize("cuda", ["12.5", "12.9"])
def test_it_gets_a_cudnn_that_suits_it_with_all_of_its_parts(cuda):
    stack = fit("2.21", cuda)
    assert stack.cudnn == "9.24"
    assert {"libcudnn_ops.so.9", "libcudnn_ext.so.9", "libcudnn_engines_tensor_ir.so.9"} <= set(stack.cuda_files)


@pytest.mark.parametrize("cudnn", ["9.3", "9.10"])
def test_an_older_one_is_refused_with_the_reason(cudnn):
    (misfit,) = fit("2.21", "12.5", cudnn)
    assert "a Keras convnet does not train" in misfit.reason
    assert misfit.fix.startswith('Use cudnn: "9.24"')


def test_one_that_is_insisted_on_is_unreliable():
    assert judge_stack(fit("2.21", "12.5", "9.3.0.75"), "8.9").verdict == "unreliable"


@pytest.mark.parametrize("capability", ["6.1", "7.0"])
def test_a_gpu_that_the_later_cudnn_has_dropped_is_offered_the_releases_on_each_side(capability):
    advice = advise(find_release("2.21"), Card("", capability))
    assert (advice.verdict, "starts at 7.5" in advice.reason) == ("unsupported", True)
    assert [each.tag for each in advice.alternatives] == ["2.20-cu12.5", "2.22-cu12.5", "2.21-cpu"]
