"""Trains a Keras convnet as a user would: with Keras's own choice of XLA, and with TF32 as the image has it."""

import numpy as np
import tensorflow

from tfmatrix_image import layers, workloads
from tfmatrix_image.checks import NotRun, expect
from tfmatrix_image.sessions import growing_config, tf

MYPY = False
if MYPY:
    from typing import Any, List  # noqa: F401

_SHAPE, _EPOCHS = (12, 12, 1), 8
# This is a difference between probabilities. It leaves room for TF32, which keeps 10 bits of each factor.
_TOLERANCE = 0.02


def _predict_with_numpy(weights, images):
    # type: (List[Any], Any) -> Any
    for kernel, bias in (weights[0:2], weights[2:4]):
        size = images.shape[1] - 2
        parts = [images[:, y : y + size, x : x + size].dot(kernel[y, x]) for y in range(3) for x in range(3)]
        images = np.maximum(sum(parts) + bias, 0)
    scores = images.reshape(len(images), -1).dot(weights[4]) + weights[5]
    return np.exp(scores - np.logaddexp(scores[:, :1], scores[:, 1:]))


def convnet(device):
    # type: (str) -> str
    keras = layers.keras()
    if not keras:
        raise NotRun("this TensorFlow has no Keras")
    if hasattr(tensorflow, "Session"):  # The first session decides this. Keras's own would take all the memory.
        tf.Session(config=growing_config()).close()
    expect(device == "CPU" or tf.test.is_gpu_available(), "TensorFlow has no GPU, so Keras would use the CPU")

    model = keras.models.Sequential()
    model.add(keras.layers.Conv2D(16, 3, activation="relu", input_shape=_SHAPE))
    model.add(keras.layers.Conv2D(16, 3, activation="relu"))
    model.add(keras.layers.Flatten())
    model.add(keras.layers.Dense(2, activation="softmax"))
    model.compile("adam", "categorical_crossentropy")
    random = np.random.RandomState(0)
    model.set_weights([random.normal(scale=0.05, size=each.shape) for each in model.get_weights()])

    images, labels = workloads.examples_of(_SHAPE)
    losses = model.fit(images, labels, batch_size=16, epochs=_EPOCHS, shuffle=False, verbose=0).history["loss"]
    story = workloads.expect_falling(losses)
    error = np.abs(model.predict(images, batch_size=16, verbose=0) - _predict_with_numpy(model.get_weights(), images))
    expect(error.max() <= _TOLERANCE, "%s, but a prediction is off NumPy's by %.2g" % (story, error.max()))
    return story + ", and the predictions agree with NumPy's"
