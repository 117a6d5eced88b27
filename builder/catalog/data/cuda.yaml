# CUDA toolkits. Drivers and architectures are from NVIDIA's CUDA release notes.
#
#   driver         the lowest Linux driver
#   minor_driver   from CUDA 11, a lower driver that runs the machine code, but cannot compile this toolkit's PTX
#   newest_gpu     the newest architecture that its libraries were made for
#   jit_on         a newer one that is reported to work all the same, after a slow start
#   untried_on     an architecture that it was made for, but on which the project has run no stock wheel
#   reported       what others report of a series on that architecture
#   on_newer_gpus  what people report on GPUs that are newer still. No report was reproduced by this project
#   requires       the value of NVIDIA_REQUIRE_CUDA
#   sonames        the libraries that TensorFlow asks for by name. A toolkit fits a wheel when they are the same as in
#                  the toolkit that the wheel was built with
#   needs          other files: what those libraries load, and what XLA compiles with
#   packages       where it comes from: conda-forge, the Python index, or NVIDIA's apt repositories
#   cudnn          the package of each cuDNN, preferred first. cudnn.yaml has the GPUs that each holds code for
#   cudnn_parts    the libraries that a cuDNN of this major version loads, and those that a minor one adds
#   nccl           the package of NCCL. {version} is the release's own
#   unbuilt        the project cannot reach these packages, so it has never built an image with them

# The names and versions for 8.0 and 9.0 are those in NVIDIA's Dockerfiles for nvidia/cuda on Ubuntu 16.04, and in
# TensorFlow's Dockerfile.gpu. CUPTI is among the command-line tools, and libdevice is in cuda-core.
"8.0":
  driver: "375.26"
  newest_gpu: Pascal
  jit_on: Volta  # https://github.com/tensorflow/tensorflow/issues/14701
  on_newer_gpus:
    report: failed matrix products, even with the later CUDA 9.0
    source: &octopus https://github.com/thmoa/octopus/issues/11
  requires: cuda>=8.0
  sonames:
    cudart: libcudart.so.8.0
    cublas: libcublas.so.8.0
    cufft: libcufft.so.8.0
    curand: libcurand.so.8.0
    cusolver: libcusolver.so.8.0
    cupti: libcupti.so.8.0
  packages:
    - apt:cuda-cudart-8-0=8.0.61-1
    - apt:cuda-cublas-8-0=8.0.61.2-1
    - apt:cuda-cufft-8-0=8.0.61-1
    - apt:cuda-curand-8-0=8.0.61-1
    - apt:cuda-cusolver-8-0=8.0.61-1
    - apt:cuda-command-line-tools-8-0=8.0.61-1
    - apt:cuda-license-8-0=8.0.61-1
  cudnn:
    "6.0": apt:libcudnn6=6.0.21-1+cuda8.0
    "5.1": apt:libcudnn5=5.1.10-1+cuda8.0
  unbuilt: true

"9.0":
  driver: "384.81"
  newest_gpu: Volta
  on_newer_gpus:
    report: failed matrix products and FFTs, some even with NVIDIA's four patches
    source: *octopus
  requires: cuda>=9.0
  sonames:
    cudart: libcudart.so.9.0
    cublas: libcublas.so.9.0
    cufft: libcufft.so.9.0
    curand: libcurand.so.9.0
    cusolver: libcusolver.so.9.0
    cupti: libcupti.so.9.0
  packages:
    - apt:cuda-cudart-9-0=9.0.176-1
    - apt:cuda-cublas-9-0=9.0.176.4-1
    - apt:cuda-cufft-9-0=9.0.176-1
    - apt:cuda-curand-9-0=9.0.176-1
    - apt:cuda-cusolver-9-0=9.0.176-1
    - apt:cuda-command-line-tools-9-0=9.0.176-1
    - apt:cuda-core-9-0=9.0.176-1
    - apt:cuda-license-9-0=9.0.176-1
  cudnn:
    "7.6": apt:libcudnn7=7.6.5.32-1+cuda9.0
    "7.0": apt:libcudnn7=7.0.5.15-1+cuda9.0
  nccl: apt:libnccl2=2.4.2-1+cuda9.0
  unbuilt: true

# No stock wheel uses 9.2 or 10.2. They are here for one's own builds.
"9.2":
  driver: "396.26"
  newest_gpu: Volta
  on_newer_gpus:
    report: failed matrix products and FFTs with CUDA 9.0, which has code for the same GPUs
    source: *octopus
  requires: cuda>=9.2
  sonames:
    cudart: libcudart.so.9.2
    cublas: libcublas.so.9.2
    cufft: libcufft.so.9.2
    curand: libcurand.so.9.2
    cusolver: libcusolver.so.9.2
    cusparse: libcusparse.so.9.2
    cupti: libcupti.so.9.2
  packages: ["conda:cudatoolkit 9.2.*"]
  cudnn: &cudnn-7
    "7.6": conda:cudnn 7.6.5.*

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
  packages: ["conda:cudatoolkit 10.0.*"]
  cudnn: *cudnn-7

