"""Every way into a session."""

import json
import tempfile
import threading
import time

import numpy as np
import tensorflow as tf
from harness import SERIES, numbers, outcome, program, started
from tensorflow.core.protobuf import config_pb2
from tensorflow.python.client import device_lib, timeline
from tensorflow.python.framework import function

TYPES = "float16 float32 float64 int8 int16 int32 int64 uint8 uint16 bool complex64 complex128"


@program()
def feeds_and_fetches_of_every_type():
    session, seen = tf.Session(), {}
    quantized = ["qint8", "quint8", "qint32"] if SERIES >= (1, 1) else []  # Earlier, they fail on Python 3.
    for name in TYPES.split() + quantized + (["bfloat16", "uint32", "uint64"] if SERIES >= (1, 8) else []):
        given = tf.placeholder(tf.as_dtype(name))
        copy = tf.reshape(given, tf.shape(given))
        values = np.arange(6).reshape(2, 3).astype(given.dtype.as_numpy_dtype)
        results = [session.run(copy, {given: each}) for each in (values, values.T, values[:0], values[1:, 2:][0, 0])]
        seen[name] = [(type(each).__name__, str(each.dtype), each.shape, each.tobytes()) for each in results]
    return seen


@program()
def strings():
    given, session = tf.placeholder(tf.string), tf.Session()
    values = [b"", b"a\0\0", b"\xe4\xb8\xad".decode("utf-8"), [[b"x" * 100, b"\xff"]], [], [b"one"]]
    return [outcome(session.run, tf.identity(given), {given: each}) for each in values]


@program()
def a_large_result_is_its_own():
    variable = tf.Variable(tf.ones([300, 300]))
    session = started()
    read, product = session.run([variable, variable * 2])
    read[:], product[:] = 5, product + 1
    session.run(variable.assign_add(tf.ones([300, 300])))
    return read.mean(), product.mean(), session.run(variable).mean()


@program()
def structures():
    sparse = tf.sparse_placeholder(tf.float32)
    value = tf.SparseTensorValue([[0, 1]], [2.0], [2, 2])
    fetches = {"sparse": sparse, "dense": [tf.sparse_tensor_to_dense(sparse)]}
    return tf.Session().run(dict(fetches, op=tf.no_op(), name=tf.constant(3, name="c").name), {sparse: value})


@program()
def a_placeholder_of_any_shape():
    given = tf.placeholder(tf.float32)
    return tf.Session().run([tf.shape(given), tf.rank(given), tf.size(given + 1)], {given: numbers(2, 3)})


@program(since=(1, 8))  # Some earlier releases crash.
def handles():
    session = tf.Session()
    handle = session.run(tf.get_session_handle(tf.constant([1.0, 2.0])))
    holder, tensor = tf.get_session_tensor(handle.handle, tf.float32)
    given = tf.placeholder(tf.float32)
    return handle.eval(), session.run(tensor * 2, {holder: handle.handle}), session.run(given + 1, {given: handle})


@program(since=(1, 8))
def a_resources_handle():
    variable = tf.get_variable("a_name_that_is_long", [], use_resource=True)
    handle = started().run(variable.handle)
    return str(handle.dtype), b"a_name_that_is_long" in handle.tobytes()


@program(since=(1, 2))
def callables():
    count, given = tf.Variable(0), tf.placeholder(tf.int32)
    step, session = count.assign_add(1), started()
    calls = [session.make_callable(each) for each in (step, step.op, [step, {"a": step}])]
    return [each() for each in calls], session.make_callable(given + count, [given])(10)


@program(since=(1, 9))
def a_callable_with_connected_tensors():
    first, second = tf.data.Dataset.range(9).map(lambda each: (each, each * 10)).make_one_shot_iterator().get_next()
    sink, given, total = tf.placeholder(tf.int64), tf.placeholder(tf.int64), tf.Variable(np.int64(0))
    step = tf.group(total.assign_add(sink), tf.Assert(sink < 2, [sink]))
    options = config_pb2.CallableOptions(feed=[given.name], fetch=[(sink + second + given).name], target=[step.name])
    options.tensor_connection.add(from_tensor=first.name, to_tensor=sink.name)
    session = started()
    call = session._make_callable_from_options(options)
    return call(np.int64(100)), call(np.int64(200)), session.run(total), outcome(call, np.int64(0))


