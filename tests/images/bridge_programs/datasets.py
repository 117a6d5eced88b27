"""Input pipelines, whose ops have changed most."""

import tempfile

import numpy as np
import tensorflow as tf
from harness import SERIES, outcome, program

data = tf.data if SERIES >= (1, 4) else getattr(tf.contrib, "data", None)
more = getattr(tf.contrib, "data", None)


def items(dataset, most=40):
    """Read it in both ways, since a one-shot iterator holds its dataset in a function."""
    initializable, one_shot = dataset.make_initializable_iterator(), dataset.make_one_shot_iterator()
    session = tf.Session()
    session.run(initializable.initializer)
    return [read(session, each.get_next(), most) for each in (initializable, one_shot)]


def read(session, item, most=40):
    seen = []
    try:
        while len(seen) < most:
            seen.append(session.run(item))
    except tf.errors.OutOfRangeError:
        seen.append("end")
    return seen


def written(content):
    with tempfile.NamedTemporaryFile(delete=False) as file:
        file.write(content)
    return file.name


@program(since=(1, 2))
def batches():
    numbers = data.Dataset.range(7).map(lambda each: each * 2).filter(lambda each: each > 0).skip(1).repeat(2)
    rows = data.Dataset.range(5).map(lambda each: tf.fill([tf.to_int32(each)], each))
    return items(data.Dataset.zip((numbers.batch(3), rows.padded_batch(2, [None]))))


@program(since=(1, 2))
def nested():
    return items(data.Dataset.range(4).flat_map(lambda each: data.Dataset.from_tensors(each).repeat(each).batch(2)))


@program(since=(1, 2))
def shuffled():
    ten = data.Dataset.range(10)
    return items(ten.shuffle(10)), items(ten.shuffle(4, seed=1).batch(3)), items(ten.repeat(3).shuffle(5, seed=2))


@program(since=(1, 2))
def shuffled_in_each_epoch():
    return items(data.Dataset.range(6).shuffle(6).repeat(3)), items(data.Dataset.range(6).shuffle(6).batch(4).repeat(3))


@program(since=(1, 2))
def shuffled_at_each_start():
    iterator, session, seen = data.Dataset.range(6).shuffle(6).make_initializable_iterator(), tf.Session(), []
    item = iterator.get_next()
    for _ in range(3):
        session.run(iterator.initializer)
        seen.append(read(session, item))
    return seen


@program(since=(1, 2))
def files():
    path = written(b"")
    with tf.python_io.TFRecordWriter(path) as writer:
        writer.write(b"record")
    lines, fixed = data.TextLineDataset(written(b"a\nb\n")), data.FixedLengthRecordDataset(written(b"abcd"), 2)
    return [items(each) for each in (lines, fixed, data.TFRecordDataset(path))]


@program(since=(1, 2))
def parallel_maps():
    options = {"num_parallel_calls": 2} if SERIES >= (1, 4) else {"num_threads": 2, "output_buffer_size": 4}
    python = lambda each: tf.py_func(lambda x: x * np.int64(3), [each], tf.int64)  # noqa: E731
    return items(data.Dataset.from_tensor_slices(np.arange(5)).map(python, **options))


@program(since=(1, 2))
def groups():
    arguments = lambda each: each % 2, lambda _, group: group.batch(2), 2
    seven = data.Dataset.range(7)
    return items(
        seven.apply(more.group_by_window(*arguments)) if SERIES >= (1, 4) else seven.group_by_window(*arguments)
    )


@program(since=(1, 3))
def joined():
    three = data.Dataset.range(3)
    return items(three.concatenate(three).cache().repeat(2).interleave(lambda each: three.take(each), 2))


@program(since=(1, 4))
def a_generator_that_is_read_ahead():
    dataset = data.Dataset.from_generator(lambda: ((each, b"x" * each) for each in range(99)), (tf.int32, tf.string))
    return items(dataset.prefetch(9), 3)


@program(since=(1, 4))
def a_feedable_iterator_with_a_table():
    table = tf.contrib.lookup.index_table_from_tensor(["a", "b"])
    iterator = data.Dataset.from_tensor_slices(["b", "c", "a"]).map(table.lookup).make_initializable_iterator()
    handle, session = tf.placeholder(tf.string, []), tf.Session()
    item = data.Iterator.from_string_handle(handle, tf.int64).get_next()
    session.run([tf.tables_initializer(), iterator.initializer])
    name = session.run(iterator.string_handle())
    return [outcome(session.run, item, {handle: name}) for _ in range(4)]


