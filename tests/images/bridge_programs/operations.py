"""Single ops, with their gradients where they have any, in case one has changed under its name."""

import numpy as np
import tensorflow as tf
from harness import numbers, program

nn, image = tf.nn, tf.image


def each_of(table, given):
    """An op that this release lacks is left out."""
    given, built = tf.constant(given), {}
    for name in sorted(table):
        try:
            result = table[name](given)
        except (AttributeError, TypeError):
            continue
        built[name] = [result]
        if given.dtype.is_floating and getattr(result, "dtype", None) == tf.float32 and isinstance(result, tf.Tensor):
            try:
                built[name] += [each for each in tf.gradients(tf.sin(result), given) if each is not None]
            except LookupError:
                pass
    return tf.Session().run(built)


@program()
def random_numbers():
    table = {
        "uniform": lambda _: tf.random_uniform([5]),
        "integers": lambda _: tf.random_uniform([5], 0, 99, tf.int32),
        "normal": lambda _: tf.random_normal([5]),
        "doubles": lambda _: tf.random_normal([5], dtype=tf.float64),
        "truncated": lambda _: tf.truncated_normal([300])[-5:],
        "shuffle": lambda _: tf.random_shuffle(tf.range(9)),
        "multinomial": lambda _: tf.multinomial(tf.zeros([2, 9]), 5),
        "gamma": lambda _: tf.random_gamma([4], [0.5, 3.0]),
        "poisson": lambda _: tf.random_poisson([0.5, 30.0], [4]),
        "crop": lambda _: tf.random_crop(tf.range(99), [3]),
        "box": lambda _: image.sample_distorted_bounding_box(
            [40, 40, 3], [[[0.1, 0.1, 0.9, 0.9]]], 1, min_object_covered=0.1
        ),
        "candidates": lambda _: nn.uniform_candidate_sampler([[1]], 1, 4, True, 99),
    }
    return each_of(table, 0)


@program()
def arithmetic():
    unary = "abs ceil floor round rint sign sqrt rsqrt log log1p exp erf lgamma tanh sigmoid asin reciprocal"
    table = {name: lambda x, name=name: getattr(tf, name)(x) for name in unary.split()}
    table.update(
        {name: lambda x, name=name: getattr(nn, name)(x) for name in ["relu6", "elu", "selu", "softplus", "softmax"]}
    )
    table.update(
        mod=lambda x: tf.mod(x, 0.7),
        floor_division=lambda x: tf.to_int32(x * 4) // 3,
        remainder=lambda x: tf.to_int32(x * 4) % 3,
        power=lambda x: tf.pow(tf.abs(x), x),
        tie=lambda x: tf.maximum(x, 0.5),
        largest=lambda x: tf.argmax(tf.minimum(x, 0.5), 0),
        top=lambda x: nn.top_k(tf.minimum(x, 0.5), 3),
        in_top=lambda x: nn.in_top_k([tf.minimum(x, 0.5)], [5], 1),
        product=lambda x: tf.cumprod(x + 3, exclusive=True),
        clip=lambda x: tf.clip_by_value(x, -0.5, 0.5),
        sum_of_many=lambda x: tf.accumulate_n([x, x, x]),
        segments=lambda x: tf.unsorted_segment_sum(x, [0, 2, 2, 0, 0, 2, 2], 4),
        largest_in_segment=lambda x: tf.segment_max(x, [0, 0, 0, 1, 1, 1, 1]),
        line=lambda x: tf.linspace(x[0], x[-1], 7),
        steps=lambda x: tf.range(x[0], x[-1], 0.7),
        histogram=lambda x: tf.histogram_fixed_width(x, [-2.0, 2.0], 4),
        half=lambda x: tf.cast(x / 3, tf.float16),
    )
    return each_of(table, np.float32([-2.5, -0.5, 0.0, 0.25, 0.5, 1.5, 2.5]))


