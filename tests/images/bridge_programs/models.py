"""Models that train from their own seeded weights, and tf.contrib's ops."""

import sys
import tempfile

import numpy as np
import tensorflow as tf
from harness import SERIES, numbers, outcome, program, started

slim = tf.contrib.slim
cells = tf.nn.rnn_cell if hasattr(tf.nn, "rnn_cell") else tf.contrib.rnn


def losses(loss, optimizer=None, feed=None):
    optimizer = optimizer or tf.train.MomentumOptimizer(0.05, 0.9)
    slopes = [pair for pair in optimizer.compute_gradients(loss) if pair[0] is not None]
    # No weight may change while something still reads it.
    reads = [getattr(slope, "values", slope) for slope, _ in slopes] + tf.get_collection(tf.GraphKeys.UPDATE_OPS)
    with tf.control_dependencies([loss] + reads):
        step = optimizer.apply_gradients(slopes)
    session = started()
    return [session.run([loss, step], feed)[0] for _ in range(3)]


@program()
def a_convnet():
    images = tf.placeholder(tf.float32, [None, 12, 12, 3])
    hidden = slim.max_pool2d(slim.conv2d(images, 8, 3, normalizer_fn=slim.batch_norm), 2)
    hidden = tf.nn.dropout(slim.flatten(tf.nn.lrn(slim.conv2d_transpose(hidden, 4, 3, 2))), 0.5)
    logits = slim.fully_connected(hidden, 3, None)
    loss = tf.nn.sparse_softmax_cross_entropy_with_logits(logits=logits, labels=[0, 1, 2, 0])
    return losses(tf.reduce_mean(loss), feed={images: numbers(4, 12, 12, 3)})


@program()
def a_recurrent_network():
    words = tf.nn.embedding_lookup(tf.get_variable("words", [20, 8]), np.random.randint(20, size=(4, 6)))
    cell = cells.DropoutWrapper(cells.LSTMCell(8), output_keep_prob=0.8)
    outputs, _ = tf.nn.dynamic_rnn(cell, words, [6, 5, 4, 3], dtype=tf.float32, parallel_iterations=1)
    return losses(tf.reduce_mean(tf.square(outputs - 1)))


@program()
def block_cells():
    inputs = tf.constant(numbers(5, 2, 3))
    outputs, _ = tf.contrib.rnn.LSTMBlockFusedCell(4)(inputs, dtype=tf.float32)
    outputs, _ = tf.nn.dynamic_rnn(tf.contrib.rnn.GRUBlockCell(4), outputs, dtype=tf.float32)
    return losses(tf.reduce_mean(tf.square(outputs - 1)))


@program()
def optimizers():
    seen = {}
    for name in "GradientDescent Adadelta Adagrad Adam Ftrl RMSProp ProximalAdagrad".split():  # noqa: SIM905
        with tf.Graph().as_default():
            dense, sparse = tf.Variable(numbers(3)), tf.Variable(numbers(4, 3))
            loss = tf.reduce_sum(tf.square(tf.gather(sparse, [0, 2, 0]) - 1)) + tf.reduce_sum(tf.exp(dense))
            options = {"l1_regularization_strength": 0.1, "l2_regularization_strength": 0.5} if name == "Ftrl" else {}
            seen[name] = losses(loss, getattr(tf.train, name + "Optimizer")(0.1, **options))
    return seen


@program()
def sampled_losses():
    arguments = {"weights": tf.get_variable("w", [50, 4]), "biases": tf.get_variable("b", [50]), "num_classes": 50}
    arguments.update(inputs=tf.constant(numbers(3, 4)), labels=tf.constant([[1], [7], [9]], tf.int64), num_sampled=5)
    return losses(tf.reduce_mean(tf.nn.nce_loss(**arguments) + tf.nn.sampled_softmax_loss(**arguments)))


@program(since=(1, 2))
def an_estimator():
    def model(features, labels, mode):
        loss = tf.reduce_mean(tf.square(tf.layers.dense(features["x"], 1) - labels))
        step = tf.train.GradientDescentOptimizer(0.1).minimize(loss, tf.train.get_global_step())
        return tf.estimator.EstimatorSpec(mode, loss=loss, train_op=step)

    inputs = tf.estimator.inputs.numpy_input_fn({"x": numbers(32, 3)}, numbers(32, 1), 8, 2, False)
    estimator = tf.estimator.Estimator(model, tempfile.mkdtemp(), tf.estimator.RunConfig().replace(tf_random_seed=1))
    estimator.train(inputs)
    return estimator.evaluate(inputs)["loss"]


