"""A repo on later kernels, run with the real command. Python 3 or a later tf.keras would give other answers."""

import pickle

import pytest

from tests.support.runner import Runner

pytestmark = pytest.mark.docker

MAIN = """\
# -*- coding: utf-8 -*-
import cPickle
import numpy as np
import scipy
import tensorflow as tf
from tensorflow import keras

session = keras.backend.get_session()
ids = cPickle.load(open("ids.pkl", "rb"))
print "words:", [ids.get(word, 0) for word in session.run(tf.string_split(["山 水"]).values)]
print "order:", "".join(dict.fromkeys("abc"))

same = tf.constant([[3.0, 4.0]])
print "cosine: %.1f" % session.run(keras.losses.cosine_similarity(same, same))[0]

spot = np.zeros((5, 5, 1))
spot[2, 2] = 1
print "shift:", np.argwhere(keras.preprocessing.image.apply_affine_transform(spot, ty=1) > 0.5)[0, :2].tolist()
"""
ANSWERS = "words: [1, 2]\norder: acb\ncosine: 1.0\nshift: [2, 1]\n"


def test_a_repo_keeps_its_python_and_its_keras_on_later_kernels(tmp_path):
    ids = b"(dS'\\xe5\\xb1\\xb1'\nI1\nsS'\\xe6\\xb0\\xb4'\nI2\ns."
    assert pickle.loads(ids, encoding="utf-8") == {"山": 1, "水": 2}
    repo = Runner(tmp_path, {"main.py": MAIN, "ids.pkl": ids, "requirements.txt": "tensorflow==1.15.0"})
    try:
        result = repo.run("--kernels", "2.21", "--", "python", "main.py")
    finally:
        repo.remove_images()
    assert result.stdout == ANSWERS
    assert "TensorFlow 1.15.0 on the kernels of 2.21.0, Python 2.7" in result.stderr
    assert "runs its graphs on the kernels of TensorFlow 2.21" in result.stderr
