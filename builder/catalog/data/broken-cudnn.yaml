# Releases that load an older cuDNN, but are known to fail with it. `least` is the oldest that is reported to work.
# A matrix can still insist on an older one, by naming its whole version.

"2.21":
  least: "9.24"
  reason: with an older one, XLA finds no algorithm for a convolution with a bias, so a Keras convnet does not train
  source: https://github.com/aws/deep-learning-containers/issues/6417