@program(since=(1, 10))
def keras_on_arrays_and_on_a_dataset():
    keras, x, y = tf.keras, numbers(8, 3, 2), numbers(8, 1)
    with tf.Session().as_default():
        model = keras.Sequential([keras.layers.GRU(4, input_shape=(3, 2)), keras.layers.Dense(1)])
        model.compile("sgd", "mse")
        dataset = tf.data.Dataset.from_tensor_slices((x, y)).batch(4).repeat()
        histories = model.fit(x, y, epochs=2, verbose=0), model.fit(dataset, steps_per_epoch=2, verbose=0)
        return [float(loss) for each in histories for loss in each.history["loss"]], model.predict(x)


@program(since=(1, 0))
def contrib_images():
    images = tf.constant(numbers(2, 7, 9, 1))
    ways = [{}, {"interpolation": "BILINEAR"}] if SERIES >= (1, 2) else [{}]
    turned = [tf.contrib.image.rotate(images, [0.3, 2.0], **each) for each in ways]
    looped = tf.map_fn(lambda each: tf.contrib.image.rotate(each, 0.5), images)
    return tf.Session().run([turned, looped])


@program(since=(1, 3))
def an_op_that_the_kernels_lack_and_its_gradient():
    images, places = tf.Variable(numbers(1, 4, 4, 2)), tf.Variable(numbers(1, 5, 2) + 1.5)
    with tf.device("/cpu:0"):
        sampled = tf.contrib.resampler.resampler(images * 1, places * 1)
    return losses(tf.reduce_sum(tf.square(sampled)))


@program(since=(1, 2))
def a_beam_search():
    seq2seq, cell = tf.contrib.seq2seq, cells.GRUCell(6)
    words, state = tf.get_variable("words", [6, 4]), tf.constant(numbers(4, 6))
    decoder = seq2seq.BeamSearchDecoder(cell, words, [1, 2], 0, state, 2)
    decoded = seq2seq.dynamic_decode(decoder, maximum_iterations=4)[0].predicted_ids
    return started().run(decoded)


@program(since=(1, 0))
def a_graph_with_state_that_the_kernels_lack():
    variable = tf.Variable(tf.ones([2]))
    start = tf.contrib.framework.zero_initializer(variable)
    with tf.Session() as session:
        return outcome(session.run, variable)[0], session.run(start), session.run(variable + 1)


@program(since=(1, 9))
def boosted_trees():
    column = tf.feature_column.bucketized_column(tf.feature_column.numeric_column("x"), [-0.5, 0.0, 0.5])
    x = numbers(32)
    inputs = tf.estimator.inputs.numpy_input_fn({"x": x}, np.float32(x * x)[:, None], 32, 4, False)
    estimator = tf.estimator.BoostedTreesRegressor([column], 1, tempfile.mkdtemp(), n_trees=2, max_depth=2)
    return estimator.train(inputs).evaluate(inputs)["loss"]


@program(since=(1, 13))
def control_flow_as_functions():
    from tensorflow.python.ops import cond_v2, while_v2

    weight = tf.get_variable("weight", initializer=0.5, use_resource=True)
    step = lambda count, total: (count + 1, cond_v2.cond_v2(count > 0, lambda: total * weight, lambda: total))  # noqa: E731
    return losses(while_v2.while_loop(lambda count, _: count < 3, step, [tf.constant(0), tf.constant(2.0)])[1])


@program()
def dropout_in_a_loop_draws_in_the_order_of_the_steps():
    """Some old releases do so only if they are told to."""
    cell = cells.MultiRNNCell([cells.DropoutWrapper(cells.BasicLSTMCell(128), output_keep_prob=0.5) for _ in range(2)])
    given, at_once = tf.placeholder(tf.float32, [8, 26, 128]), 32 if "tfmatrix_bridge.sessions" in sys.modules else 1
    outputs, _ = tf.nn.dynamic_rnn(cell, given, dtype=tf.float32, parallel_iterations=at_once)
    session = started()
    return [(session.run(outputs, {given: np.ones([8, 26, 128])}) != 0).sum((0, 2)) for _ in range(3)]
