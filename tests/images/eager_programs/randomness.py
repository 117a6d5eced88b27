"""Seeds and generators."""

import os

import tensorflow as tf
from eager import computed, program
from harness import SERIES

Generator = (tf.random if SERIES >= (2, 2) else tf.random.experimental).Generator
# On a busy machine, stock draws in the order of a loop's steps only if it is told to. The bridge must do so unasked.
AT_ONCE = 1 if os.getenv("TFMATRIX_NO_BRIDGE") else 10


def draws():
    return [
        tf.random.uniform([2]),
        tf.random.uniform([2], 0, 100, tf.int32),
        tf.random.normal([2], dtype=tf.float64),
        tf.random.truncated_normal([2]),
        tf.random.shuffle(tf.range(6)),
        tf.random.categorical([[0.0, 1.0, 0.5]], 4),
        tf.random.gamma([2], 2.0),
        tf.random.poisson([2], 4.0),
        tf.nn.dropout(tf.ones(6), 0.5),
    ]


@program(core=True)
def a_global_seed():
    function, seen = tf.function(draws, autograph=False), []
    for seed in (1, 2, 1):
        tf.random.set_seed(seed)
        seen.append([draws(), draws(), function(), function()])
    return seen


@program(core=True)
def an_op_seed_counts_on():
    """An op with its own seed keeps a count in its kernel, wherever its input is, until the global seed is set."""
    seen = []
    for _ in range(2):
        tf.random.set_seed(3)
        seen += [tf.random.uniform(shape, seed=5) for shape in ([2], computed([2]), [2], computed([2]))]
        seen += [tf.random.shuffle(each, seed=5) for each in (tf.range(6.0), computed(tf.range(6.0)))]
    return seen


@program()
def draws_in_loops_and_nested_functions():
    inner = tf.function(lambda: tf.random.uniform([], seed=1))

    def step(index, drawn):
        return index + 1, drawn.write(index, tf.random.normal([]))

    @tf.function
    def outer():
        start = 0, tf.TensorArray(tf.float32, 4)
        _, drawn = tf.while_loop(lambda index, _: index < 4, step, start, parallel_iterations=AT_ONCE)
        return drawn.stack(), inner(), inner()

    return inner(), outer(), outer(), inner()


@program()
def dropout_in_a_loop():
    def step(index, kept):
        return index + 1, kept.write(index, tf.nn.dropout(tf.ones(4), 0.5))

    @tf.function
    def masks(count):
        start = 0, tf.TensorArray(tf.float32, count)
        return tf.while_loop(lambda index, _: index < count, step, start, parallel_iterations=AT_ONCE)[1].stack()

    return masks(tf.constant(30))


@program()
def stateless_draws():
    def draw(seed):
        kinds = tf.random.stateless_uniform, tf.random.stateless_normal, tf.random.stateless_truncated_normal
        return [each([3], seed) for each in kinds], tf.random.stateless_categorical([[0.0, 1.0]], 5, seed)

    return draw([1, 2]), draw(computed([1, 2])), tf.function(draw)(tf.constant([3, 4], tf.int64))


@program(core=True)
def generators():
    generator = Generator.from_seed(1)

    def draw():
        return generator.normal([2]), generator.uniform([2], 0, 9, tf.int32), generator.truncated_normal([2])

    seen = [draw(), tf.function(draw, autograph=False)(), generator.state.read_value()]
    seen += [each.uniform([2]) for each in generator.split(2)]
    generator.reset_from_seed(1)
    generator.skip(3)
    return seen, draw(), generator.make_seeds(1)


@program(since=(2, 3))
def a_generators_binomials():
    return Generator.from_seed(1).binomial([2], [9.0, 9.0], [0.5, 0.2])


@program()
def augmented_images_and_samplers():
    def augment(image):
        image = tf.image.random_flip_left_right(tf.image.random_crop(image, [2, 2, 3]))
        return tf.image.random_hue(tf.image.random_brightness(image, 0.1), 0.1)

    image = computed(tf.random.uniform([4, 4, 3]))
    sampled = tf.random.log_uniform_candidate_sampler([[1]], 1, 3, True, 20)
    return augment(image), tf.function(augment)(image), list(sampled)
