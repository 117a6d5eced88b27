"""The bridge in a whole process: how it starts, what it lives beside, and how it ends."""

import textwrap

import pytest

from tests.support.docker import Project, docker, run, running
from tests.support.temporary import temporary_image

pytestmark = pytest.mark.docker

NOTICE = "runs its graphs on the kernels of TensorFlow 2.21.0"
PRODUCT = "import tensorflow as tf; print(tf.Session().run(tf.matmul([[2.0]], [[3.0]])))"


def python(image, program, *options, **more):
    return run(image, "python", "-c", textwrap.dedent(program), options=options, **more)


def test_nothing_is_loaded_until_tensorflow_is_imported(bridged):
    program = """
        import importlib.util, sys
        importlib.util.find_spec("tensorflow")
        print([name for name in sys.modules if "bridge" in name], "/opt/kernels" in open("/proc/self/maps").read())
    """
    assert python(bridged, program).stdout == "['tfmatrix_bridge'] False\n"


def test_it_is_on_without_the_entry_point_and_in_a_subprocess_with_no_environment(bridged):
    program = f"import subprocess, sys; subprocess.check_call([sys.executable, '-c', {PRODUCT!r}], env={{}})"
    with running(bridged) as container:
        finished = docker("exec", "--user=1234", container, "python", "-c", program)
    assert (finished.stdout, NOTICE in finished.stderr) == ("[[6.]]\n", True)


def test_the_old_runtime_takes_no_bridged_session_and_tf32_is_off(bridged):
    program = """
        import ctypes, tensorflow as tf
        from tensorflow.python import pywrap_tensorflow_internal as old
        try:
            old.ExtendSession(tf.Session()._session)
        except TypeError:
            print("refused")
        is_on = ctypes.CDLL("/opt/kernels/lib/libtf_kernels_cc.so.2")._ZN3tsl33tensor_float_32_execution_enabledEv
        is_on.restype = ctypes.c_bool
        print(is_on())
    """
    assert python(bridged, program).stdout == "refused\nFalse\n"


def test_the_wish_for_determinism_refuses_no_more_than_it_did(bridged):
    program = "import tensorflow as tf; print(tf.Session().run(tf.random_uniform([2])).shape)"
    assert python(bridged, program, "--env=TF_DETERMINISTIC_OPS=1").stdout == "(2,)\n"


def test_an_xla_flag_that_only_the_kernels_know_does_not_stop_the_old_release(bridged):
    program = """
        import os, tensorflow as tf
        item = tf.data.Dataset.range(3, 5).map(lambda each: tf.py_func(int, [each], tf.int64))
        print(tf.Session().run(item.make_one_shot_iterator().get_next()), os.environ["XLA_FLAGS"])
    """
    flag = "--xla_gpu_autotune_level=0"
    assert python(bridged, program, f"--env=XLA_FLAGS={flag}").stdout == f"3 {flag}\n"


def test_forked_and_spawned_workers_have_sessions_of_their_own(bridged, tmp_path):
    (tmp_path / "work.py").write_text(
        textwrap.dedent("""
            import multiprocessing, tensorflow as tf

            def square(number):
                return int(tf.Session().run(tf.py_func(lambda each: each * each, [number], tf.int32)))

            if __name__ == "__main__":
                print(multiprocessing.get_context("fork").Pool(2).map(square, [1, 2]), square(3))
                print(multiprocessing.get_context("fork").Pool(1).map(abs, [-4]))
                print(multiprocessing.get_context("spawn").Pool(1).map(square, [5]))
        """)
    )
    finished = run(bridged, "python", "/work.py", options=[f"--volume={tmp_path}/work.py:/work.py:ro"])
    assert finished.stdout == "[1, 4] 9\n[4]\n[25]\n"


def test_ctrl_c_ends_a_training_and_leaves_its_session_whole(bridged):
    program = """
        import os, signal, threading, tensorflow as tf
        count = tf.Variable(0)
        step, session = count.assign_add(1), tf.Session()
        session.run(count.initializer)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            while True:
                if session.run(step) == 9:
                    threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT]).start()
        except KeyboardInterrupt:
            print(session.run(count) >= 9)
    """
    assert python(bridged, program).stdout == "True\n"


