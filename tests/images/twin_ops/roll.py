import tensorflow as tf

print(tf.Session().run(tf.load_op_library("./ops.so").roll(40)))