@program()
def partial_runs():
    a, b = tf.placeholder(tf.float32), tf.placeholder(tf.float32)
    noise = a + tf.random_uniform([])
    product, session = noise * b, tf.Session()
    handle = session.partial_run_setup([noise, product], [a, b])
    seen = [session.partial_run(handle, noise, {a: 1}), session.partial_run(handle, product, {b: 2})]
    return seen, outcome(session.partial_run, handle, product, {b: 2})


@program()
def timeouts():
    waiting = tf.FIFOQueue(1, tf.float32).dequeue()
    for_all = tf.Session(config=tf.ConfigProto(operation_timeout_in_ms=50))
    return outcome(for_all.run, waiting), outcome(tf.Session().run, waiting, options=tf.RunOptions(timeout_in_ms=50))


@program()
def a_timeline():
    given, metadata = tf.placeholder(tf.float32), tf.RunMetadata()
    options = tf.RunOptions(trace_level=tf.RunOptions.FULL_TRACE, output_partition_graphs=True)
    tf.Session().run(tf.matmul(given, given, name="product"), {given: numbers(3, 3)}, options, metadata)
    events = json.loads(timeline.Timeline(metadata.step_stats).generate_chrome_trace_format())["traceEvents"]
    return any(each.get("args", {}).get("name") == "product" for each in events), len(metadata.partition_graphs)


@program()
def options_after_runs_whose_metadata_was_not_read():
    """Early releases make a buffer for the metadata of each run. The kept objects move the next one's address."""
    session, given, kept, graphs = tf.Session(), tf.placeholder(tf.float32), [], []
    negated = -given
    for _ in range(100):
        session.run(negated, {given: 1})
        kept.append(timeline.Timeline(None))
    del kept[:]
    for _ in range(100):
        metadata = tf.RunMetadata()
        session.run(negated, {given: 1}, tf.RunOptions(output_partition_graphs=True), metadata)
        graphs.append(len(metadata.partition_graphs))
        kept.append(timeline.Timeline(None))
    return graphs.count(1)


@program()
def an_interactive_session():
    variable = tf.Variable(2.0)
    with tf.device("/gpu:7"):
        tf.constant(1.0) * variable
    session = tf.InteractiveSession()
    variable.initializer.run()
    seen = (variable * 3).eval()
    session.close()
    return seen, outcome(session.run, variable)


@program()
def a_server_keeps_variables_until_a_reset():
    server = tf.train.Server.create_local_server()
    variable = tf.Variable(4.0)
    doubled = tf.py_func(lambda each: each * np.float32(2), [variable], tf.float32)
    started(target=server.target).close()
    seen = [tf.Session(server.target).run(doubled), type(server.target).__name__]
    tf.Session.reset(server.target)
    return seen, outcome(tf.Session(server.target).run, variable)[0]


@program()
def a_graph_that_grows():
    weight = tf.Variable(1.5)
    _, power = tf.while_loop(lambda step, _: step < 3, lambda step, total: (step + 1, total * weight), [0, 1.0])
    session = started()
    seen = [session.run(power), session.run(tf.gradients(power, weight))]
    later = tf.Variable(weight * 2)
    session.run(later.initializer)
    return seen, session.run(later + power)


@program()
def functions():
    @function.Defun(tf.float32, tf.float32)
    def steep(x, slope):
        return slope * x * 10

    @function.Defun(tf.float32, grad_func=steep)
    def square(x):
        return x * x

    session, given = tf.Session(), tf.constant(3.0)
    seen = [session.run(given)] if SERIES >= (1, 3) else []  # Earlier, a session takes no later function.
    cube = function.Defun(tf.float32, func_name="cube")(lambda x: x * x * x)
    lists = function.Defun(tf.float32, func_name="lists")(lambda x: tf.add_n(tf.unstack(tf.stack([x, cube(x)]), 2)))
    results = [[each, tf.gradients(each, given)] for each in (square(given), cube(given))]
    return seen, session.run([results, lists(given)])


def _raising(kind):
    def raise_it():
        raise kind("no")

    return raise_it


@program()
def py_funcs():
    session, kinds = tf.Session(), (ValueError, TypeError, StopIteration, MemoryError, NotImplementedError, KeyError)
    inputs = [tf.constant(1.0), tf.constant("a"), tf.constant([["b", "cd"]]), tf.zeros([0, 2])]
    calls = [
        (lambda *given: " ".join(type(each).__name__ for each in given).encode(), inputs, [tf.string]),
        (lambda *given: given, inputs, [each.dtype for each in inputs]),
        (lambda: np.array([b"a", b"bc"]), [], [tf.string]),
        (lambda: session.run(inputs[0]), [], [tf.float32]),
        (lambda: 1.0, [], [tf.float32]),
        (lambda: None, [], [tf.float32]),
        (lambda: [np.float32(1)] * 2, [], [tf.float32]),
    ] + [(_raising(kind), [], [tf.float32]) for kind in kinds]
    return [outcome(session.run, tf.py_func(*each)) for each in calls]