@program(since=(1, 6))
def fused():
    nine = data.Dataset.range(9)
    interleaved = more.parallel_interleave(lambda each: nine.take(each), 2)
    steps = more.map_and_batch(lambda each: each + 1, 3), more.shuffle_and_repeat(9, 2, seed=3), interleaved
    return [items(nine.apply(each)) for each in steps] + [items(nine.apply(more.batch_and_drop_remainder(4)))]


@program(since=(1, 10))
def a_saved_iterator():
    iterator = data.Dataset.range(9).shuffle(4, seed=1).batch(2).make_one_shot_iterator()
    item, saver = iterator.get_next(), tf.train.Saver([more.make_saveable_from_iterator(iterator)])
    session, other = tf.Session(), tf.Session()
    session.run(item)
    saver.restore(other, saver.save(session, tempfile.mkdtemp() + "/iterator"))
    return read(other, item)


@program(since=(1, 8))
def sliding():
    return items(data.Dataset.range(6).apply(more.sliding_window_batch(3, 2)))


@program(since=(1, 9))
def csv():
    return items(more.CsvDataset(written(b"1,a\n,b\n"), [[7], [""]]).batch(2))


@program(since=(1, 4))
def an_op_that_the_kernels_lack_inside_a_function():
    from tensorflow.contrib.image.python.ops import distort_image_ops

    images = data.Dataset.from_tensor_slices(np.random.rand(2, 2, 2, 3).astype(np.float32))
    turn = lambda each: distort_image_ops.adjust_hsv_in_yiq(each, 0.3)  # noqa: E731
    return items(images.map(turn).map(lambda each: turn(each) * 2))


@program(since=(1, 4))
def shuffled_with_a_table_that_a_loop_also_reads():
    table = tf.contrib.lookup.index_table_from_tensor(["a", "b", "c"])
    words = data.Dataset.from_tensor_slices(["b", "c", "a", "d"]).shuffle(4).repeat().map(table.lookup)
    first, second = words.make_initializable_iterator(), words.batch(1).map(tf.squeeze).make_initializable_iterator()
    handle, session = tf.placeholder(tf.string, []), tf.Session()
    chosen = data.Iterator.from_string_handle(handle, tf.int64, [])
    step = lambda count, total: (count + 1, total * 10 + chosen.get_next() + table.lookup(tf.constant("c")))  # noqa: E731
    total = tf.while_loop(lambda count, _: count < 5, step, [0, np.int64(0)], parallel_iterations=1)[1]
    session.run([tf.tables_initializer(), first.initializer, second.initializer])
    later = words.skip(3).make_initializable_iterator()
    session.run(later.initializer)
    return [session.run(total, {handle: session.run(each.string_handle())}) for each in (first, second, later)]


@program(since=(1, 2))
def a_large_fed_data_set():
    given = tf.placeholder(tf.float32, [None, 100])
    iterator = data.Dataset.from_tensor_slices(given).shuffle(50).batch(300).make_initializable_iterator()
    item, session, seen = iterator.get_next()[:3, 0], tf.Session(), []
    for rows in (500, 400):
        session.run(iterator.initializer, {given: np.random.rand(rows, 100)})
        seen.append(read(session, item))
    return seen


@program(since=(1, 5))
def a_pipeline_that_reads_a_variable():
    """Such a pipeline runs on the kernels."""
    offset, session = tf.get_variable("offset", initializer=np.uint8(1), use_resource=True), tf.Session()
    records = data.FixedLengthRecordDataset(written(b"abcdefgh"), 2).map(lambda each: tf.decode_raw(each, tf.uint8))
    dataset = records.map(lambda each: tf.to_int32(each) + tf.to_int32(offset), 2).cache().repeat(2)
    iterator = dataset.padded_batch(2, [3]).batch(3).prefetch(1).make_initializable_iterator()
    session.run(offset.initializer)
    session.run(iterator.initializer)
    return read(session, iterator.get_next())


@program(since=(1, 5))
def a_callback_in_a_pipeline_that_reads_a_variable():
    from tensorflow.contrib.image.python.ops import distort_image_ops

    turn, session = tf.get_variable("turn", initializer=0.3, use_resource=True), tf.Session()
    images = data.Dataset.from_tensor_slices(np.random.rand(2, 2, 2, 3).astype(np.float32))
    iterator = images.map(lambda each: distort_image_ops.adjust_hsv_in_yiq(each, turn)).make_initializable_iterator()
    session.run(turn.initializer)
    session.run(iterator.initializer)
    return read(session, iterator.get_next())
