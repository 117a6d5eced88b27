"""Runs the op on the GPU, and prints the shape of its result."""

import tensorflow as tf

from tfmatrix_image.sessions import run_placed, session_on

shift = tf.load_op_library("./shift.so").shift
with session_on("GPU", soft_placement=False) as session:
    x = tf.placeholder(tf.float32)
    print(run_placed(session, shift(x), {x: [1, 2, 3]}, "Shift", "GPU").shape)
