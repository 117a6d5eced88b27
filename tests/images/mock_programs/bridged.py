"""TensorFlow 1 programs for two simulated GPUs, on Python 2.7 and 3. Each argument names one, which prints its answer.

Kernels do nothing there, so a program tells where its operations ran, and not what they computed.
"""

import json
import sys
import tempfile

import numpy as np
import tensorflow as tf
from tensorflow.python.client import device_lib

STEPS, BATCH, INPUTS, UNITS = 3, 4, 5, 8


def ones(*shape):
    return tf.Variable(np.ones(shape, np.float32))


def places(session, fetches, word, feed=None):
    """Run a step. Return each operation whose type has the word, with its device."""
    record = tf.RunMetadata()
    session.run(fetches, feed, options=tf.RunOptions(output_partition_graphs=True), run_metadata=record)
    nodes = (node for graph in record.partition_graphs for node in graph.node if word in node.op)
    return sorted({node.op.replace("_Mkl", "") + " " + node.device[-5:] for node in nodes})


def train(loss, word):
    step = tf.train.GradientDescentOptimizer(0.1).minimize(loss, colocate_gradients_with_ops=True)
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        return places(session, step, word)


def tiled():
    """StyleGAN's networks tile a constant for a batch of any size."""
    count = tf.shape(tf.placeholder_with_default(np.ones((BATCH, 1), np.float32), (None, 1)))[0]
    return train(tf.reduce_sum(tf.tile(ones(1, UNITS), [count, 1])), "ApplyGradientDescent")


def devices():
    gpus = [each for each in device_lib.list_local_devices() if each.device_type == "GPU"]
    answers = {"names": [each.name.upper()[-5:] for each in gpus], "last": gpus[-1].physical_device_desc}
    answers.update(cuda=tf.test.is_built_with_cuda(), available=tf.test.is_gpu_available())
    if hasattr(tf.test, "gpu_device_name"):
        answers["name"] = tf.test.gpu_device_name()
        answers["at least"] = [tf.test.is_gpu_available(True, each) for each in ((8, 0), (13, 0))]
    return answers


def _product_with(**config):
    with tf.Session(config=tf.ConfigProto(**config) if config else None) as session:
        left = tf.placeholder(tf.float32, (2, 2))
        return places(session, tf.matmul(left, left), "MatMul", {left: np.eye(2)})


def no_config():
    return _product_with()


def no_gpu():
    return _product_with(device_count={"GPU": 0})


def second_gpu_alone():
    """It needs a process of its own, as it did in the old release."""
    options = tf.GPUOptions(visible_device_list="1")
    try:
        with tf.Graph().as_default(), tf.device("/gpu:1"):
            _product_with(gpu_options=options)
    except tf.errors.InvalidArgumentError:
        return _product_with(gpu_options=options)
    return "there were two GPUs"


def memory():
    from tensorflow.contrib import memory_stats

    with tf.device("/gpu:0"), tf.Session() as session:
        session.run(ones(1 << 20).initializer)
        asked = memory_stats.BytesInUse(), memory_stats.MaxBytesInUse(), memory_stats.BytesLimit()
        return [int(session.run(each)) for each in asked]


def _contrib_lstm(sequences):
    from tensorflow.contrib import cudnn_rnn

    if hasattr(cudnn_rnn.CudnnLSTM, "build"):
        return cudnn_rnn.CudnnLSTM(2, UNITS, direction="bidirectional")(sequences)[0]
    model, state = cudnn_rnn.CudnnLSTM(2, UNITS, INPUTS), tf.zeros((2, BATCH, UNITS))
    weights = tf.get_variable("weights", initializer=tf.zeros([model.params_size()]), validate_shape=False)
    return model(sequences, state, state, weights)[0]


def contrib_rnn():
    return train(tf.reduce_sum(_contrib_lstm(ones(STEPS, BATCH, INPUTS))), "CudnnRNN")


