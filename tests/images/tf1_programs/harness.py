"""Runs programs in the image that it is started in: harness.py FOLDER write|restore MODULE,... [PREFIX]

A program builds a graph and returns its outputs. Its variables get weights that depend only on their names. Then it
trains for two steps. With `write`, checkpoints of that are saved; with `restore`, those are read back and used.
With SEEDED_WEIGHTS in the environment, the variables keep the weights that the graph's seed gives them.
"""

import importlib
import inspect
import json
import os
import sys
import traceback
import zlib
from pathlib import Path

import numpy as np
import tensorflow as tf
from tensorflow.python.util import nest

PROGRAMS = {}


def program(function):
    PROGRAMS[function.__name__] = function
    return function


def numbers(name, *shape):
    return np.asarray(np.random.RandomState(zlib.crc32(name.encode())).uniform(-0.8, 0.8, shape), np.float32)


def given(name, *shape):
    """With a batch size that the graph does not know."""
    return tf.placeholder_with_default(numbers(name, *shape), (None, *shape[1:]))


def symbols(name, count, *shape):
    values = np.random.RandomState(zlib.crc32(name.encode())).randint(count, size=shape).astype(np.int32)
    return tf.placeholder_with_default(values, (None, *shape[1:]))


def pixels(name, *shape):
    return (numbers(name, *shape) * 150 + 128).astype(np.uint8)


def described(array):
    return array.dtype.name, array


def of_1_15(folder, name):
    """Return the path of a file that the same program wrote in 1.15."""
    return str(folder.with_name(folder.name.replace("-restore", "-write")) / name)


def plain(value):
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(each) for each in value]
    return value.tolist() if isinstance(value, (np.ndarray, np.generic)) else value


def run(name, folder, writes):
    folder.mkdir()
    takes_folder = inspect.signature(PROGRAMS[name]).parameters
    returned = PROGRAMS[name](folder) if takes_folder else PROGRAMS[name]()
    outputs = [each for each in nest.flatten(returned) if isinstance(each, tf.Tensor)]
    if not outputs:
        return {"outputs": returned}
    shapes = [each.shape.as_list() if each.shape else None for each in outputs]
    # Optimising these graphs takes far longer than running them.
    config = tf.ConfigProto(graph_options={"rewrite_options": {"disable_meta_optimizer": True}})
    with tf.Session(config=config) as session:
        session.run(tf.local_variables_initializer())
        if not tf.trainable_variables():
            return {"shapes": shapes, "outputs": session.run(outputs)}
        return {"shapes": shapes, **train(session, outputs, str(folder.parent / f"{name}.ckpt"), writes)}


def train(session, outputs, checkpoint, writes):
    weights = {each.name: each for each in tf.trainable_variables()}
    floats = [each for each in outputs if each.dtype == tf.float32]
    loss = tf.add_n([tf.reduce_mean(tf.sin(each + 1)) for each in floats]) + tf.losses.get_regularization_loss()
    optimizer = tf.train.MomentumOptimizer(0.1, 0.9)
    slopes = [pair for pair in optimizer.compute_gradients(loss) if pair[0] is not None]
    gradients = {each.name: tf.convert_to_tensor(slope) for slope, each in slopes}
    # No weight may change while something still reads it.
    with tf.control_dependencies([loss, *outputs, *gradients.values(), *tf.get_collection(tf.GraphKeys.UPDATE_OPS)]):
        step = optimizer.apply_gradients(slopes)
    saver, start = tf.train.Saver(), tf.global_variables_initializer()

    session.run(start)
    constants = {key: each.flat[0] for key, each in session.run(weights).items() if each.size > 1 and not np.ptp(each)}
    fixed = {each.initializer.inputs[1]: numbers(key, *each.shape.as_list()) for key, each in weights.items()}
    if "SEEDED_WEIGHTS" not in os.environ:
        session.run([each.initializer for each in weights.values()], fixed)
    steps = [session.run([{"outputs": outputs, "gradients": gradients, "loss": loss}, step])[0] for _ in range(2)]

    if writes:
        saver.save(session, checkpoint, write_meta_graph=False)
    session.run(start)
    saver.restore(session, checkpoint)
    variables = {each.name: [each.dtype.name, str(each.shape)] for each in tf.global_variables()}
    return {"variables": variables, "constant_starts": constants, "steps": steps, "restored": session.run(outputs)}


def main(folder, mode, modules, prefix=""):
    for module in modules.split(","):
        importlib.import_module(module)

    results = {}
    for name in PROGRAMS:
        if name.startswith(prefix):
            with tf.Graph().as_default():
                tf.set_random_seed(0)
                np.random.seed(0)
                try:
                    results[name] = plain(run(name, Path(folder, f"{name}-{mode}"), mode == "write"))
                except Exception:
                    results[name] = {"error": traceback.format_exc()}
    Path(folder, f"{mode}.json").write_text(json.dumps(results))


if __name__ == "__main__":
    sys.modules["harness"] = sys.modules[__name__]
    main(*sys.argv[1:])