"10.1":
  driver: "418.39"
  newest_gpu: Turing
  on_newer_gpus: *cuda-10
  requires: cuda>=10.1
  sonames: &sonames-10
    cudart: libcudart.so.10.1
    cublas: libcublas.so.10
    cublasLt: libcublasLt.so.10
    cufft: libcufft.so.10
    curand: libcurand.so.10
    cusolver: libcusolver.so.10
    cusparse: libcusparse.so.10
    cupti: libcupti.so.10.1
  packages: ["conda:cudatoolkit 10.1.*"]
  cudnn: *cudnn-7

"10.2":
  driver: "440.33"
  newest_gpu: Turing
  on_newer_gpus: *cuda-10
  requires: cuda>=10.2
  sonames: {<<: *sonames-10, cudart: libcudart.so.10.2, cupti: libcupti.so.10.2}
  packages: ["conda:cudatoolkit 10.2.*"]
  cudnn:
    "7.6": conda:cudnn 7.6.5.*
    "8.1": conda:cudnn 8.1.0.*
  cudnn_parts: &cudnn-parts
    "8": [ops_infer, ops_train, cnn_infer, cnn_train, adv_infer, adv_train]
    "9": [graph, ops, cnn, adv, heuristic, engines_precompiled, engines_runtime_compiled]
    "9.24": [engines_tensor_ir, ext]

# conda-forge's toolkit has no ptxas. Any driver that runs CUDA 11 runs the machine code that 11.8's writes.
"11.0":
  driver: "450.51.05"
  newest_gpu: Ampere
  on_newer_gpus: &cuda-11
    report: failed FFTs
    source: https://github.com/tensorflow/tensorflow/issues/83724
  requires: cuda>=11.0
  sonames: &sonames-11
    cudart: libcudart.so.11.0
    cublas: libcublas.so.11
    cublasLt: libcublasLt.so.11
    cufft: libcufft.so.10
    curand: libcurand.so.10
    cusolver: libcusolver.so.10
    cusparse: libcusparse.so.11
    cupti: libcupti.so.11.0
  needs: [ptxas]
  packages: ["conda:cudatoolkit 11.0.*", &ptxas-11 "pypi:nvidia-cuda-nvcc-cu11==11.8.89"]
  cudnn:
    "8.0": conda:cudnn 8.0.5.*
  cudnn_parts: *cudnn-parts

"11.2":
  driver: "460.27.03"
  minor_driver: "450.80.02"
  newest_gpu: Ampere
  on_newer_gpus: *cuda-11
  requires: cuda>=11.0
  sonames: {<<: *sonames-11, cusolver: libcusolver.so.11, cupti: libcupti.so.11.2}
  needs: [ptxas]
  packages: ["conda:cudatoolkit 11.2.*", *ptxas-11]
  cudnn:
    "8.1": conda:cudnn 8.1.0.*
  cudnn_parts: *cudnn-parts

"11.8":
  driver: "520.61.05"
  minor_driver: "450.80.02"
  newest_gpu: Hopper
  on_newer_gpus:
    report: kernels that do not load, even with the later CUDA 12
    source: https://github.com/tensorflow/tensorflow/issues/99592
  requires: cuda>=11.0
  sonames: {<<: *sonames-11, cusolver: libcusolver.so.11, cupti: libcupti.so.11.8}
  needs: [libnvrtc.so.11.2, libnvrtc-builtins.so.11.8, ptxas]
  packages: ["conda:cudatoolkit 11.8.*", *ptxas-11]
  cudnn:
    "8.9": conda:cudnn 8.9.7.*
  cudnn_parts: *cudnn-parts
  nccl: pypi:nvidia-nccl-cu11=={version}

# From here to 12.5, the versions are the lowest that TensorFlow's extra `and-cuda` allows.
"12.2":
  driver: "535.54.03"
  minor_driver: "525.60.13"
  newest_gpu: Hopper
  on_newer_gpus: &cuda-12
    report: kernels that do not load
    source: https://github.com/tensorflow/tensorflow/issues/99592
  requires: cuda>=12.0
  sonames: &sonames-12
    cudart: libcudart.so.12
    cublas: libcublas.so.12
    cublasLt: libcublasLt.so.12
    cufft: libcufft.so.11
    curand: libcurand.so.10
    cusolver: libcusolver.so.11
    cusparse: libcusparse.so.12
    cupti: libcupti.so.12
    nvrtc: libnvrtc.so.12
  needs: [libnvJitLink.so.12, libnvrtc-builtins.so.12.2, ptxas]
  packages:
    - pypi:nvidia-cuda-runtime-cu12==12.2.140
    - pypi:nvidia-cublas-cu12==12.2.5.6
    - pypi:nvidia-cufft-cu12==11.0.8.103
    - pypi:nvidia-curand-cu12==10.3.3.141
    - pypi:nvidia-cusolver-cu12==11.5.2.141
    - pypi:nvidia-cusparse-cu12==12.1.2.141
    - pypi:nvidia-cuda-cupti-cu12==12.2.142
    - pypi:nvidia-cuda-nvrtc-cu12==12.2.140
    - pypi:nvidia-nvjitlink-cu12==12.2.140
    - pypi:nvidia-cuda-nvcc-cu12==12.2.140
  cudnn:
    "8.9": pypi:nvidia-cudnn-cu12==8.9.4.25
  cudnn_parts: *cudnn-parts
  nccl: &nccl-12 pypi:nvidia-nccl-cu12=={version}

