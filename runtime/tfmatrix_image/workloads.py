"""Checks that compute. Each takes the device, "CPU" or "GPU", and fails if its work ran anywhere else."""

import collections
import contextlib
import os
import shutil
import tempfile
import time

import numpy as np

from tfmatrix_image import layers
from tfmatrix_image.checks import NotRun, expect
from tfmatrix_image.comparisons import TOLERANCE
from tfmatrix_image.sessions import as_reference, run_placed, session_on, tf

MYPY = False
if MYPY:
    from typing import Any, Iterator, List, Sequence, Tuple  # noqa: F401

STEPS = 40
EXAMPLES = 64

# `build` takes a batch of this shape, and the device. `operation` must run on that device.
Network = collections.namedtuple("Network", "shape build operation")
CONVNET = Network((None, 10, 10, 1), lambda images, device: layers.convolution_and_pool(images, 4), "Conv2D")
LSTM = Network((None, 6, 4), lambda sequences, device: layers.lstm(sequences, 8, device), "MatMul")
_SAVED = np.random.RandomState(0).normal(size=(4, 3)).astype(np.float32)


@contextlib.contextmanager
def scratch_folder():
    # type: () -> Iterator[str]
    folder = tempfile.mkdtemp()
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


def matmul(device):
    # type: (str) -> str
    values = np.arange(1, 7, dtype=np.float32)
    with session_on(device) as session:
        # Placeholders, since a product of constants is worked out on the CPU before anything runs.
        left, right = tf.placeholder(tf.float32, (2, 3)), tf.placeholder(tf.float32, (3, 2))
        feed = {left: values.reshape(2, 3), right: values.reshape(3, 2)}
        product = run_placed(session, tf.matmul(left, right), feed, "MatMul", device).tolist()
    expect(product == [[22, 28], [49, 64]], "the product is %s, not [[22, 28], [49, 64]]" % product)
    return "[[%d, %d], [%d, %d]]" % tuple(product[0] + product[1])


def first_kernel():
    # type: () -> str
    """Where there is only PTX for the GPU, this is when the driver compiles it."""
    started = time.time()
    product = matmul("GPU")
    return "%s after %.1f s" % (product, time.time() - started)


def examples_of(shape):
    # type: (Tuple[int, ...]) -> Tuple[Any, Any]
    """Noise in two classes, one of them brighter in its first half."""
    random = np.random.RandomState(0)
    classes = np.arange(EXAMPLES) % 2
    inputs = random.normal(size=(EXAMPLES,) + shape).astype(np.float32)
    inputs[classes == 1, : shape[0] // 2] += 1
    return inputs, np.eye(2, dtype=np.float32)[classes]


def descend(network, device, steps, weights=(), soft_placement=True):
    # type: (Network, str, int, Sequence[Any], bool) -> Tuple[List[float], List[Any]]
    """Return the first loss and one for each step, and the weights that it started from, which may be given."""
    examples, labels = examples_of(network.shape[1:])
    with session_on(device, soft_placement) as session:
        inputs = tf.placeholder(tf.float32, network.shape)
        loss = layers.cross_entropy(layers.dense(network.build(inputs, device), 2), labels)
        step = tf.train.AdamOptimizer(0.02).minimize(loss)
        session.run(tf.global_variables_initializer())
        session.run([variable.assign(value) for variable, value in zip(tf.trainable_variables(), weights)])
        start = session.run(tf.trainable_variables())
        first = run_placed(session, [loss, step], {inputs: examples}, network.operation, device)[0]
        return [first] + [session.run([loss, step], {inputs: examples})[0] for _ in range(steps)], start


def train(network, device):
    # type: (Network, str) -> str
    """Garbage can fall too, so a GPU starts from the CPU's weights and must find the CPU's first loss."""
    with as_reference():
        on_cpu, weights = descend(network, "CPU", 0) if device != "CPU" else ([], [])
    losses = descend(network, device, STEPS, weights)[0]
    story = expect_falling(losses)
    for expected in on_cpu:
        is_close = abs(losses[0] - expected) <= TOLERANCE * expected
        expect(is_close, story + ", but on the CPU it starts at %.3f" % expected)
    return story


def expect_falling(losses):
    # type: (Sequence[float]) -> str
    first, last = losses[0], losses[-1]
    story = "the loss went from %.3f to %.3g" % (first, last)
    expect(np.isfinite(losses).all() and 0 < last < first / 2, story + ", where it should halve and stay above 0")
    return story


def convnet(device):
    # type: (str) -> str
    return train(CONVNET, device)


def lstm(device):
    # type: (str) -> str
    return train(LSTM, device)


def restore_and_negate(device, soft_placement=True):
    # type: (str, bool) -> Any
    def saver():
        # type: () -> Any
        with tf.device("/device:CPU:0"):  # A file's name is a string, which no GPU holds.
            return tf.train.Saver()

    with scratch_folder() as folder:
        with session_on(device, soft_placement) as session:
            session.run(tf.Variable(_SAVED, name="weights").initializer)
            path = saver().save(session, os.path.join(folder, "model"))
        with session_on(device, soft_placement) as session:
            weights = tf.Variable(np.zeros_like(_SAVED), name="weights")
            saver().restore(session, path)
            return run_placed(session, -weights, {}, "Neg", device)


def checkpoint(device):
    # type: (str) -> str
    expect((restore_and_negate(device) == -_SAVED).all(), "the restored weights differ from those saved")
    return "restored in a new session"


def keras_hdf5():
    # type: () -> str
    """In the release's own style, eager or not, as a user would."""
    keras = layers.keras()
    if not keras:
        raise NotRun("this TensorFlow has no Keras")
    examples, labels = examples_of((4,))
    model = keras.models.Sequential([keras.layers.Dense(2, activation="softmax", input_shape=(4,))])
    model.compile("sgd", "categorical_crossentropy")
    model.fit(examples, labels, verbose=0)
    with scratch_folder() as folder:
        path = os.path.join(folder, "model.h5")
        model.save(path)
        loaded = keras.models.load_model(path)
    before, after = (each.predict(examples, verbose=0) for each in (model, loaded))
    expect(np.allclose(before, after), "the loaded model predicts differently")
    return "the loaded model predicts the same"