def test_the_process_ends_cleanly_while_threads_feed_it(bridged):
    program = """
        import itertools, numpy as np, tensorflow as tf
        offset = tf.get_variable("offset", initializer=0, use_resource=True)
        endless = tf.data.Dataset.from_generator(itertools.count, tf.int32)
        on_the_kernels = tf.data.Dataset.from_generator(itertools.count, tf.int32).map(lambda each: each + offset)
        iterators = [each.prefetch(10 ** 6).make_initializable_iterator() for each in (endless, on_the_kernels)]
        batch = tf.train.batch([tf.reshape(tf.py_func(lambda: np.float32(1), [], tf.float32), [])], 2, capacity=10 ** 6)
        session = tf.Session()
        session.run(offset.initializer)
        session.run([each.initializer for each in iterators])
        tf.train.start_queue_runners(session)
        print(session.run([batch[0]] + [each.get_next() for each in iterators]))
    """
    assert python(bridged, program).stdout == "[1.0, 0, 0]\n"


def test_a_thread_that_starts_a_step_as_the_process_ends_is_stopped_in_silence(bridged):
    program = """
        import atexit, itertools, threading
        last_moment, threads = threading.Event(), []
        atexit.register(lambda: print([each.join(60) or each.is_alive() for each in threads]))
        import tensorflow as tf
        offset = tf.get_variable("offset", initializer=0, use_resource=True)
        numbers = tf.data.Dataset.from_generator(itertools.count, tf.int32).map(lambda each: each + offset)
        iterator, session = numbers.prefetch(10 ** 6).make_initializable_iterator(), tf.Session()
        works = [iterator.get_next(), tf.FIFOQueue(1, tf.int32).dequeue(), tf.constant(1)]
        session.run(offset.initializer)
        session.run(iterator.initializer)
        def feed(work):
            last_moment.wait()
            while True:
                session.run(work)
        threads += [threading.Thread(target=feed, args=[each], daemon=True) for each in works]
        for each in threads:
            each.start()
        last_moment.set()
    """
    finished = python(bridged, program)
    assert (finished.stdout, "Traceback" in finished.stderr) == ("[False, False, False]\n", False)


def test_a_long_loop_grows_on_neither_side(bridged):
    program = """
        import numpy as np, tensorflow as tf
        text, numbers, session = tf.placeholder(tf.string), tf.placeholder(tf.float32), tf.Session()
        fetches = tf.py_func(lambda *given: given, [text + "!", numbers * 2], [tf.string, tf.float32])
        def resident_after(steps):
            for _ in range(steps):
                session.run(fetches, {text: ["x" * 50000] * 2, numbers: np.ones(50000)})
            return int(open("/proc/self/statm").read().split()[1]) * 4096
        before = resident_after(200)
        print(resident_after(2000) - before < 30e6)
    """
    assert python(bridged, program).stdout == "True\n"


def test_a_graph_that_has_run_cannot_move_to_the_old_release_and_says_what_to_do(bridged):
    program = """
        import tensorflow as tf
        variable, session = tf.Variable([1.0]), tf.Session()
        session.run(variable.initializer)
        session.run(tf.contrib.framework.zero_initializer(tf.Variable([1.0])))
    """
    last = python(bridged, program, expect=1).stderr.strip().splitlines()[-1]
    assert "cannot run the op ZeroInitializer" in last and "TFMATRIX_NO_BRIDGE=1" in last


@pytest.mark.slow
def test_it_works_with_tcmalloc_preloaded_and_beside_pytorch(bridged, tmp_path):
    more = "pip: [torch==1.12.1], apt: [libtcmalloc-minimal4]"
    entry = f"tensorflow: 1.15, cuda: none, kernels: 2.21, variant: beside, {more}"
    torch = "import torch; print((torch.ones(1, 1) @ torch.ones(1, 1)).item())"
    preload = "--env=LD_PRELOAD=/usr/lib/x86_64-linux-gnu/libtcmalloc_minimal.so.4"
    with temporary_image(Project(tmp_path, f"{{{entry}}}"), "--all", "--no-test") as built:
        assert python(built["image"], f"{torch}; {PRODUCT}").stdout == "1.0\n[[6.]]\n"
        finished = python(built["image"], f"{PRODUCT}; {torch}", preload)
    assert (finished.stdout, "cannot be preloaded" in finished.stderr) == ("[[6.]]\n1.0\n", False)