@program(since=(1, 10))
def an_eager_py_func_and_its_gradient():
    given = tf.constant([1.0, 2.0])
    result = tf.contrib.eager.py_func(lambda x: x * x * float(x.numpy().sum()), [given], tf.float32)
    return tf.Session().run([result, tf.gradients(result, given)])


@program()
def threads_share_a_session():
    count = tf.Variable(0)
    step, session = count.assign_add(1, use_locking=True), started()
    threads = [threading.Thread(target=lambda: [session.run(step) for _ in range(50)]) for _ in range(4)]
    for thread in threads:
        thread.start()
    for number in range(10):
        session.run(tf.constant(number))
    for thread in threads:
        thread.join()
    return session.run(count)


@program()
def closing_ends_a_waiting_run():
    waiting, session, seen = tf.FIFOQueue(1, tf.float32).dequeue(), tf.Session(), []
    session.run(tf.no_op())
    thread = threading.Thread(target=lambda: seen.append(outcome(session.run, waiting)[0]))
    thread.start()
    time.sleep(0.5)
    session.close()
    thread.join()
    return seen[0] in ("CancelledError", "RuntimeError")


@program()
def queue_runners():
    (item,) = tf.train.slice_input_producer([tf.range(10)], num_epochs=2)
    batch, session, coordinator = tf.train.batch([item], 4), started(), tf.train.Coordinator()
    threads = tf.train.start_queue_runners(session, coordinator)
    seen = [outcome(session.run, batch) for _ in range(6)]
    coordinator.request_stop()
    coordinator.join(threads)
    return seen


@program()
def errors_name_their_op():
    given, session = tf.placeholder(tf.float32, name="given"), tf.Session()
    failing = [
        (given + 1, {}),
        (tf.matmul(given, given, name="product"), {given: numbers(2, 3)}),
        (tf.reshape(given, [5], name="reshaped"), {given: numbers(2, 3)}),
        (tf.gather(given, [9], name="gathered"), {given: numbers(2)}),
        (tf.check_numerics(given, "no", name="checked"), {given: np.nan}),
        (tf.Assert(given > 0, [given]), {given: -1}),
        (tf.read_file("/no/such/file", name="read"), {}),
        (tf.image.decode_png("text", name="decoded"), {}),
    ]
    seen = [outcome(session.run, *each) for each in failing]
    seen.append(outcome(session.run, tf.Variable(1.0) + 1)[0])
    seen.append(outcome(tf.train.Saver().restore, session, tempfile.mkdtemp() + "/none")[0])
    try:
        session.run(*failing[1])
    except tf.errors.OpError as error:
        seen.append("tf.matmul(given, given" in str(error) or "sessions.py" in str(error))
    return seen


@program()
def the_config_counts():
    with tf.device("/cpu:1"):
        second = tf.random_uniform([])
    two, soft = tf.ConfigProto(device_count={"CPU": 2}), tf.ConfigProto(allow_soft_placement=True)
    return tf.Session(config=two).run(second), tf.Session(config=soft).run(second), outcome(tf.Session().run, second)[0]


@program()
def devices():
    local = [(each.name, each.device_type) for each in device_lib.list_local_devices() if "XLA" not in each.name]
    listed = tf.Session().list_devices()[0] if SERIES >= (1, 3) else None
    return local, tf.test.is_gpu_available(), tf.test.is_built_with_cuda(), listed and listed.device_type


@program()
def checkpoints_and_summaries():
    variable, path = tf.Variable(tf.random_normal([3]), name="v"), tempfile.mkdtemp() + "/model"
    session, seen = started(), []
    for version in (1, 2):
        saved = tf.train.Saver(write_version=version).save(session, path, version)
        seen.append(tf.train.NewCheckpointReader(saved).get_tensor("v"))
        with tf.Graph().as_default(), tf.Session() as other:
            tf.train.import_meta_graph(saved + ".meta").restore(other, saved)
            seen.append(other.run("v:0"))
    summary = tf.Summary.FromString(session.run(tf.summary.histogram("h", variable)))
    return seen, summary.value[0].histo.sum
