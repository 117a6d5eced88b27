# What goes into making an image, beside TensorFlow and CUDA.

# conda-forge packages. The installer and the unpacker are mounted during the build and are in no image.
installer: micromamba 2.9.*
unpacker: lbzip2 2.5.*  # undoes bzip2 on every core, where the installer uses one
python: python {version}.* ^(h.*|\d+)$  # conda-forge has PyPy under the same name, with builds that end in _pypy
with_python:
  - ca-certificates  # a slim base has none
  - libgomp          # linked by TensorFlow 1.2 to 1.13
# What Tk and OpenCV's wheels link, and a slim base lacks. None of their dependencies is taken.
desktop: [
  libgl, libglib, libglvnd, libglx, libiconv, libxcb, pcre2, xorg-libice, xorg-libsm, xorg-libx11, xorg-libxau,
  xorg-libxdmcp, xorg-libxext, xorg-libxrender]
init: tini  # passes signals on to the container's command
driver_stub: cuda-driver-dev_linux-64 12.0.*

# pip is the newest that runs on the image's Python, since an old one cannot see newer wheels. pip 24.1 refuses the
# loose version numbers in old packages' metadata.
pip: pip<24.1
# TensorFlow 1.9 to 1.11 allow no later setuptools. Before 1.11 nothing asks for h5py, though Keras saves with it.
with_tensorflow: [setuptools>=39.1, wheel>=0.33, h5py]

# Runs on a host that has no buildx of its own.
buildx:
  name: docker-buildx
  version: "0.34.1"
  file: docker-buildx-0.34.1-hfc2019e_0.conda
  sha256: 513866761c507bf6f74fa658f8b6ac20e4a91d83ac4bd0eb8bec54d217e60dc4
  source: conda-forge/linux-64

# Builds images for Apptainer. It does not start without netavark, though it makes no network.
buildah: [buildah 1.43.*, netavark]
# Writes the SIF file of an export, on a host that has no Apptainer.
apptainer: [apptainer 1.4.*]

# Compiles the simulated driver, in a container. They are .tar.bz2, which the engine unpacks by itself.
compiler:
  - name: gcc_impl_linux-64
    version: "7.5.0"
    file: gcc_impl_linux-64-7.5.0-habd7529_20.tar.bz2
    sha256: 3f40cd6d6fe1a7377a44b519bfa5b985dd89376e2e447f31cb556fb1d10bbd7c
    source: conda-forge/linux-64
  - name: binutils_impl_linux-64
    version: "2.36.1"
    file: binutils_impl_linux-64-2.36.1-h193b22a_2.tar.bz2
    sha256: 7cdcbb78f3b521efbcbd72424fb56a4e030001cccf2a6bca800aef4b9a5ed93a
    source: conda-forge/linux-64
  - name: ld_impl_linux-64
    version: "2.36.1"
    file: ld_impl_linux-64-2.36.1-hea4e1c9_2.tar.bz2
    sha256: ad7985a9ff622880cf87c42db1ffe2dfb040d8175c1bb352fc8f3705c7e0962f
    source: conda-forge/linux-64