def rnn_in_a_loop():
    from tensorflow.contrib.cudnn_rnn.python.ops.cudnn_rnn_ops import gen_cudnn_rnn_ops as ops

    weights, state = ones(4 * UNITS * (2 * UNITS + 2)), tf.zeros((1, BATCH, UNITS))

    def again(count, sequences):
        with tf.device("/cpu:0"):  # A simulated GPU would never count on.
            count += 1
        return count, ops.cudnn_rnn(sequences, state, state, weights, dropout=0.0)[0]

    result = tf.while_loop(lambda count, _: count < 2, again, (0, tf.ones((STEPS, BATCH, UNITS))))[1]
    return train(tf.reduce_sum(result), "CudnnRNN")


def keras_rnn():
    sequences = ones(BATCH, STEPS, INPUTS)
    for layer in (tf.keras.layers.CuDNNLSTM, tf.keras.layers.CuDNNGRU):
        sequences = layer(UNITS, return_sequences=True)(sequences)
    return train(tf.reduce_sum(sequences), "CudnnRNN")


def canonical_weights():
    """These ops become plain ones, which the CPU can compute."""
    from tensorflow.contrib.cudnn_rnn.python.ops.cudnn_rnn_ops import gen_cudnn_rnn_ops as ops

    sizes = {"num_layers": 2, "num_units": UNITS, "input_size": INPUTS}
    network = dict(sizes, rnn_mode="gru", direction="bidirectional")
    packed = np.arange(6 * UNITS * (INPUTS + 4 * UNITS + 4), dtype=np.float32)
    with tf.device("/cpu:0"), tf.Session() as session:
        weights, biases = ops.cudnn_rnn_params_to_canonical(params=packed, num_params=24, **network)
        again = ops.cudnn_rnn_canonical_to_params(weights=weights, biases=biases, **network)
        weights, biases, again, size = session.run([weights, biases, again, tf.size(again)])
    with tf.Session() as session:
        cudnns = session.run(ops.cudnn_rnn_params_size(T=tf.float32, S=tf.int32, **network))
    shapes = [list(each.shape) for each in weights[::3] + biases[-1:]]
    return {"shapes": shapes, "same": bool((again == packed).all() and size == cudnns)}


def _towers():
    kernel = ones(3, 3, 2, 4)
    for gpu in ("/gpu:0", "/gpu:1"):
        with tf.device(gpu):
            loss = tf.reduce_sum(tf.nn.conv2d(ones(2, 6, 6, 2), kernel, [1, 1, 1, 1], "SAME"))
            slope = tf.gradients(loss, kernel)[0]
        yield loss, slope


def towers():
    return train(tf.add_n([loss for loss, _ in _towers()]), "Conv2DBackpropFilter")


def nccl():
    try:
        from tensorflow.contrib.nccl import all_sum
    except ImportError:
        from tensorflow.python.ops.nccl_ops import all_sum
    sums = all_sum([slope for _, slope in _towers()])
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        return places(session, sums, "Nccl")


def mirrored_estimator():
    """The global step is on a simulated GPU and stays 0, so the dataset's end stops it."""
    ran = []

    class Hook(tf.train.SessionRunHook):
        def before_run(self, _):
            return tf.train.SessionRunArgs([], options=tf.RunOptions(output_partition_graphs=True))

        def after_run(self, _, values):
            ran.append(
                {n.device[-5:] for g in values.run_metadata.partition_graphs for n in g.node if "MatMul" in n.op}
            )

    def model(features, labels, mode):
        loss = tf.reduce_sum(tf.square(tf.layers.dense(features, 1) - labels))
        step = tf.train.GradientDescentOptimizer(0.1).minimize(loss, tf.train.get_global_step())
        return tf.estimator.EstimatorSpec(mode, loss=loss, train_op=step)

    def examples():
        return tf.data.Dataset.from_tensors((tf.ones((4, 3)), tf.ones((4, 1)))).repeat(4)

    config = tf.estimator.RunConfig(tempfile.mkdtemp(), train_distribute=tf.distribute.MirroredStrategy())
    tf.estimator.Estimator(model, config=config).train(examples, hooks=[Hook()])
    return [sorted(each) for each in ran]


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with tf.Graph().as_default():
            print(json.dumps({name: globals()[name]()}))