@program()
def matrices():
    square = lambda x: tf.matmul(x, x, transpose_b=True) + np.eye(3, dtype=np.float32)  # noqa: E731
    table = {
        "inverse": lambda x: tf.matrix_inverse(square(x)),
        "cholesky": lambda x: tf.cholesky(square(x)),
        "determinant": lambda x: tf.matrix_determinant(square(x)),
        "singular": lambda x: tf.svd(x, compute_uv=False),
        "eigenvalues": lambda x: tf.self_adjoint_eig(square(x))[0],
        "band": lambda x: tf.matrix_band_part(x, 1, 0),
        "one_hot": lambda _: tf.one_hot([0, -1, 5], 3),
        "pad": lambda x: tf.pad(x, [[1, 0], [0, 2]], "REFLECT"),
        "stitch": lambda x: tf.dynamic_stitch([[0, 1, 2], [1]], [x, x[:1]]),
        "reverse": lambda x: tf.reverse_sequence(x, [1, 3, 2], 1),
        "scan": lambda x: tf.scan(lambda a, b: a * b + 1, x),
        "ctc": lambda x: nn.ctc_loss(
            inputs=x[:, None], labels=tf.SparseTensor([[0, 0]], [1], [1, 1]), sequence_length=[3]
        ),
        "beam": lambda x: nn.ctc_beam_search_decoder(x[:, None], [3])[0],
    }
    return each_of(table, numbers(3, 3))


@program()
def images():
    filters, volume, ones = numbers(3, 3, 3, 2), numbers(2, 2, 2, 3, 2), [1, 1, 1, 1]
    pixels = lambda x: tf.cast(x[0] * 255, tf.uint8)  # noqa: E731
    table = {"resize %d" % way: lambda x, way=way: image.resize_images(x, [9, 4], way) for way in range(4)}
    table.update(
        corners=lambda x: image.resize_bilinear(x, [9, 4], True),
        nearest_corners=lambda x: image.resize_nearest_neighbor(x, [9, 4], True),
        crop=lambda x: image.crop_and_resize(x, [[0.1, 0.2, 1.2, 0.9]], [0], [3, 3]),
        glimpse=lambda x: image.extract_glimpse(x, [2, 2], [[0.1, -0.2]]),
        glimpse_in_pixels=lambda x: image.extract_glimpse(x, [2, 2], [[3.0, 2.0]], False, False),
        hue=lambda x: image.adjust_hue(x[0], 0.2),
        saturation=lambda x: image.adjust_saturation(x[0], 1.5),
        contrast=lambda x: image.adjust_contrast(x, 1.5),
        jpeg=lambda x: image.decode_jpeg(image.encode_jpeg(pixels(x))),
        grey_png=lambda x: image.decode_png(image.encode_png(pixels(x)), 1),
        boxes=lambda x: image.non_max_suppression(tf.reshape(x, [-1, 4]), tf.reshape(x, [-1])[:27], 9),
        strided=lambda x: nn.conv2d(x, filters, [1, 2, 2, 1], "SAME"),
        atrous=lambda x: nn.atrous_conv2d(x, filters, 2, "SAME"),
        depthwise=lambda x: nn.depthwise_conv2d(x, filters, ones, "SAME"),
        volume=lambda x: nn.conv3d(x[None], volume, ones + [1], "SAME"),
        average=lambda x: nn.avg_pool(x, [1, 3, 3, 1], [1, 2, 2, 1], "SAME"),
        tied_maximum=lambda x: nn.max_pool(tf.round(x), [1, 3, 3, 1], [1, 2, 2, 1], "SAME"),
        fractional=lambda x: nn.fractional_max_pool(x, [1, 1.5, 1.5, 1], deterministic=True, seed=1)[0],
        patches=lambda x: tf.extract_image_patches(x, [1, 2, 2, 1], [1, 3, 3, 1], ones, "SAME"),
        normalized=lambda x: nn.fused_batch_norm(x, [1.0, 2.0, 3.0], [0.0, 1.0, 0.0])[0],
        moments=lambda x: nn.fused_batch_norm(x, [1.0, 2.0, 3.0], [0.0, 1.0, 0.0])[1:],
    )
    return each_of(table, np.abs(numbers(1, 6, 6, 3)))


@program()
def text():
    table = {
        "split": lambda x: tf.string_split(x),
        "characters": lambda x: tf.string_split(x, ""),
        "hash": lambda x: tf.string_to_hash_bucket(x, 1000),
        "fast_hash": lambda x: tf.string_to_hash_bucket_fast(x, 1000),
        "part": lambda x: tf.substr(x, 1, 2),
        "unique": lambda x: tf.unique(x),
        "number": lambda _: tf.string_to_number([" 1.5", "1e3"]),
        "as_string": lambda _: tf.as_string([1.5, 1e9]),
        "csv": lambda _: tf.decode_csv(['1,"a,b"', ",c"], [[7], [""]]),
        "distance": lambda x: tf.edit_distance(tf.string_split(x[:2], ""), tf.string_split(x[1:], "")),
    }
    return each_of(table, [b"a  b c", b"\xe4\xb8\xad x", b"a  b c"])
