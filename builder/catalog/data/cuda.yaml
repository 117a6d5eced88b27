# CUDA toolkits that can be had, and the cuDNN builds for each.
#
#   driver     the lowest Linux driver, from NVIDIA's CUDA release notes
#   newest_gpu the highest compute capability that its libraries were made for, likewise
#   requires   the value of NVIDIA_REQUIRE_CUDA
#   sonames    read from the packages. A toolkit fits a wheel exactly when these are the same as in the toolkit that
#              the wheel was built with
#   needs      libraries that another one links, which TensorFlow does not open itself
#   conda      its conda-forge package
#   cudnn      the conda-forge package of each cuDNN, preferred first

"10.0":
  driver: "410.48"
  newest_gpu: "7.5"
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
  newest_gpu: "7.5"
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