"12.3":
  driver: "545.23.06"
  minor_driver: "525.60.13"
  newest_gpu: Hopper
  on_newer_gpus: *cuda-12
  requires: cuda>=12.0
  sonames: *sonames-12
  needs: [libnvJitLink.so.12, libnvrtc-builtins.so.12.3, ptxas]
  packages:
    - pypi:nvidia-cuda-runtime-cu12==12.3.101
    - pypi:nvidia-cublas-cu12==12.3.4.1
    - pypi:nvidia-cufft-cu12==11.0.12.1
    - pypi:nvidia-curand-cu12==10.3.4.107
    - pypi:nvidia-cusolver-cu12==11.5.4.101
    - pypi:nvidia-cusparse-cu12==12.2.0.103
    - pypi:nvidia-cuda-cupti-cu12==12.3.101
    - pypi:nvidia-cuda-nvrtc-cu12==12.3.107
    - pypi:nvidia-nvjitlink-cu12==12.3.101
    - pypi:nvidia-cuda-nvcc-cu12==12.3.107
  cudnn:
    "8.9": pypi:nvidia-cudnn-cu12==8.9.7.29
  cudnn_parts: *cudnn-parts
  nccl: *nccl-12

"12.5":
  driver: "555.42.02"
  minor_driver: "525.60.13"
  newest_gpu: Hopper
  on_newer_gpus: *cuda-12
  requires: cuda>=12.0
  sonames: *sonames-12
  needs: [libnvJitLink.so.12, libnvrtc-builtins.so.12.5, ptxas]
  packages:
    - pypi:nvidia-cuda-runtime-cu12==12.5.82
    - pypi:nvidia-cublas-cu12==12.5.3.2
    - pypi:nvidia-cufft-cu12==11.2.3.61
    - pypi:nvidia-curand-cu12==10.3.6.82
    - pypi:nvidia-cusolver-cu12==11.6.3.83
    - pypi:nvidia-cusparse-cu12==12.5.1.3
    - pypi:nvidia-cuda-cupti-cu12==12.5.82
    - pypi:nvidia-cuda-nvrtc-cu12==12.5.82
    - pypi:nvidia-nvjitlink-cu12==12.5.82
    - pypi:nvidia-cuda-nvcc-cu12==12.5.82
  cudnn:
    "9.3": pypi:nvidia-cudnn-cu12==9.3.0.75
    "9.10": pypi:nvidia-cudnn-cu12==9.10.2.21
    "9.24": pypi:nvidia-cudnn-cu12==9.24.0.43
  cudnn_parts: *cudnn-parts
  nccl: *nccl-12

# The last CUDA 12, and the catalog's only one with code for Blackwell. These are the wheels of its Update 1.
"12.9":
  driver: "575.51.03"
  minor_driver: "525.60.13"
  newest_gpu: Blackwell
  untried_on: Blackwell
  reported:
    "2.21": it trains on an RTX 5060 Ti, after a first start of seconds  # https://github.com/freddmejia/classification_cat_dogs
  on_newer_gpus: *cuda-12
  requires: cuda>=12.0
  sonames: *sonames-12
  needs: [libnvJitLink.so.12, libnvrtc-builtins.so.12.9, ptxas]
  packages:
    - pypi:nvidia-cuda-runtime-cu12==12.9.79
    - pypi:nvidia-cublas-cu12==12.9.1.4
    - pypi:nvidia-cufft-cu12==11.4.1.4
    - pypi:nvidia-curand-cu12==10.3.10.19
    - pypi:nvidia-cusolver-cu12==11.7.5.82
    - pypi:nvidia-cusparse-cu12==12.5.10.65
    - pypi:nvidia-cuda-cupti-cu12==12.9.79
    - pypi:nvidia-cuda-nvrtc-cu12==12.9.86
    - pypi:nvidia-nvjitlink-cu12==12.9.86
    - pypi:nvidia-cuda-nvcc-cu12==12.9.86
  cudnn:
    "9.10": pypi:nvidia-cudnn-cu12==9.10.2.21
    "9.24": pypi:nvidia-cudnn-cu12==9.24.0.43
  cudnn_parts: *cudnn-parts
  nccl: *nccl-12
