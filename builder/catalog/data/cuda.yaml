# CUDA toolkits. Drivers and architectures are from NVIDIA's CUDA release notes.
#
#   driver         the lowest Linux driver
#   minor_driver   from CUDA 11, a lower driver that runs the machine code, but cannot compile this toolkit's PTX
#   newest_gpu     the newest architecture that its libraries were made for
#   jit_on         a newer one that is reported to work all the same, after a slow start
#   on_newer_gpus  what people report on GPUs that are newer still. No report was reproduced by this project
#
# For those that can be built:
#
#   requires       the value of NVIDIA_REQUIRE_CUDA
#   sonames        read from the packages. A toolkit fits a wheel exactly when these are the same as in the toolkit
#                  that the wheel was built with
#   needs          libraries that another one links, which TensorFlow does not open itself
#   conda          its conda-forge package
#   cudnn          the conda-forge package of each cuDNN, preferred first

"8.0":
  driver: "375.26"
  newest_gpu: Pascal
  jit_on: Volta  # https://github.com/tensorflow/tensorflow/issues/14701
  on_newer_gpus:
    report: failed matrix products, even with the later CUDA 9.0
    source: &octopus https://github.com/thmoa/octopus/issues/11

"9.0":
  driver: "384.81"
  newest_gpu: Volta
  on_newer_gpus:
    report: failed matrix products and FFTs, some even with NVIDIA's four patches
    source: *octopus

"10.0":
  driver: "410.48"
  newest_gpu: Turing
  on_newer_gpus: &cuda-10
    report: failed matrix products, long stalls and NaN with no error
    source: https://github.com/tensorflow/models/issues/10497
  requires: cuda>=10.0
  sonames:
    cudart: libcudart.so.10.0
    cublas: libcublas.so.10.0
    cufft: libcufft.so.10.0
    curand: libcurand.so.10.0
    cusolver: libcusolver.so.10.0
    cusparse: libcusparse.so.10.0
    cupti: libcupti.so.10.0
  conda: cudatoolkit 10.0.*
  cudnn:
    "7.6": cudnn 7.6.5.*

"10.1":
  driver: "418.39"
  newest_gpu: Turing
  on_newer_gpus: *cuda-10
  requires: cuda>=10.1
  sonames:
    cudart: libcudart.so.10.1
    cublas: libcublas.so.10
    cufft: libcufft.so.10
    curand: libcurand.so.10
    cusolver: libcusolver.so.10
    cusparse: libcusparse.so.10
    cupti: libcupti.so.10.1
  needs: [libcublasLt.so.10]
  conda: cudatoolkit 10.1.*
  cudnn:
    "7.6": cudnn 7.6.5.*

"11.0":
  driver: "450.51.05"
  newest_gpu: Ampere
  on_newer_gpus: &cuda-11
    report: failed FFTs
    source: https://github.com/tensorflow/tensorflow/issues/83724

"11.2": {driver: "460.27.03", minor_driver: "450.80.02", newest_gpu: Ampere, on_newer_gpus: *cuda-11}

"11.8":
  driver: "520.61.05"
  minor_driver: "450.80.02"
  newest_gpu: Hopper
  on_newer_gpus:
    report: kernels that do not load, even with the later CUDA 12
    source: &blackwell https://github.com/tensorflow/tensorflow/issues/99592

"12.2":
  driver: "535.54.03"
  minor_driver: "525.60.13"
  newest_gpu: Hopper
  on_newer_gpus: &cuda-12
    report: kernels that do not load (CUDA_ERROR_INVALID_PTX)
    source: *blackwell

"12.3": {driver: "545.23.06", minor_driver: "525.60.13", newest_gpu: Hopper, on_newer_gpus: *cuda-12}

"12.5": {driver: "555.42.02", minor_driver: "525.60.13", newest_gpu: Hopper, on_newer_gpus: *cuda-12}
