# What goes into making an image, beside TensorFlow and CUDA.

# conda-forge packages. The installer is mounted during the build and is in no image.
installer: micromamba 2.9.*
with_python:
  - ca-certificates  # a slim base has none
  - libgomp          # linked by TensorFlow 1.2 to 1.13
  - tini             # passes signals on to the container's command
driver_stub: cuda-driver-dev_linux-64 12.0.*

# pip is the newest that runs on the image's Python, since an old one cannot see newer wheels. pip 24.1 refuses the
# loose version numbers in old packages' metadata.
pip: pip<24.1
with_tensorflow: [setuptools>=41, wheel>=0.33]

# Runs on a host that has no buildx of its own.
buildx:
  name: docker-buildx
  version: "0.34.1"
  file: docker-buildx-0.34.1-hfc2019e_0.conda
  sha256: 513866761c507bf6f74fa658f8b6ac20e4a91d83ac4bd0eb8bec54d217e60dc4
  source: conda-forge/linux-64
