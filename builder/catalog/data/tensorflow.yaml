# TensorFlow's Linux x86-64 wheels, one entry a release series. `python -m maintenance.catalog_entry SERIES` writes an
# entry from the index and the wheels, and keeps the two facts that no wheel tells: `python`, and cuDNN's minor.
#
#   cuda, cudnn    what the GPU wheel was built with. cuDNN's minor is from the wheel's extra `and-cuda` from 2.14,
#                  and otherwise from the table of tested builds at https://www.tensorflow.org/install/source#gpu.
#                  For 1.5 to 1.12, where the table gives none, it is inferred from error reports and Dockerfiles of
#                  the time. 0.12's is assumed from 1.0's
#   exact_cudnn    it refuses a cuDNN with a newer minor
#   nccl           the lowest NCCL that the extra `and-cuda` allows
#   machine_code   compute capabilities with machine code, from the fat binary headers. Left out: the few 3.0 and 5.0
#                  modules in 1.7, which are not TensorFlow's kernels. Counted: the top capability from 2.8 on, though
#                  many generated kernels ship only as PTX for it
#   ptx            compute capabilities with PTX, likewise
#   links          the CUDA libraries in DT_NEEDED, by their names in cuda.yaml. With `cuda`, the driver, among them,
#                  the import fails where there is none
#   opens          those that it opens at run time
#   gpu, cpu       the package that holds each kind of wheel
#   python         the default Python
#   modules        each distinct set of targets among the wheel's fat binaries, with the newest version of the PTX in
#                  it. A target of PTX is the one in its text, where the header does not tell sm_90a from sm_90
#   patches        best first, with the upload date and the Pythons that have both a wheel and a conda-forge build.
#                  A patch may restate any key of its series

"0.12":
  cuda: "8.0"
  cudnn: "5.1"
  exact_cudnn: true
  machine_code: ["3.0", "3.5", "5.2"]
  ptx: ["3.0", "3.5", "5.2"]
  links: [cudart]
  opens: [cublas, cudnn, cufft, cupti, curand]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.6"
  modules:
    - {machine_code: [sm_30, sm_35, sm_52], ptx: [sm_30, sm_35, sm_52], ptx_version: "5.0"}
  patches:
    "0.12.1": {date: 2016-12-28, pythons: ["2.7", "3.4", "3.5", "3.6"]}
    "0.12.0": {date: 2016-12-19, pythons: ["2.7", "3.4", "3.5"]}

"1.0":
  cuda: "8.0"
  cudnn: "5.1"
  exact_cudnn: true
  machine_code: ["3.0", "3.5", "5.2"]
  ptx: ["3.0", "3.5", "5.2"]
  links: [cudart]
  opens: [cublas, cudnn, cufft, cupti, curand]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.6"
  modules:
    - {machine_code: [sm_30, sm_35, sm_52], ptx: [sm_30, sm_35, sm_52], ptx_version: "5.0"}
  patches:
    "1.0.1": {date: 2017-03-08, pythons: ["2.7", "3.4", "3.5", "3.6"]}
    "1.0.0": {date: 2017-02-15, pythons: ["2.7", "3.4", "3.5", "3.6"]}

"1.1":
  cuda: "8.0"
  cudnn: "5.1"
  exact_cudnn: true
  machine_code: ["3.0", "3.5", "5.2"]
  ptx: ["3.0", "3.5", "5.2"]
  links: [cublas, cuda, cudart, cudnn, cufft, curand]
  opens: [cupti]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.6"
  modules:
    - {machine_code: [sm_30, sm_35, sm_52], ptx: [sm_30, sm_35, sm_52], ptx_version: "5.0"}
  patches:
    "1.1.0": {date: 2017-04-21, pythons: ["2.7", "3.4", "3.5", "3.6"]}

"1.2":
  cuda: "8.0"
  cudnn: "5.1"
  exact_cudnn: true
  machine_code: ["3.0", "3.5", "5.2"]
  ptx: ["3.0", "3.5", "5.2"]
  links: [cublas, cuda, cudart, cudnn, cufft, curand, cusolver]
  opens: [cupti]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.6"
  modules:
    - {machine_code: [sm_30, sm_35, sm_52], ptx: [sm_30, sm_35, sm_52], ptx_version: "5.0"}
  patches:
    "1.2.1": {date: 2017-06-30, pythons: ["2.7", "3.4", "3.5", "3.6"]}
    "1.2.0": {date: 2017-06-15, pythons: ["2.7", "3.4", "3.5", "3.6"]}

"1.3":
  cuda: "8.0"
  cudnn: "6.0"
  exact_cudnn: true
  machine_code: ["3.0", "3.5", "3.7", "5.2", "6.0", "6.1"]
  ptx: ["3.0", "3.5", "3.7", "5.2", "6.0", "6.1"]
  links: [cublas, cuda, cudart, cudnn, cufft, curand, cusolver]
  opens: [cupti]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.6"
  modules:
    - {machine_code: [sm_30, sm_35, sm_37, sm_52, sm_60, sm_61], ptx: [sm_30, sm_35, sm_37, sm_52, sm_60, sm_61], ptx_version: "5.0"}
  patches:
    "1.3.0": {date: 2017-08-16, pythons: ["2.7", "3.4", "3.5", "3.6"]}

"1.4":
  cuda: "8.0"
  cudnn: "6.0"
  exact_cudnn: true
  machine_code: ["3.0", "3.5", "3.7", "5.2", "6.0", "6.1"]
  ptx: ["3.0", "3.5", "3.7", "5.2", "6.0", "6.1"]
  links: [cublas, cuda, cudart, cudnn, cufft, curand, cusolver]
  opens: [cupti]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.6"
  modules:
    - {machine_code: [sm_30, sm_35, sm_37, sm_52, sm_60, sm_61], ptx: [sm_30, sm_35, sm_37, sm_52, sm_60, sm_61], ptx_version: "5.0"}
  patches:
    "1.4.1": {date: 2017-12-08, pythons: ["2.7", "3.4", "3.5", "3.6"]}
    "1.4.0": {date: 2017-11-01, pythons: ["2.7", "3.4", "3.5", "3.6"]}

"1.5":
  cuda: "9.0"
  cudnn: "7.0"
  exact_cudnn: true
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  links: [cublas, cuda, cudart, cudnn, cufft, curand, cusolver]
  opens: [cupti]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.6"
  modules:
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx_version: "6.0"}
  patches:
    "1.5.1": {date: 2018-03-20, pythons: ["2.7", "3.4", "3.5", "3.6"]}
    "1.5.0": {date: 2018-01-27, pythons: ["2.7", "3.4", "3.5", "3.6"]}

"1.6":
  cuda: "9.0"
  cudnn: "7.0"
  exact_cudnn: true
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  links: [cublas, cuda, cudart, cudnn, cufft, curand, cusolver]
  opens: [cupti]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.6"
  modules:
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx_version: "6.0"}
  patches:
    "1.6.0": {date: 2018-03-01, pythons: ["2.7", "3.4", "3.5", "3.6"]}

"1.7":
  cuda: "9.0"
  cudnn: "7.0"
  exact_cudnn: true
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  links: [cublas, cuda, cudart, cudnn, cufft, curand, cusolver]
  opens: [cupti]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.6"
  modules:
    - {machine_code: [sm_30, sm_35, sm_50, sm_52, sm_60, sm_61]}
    - {machine_code: [sm_30, sm_35, sm_50, sm_52, sm_60, sm_61, sm_70], ptx: [sm_70], ptx_version: "6.0"}
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx_version: "6.0"}
    - {machine_code: [sm_50, sm_52, sm_60, sm_61]}
    - {machine_code: [sm_50, sm_52, sm_60, sm_61, sm_70]}
    - {machine_code: [sm_60]}
    - {machine_code: [sm_61]}
    - {machine_code: [sm_70]}
  patches:
    "1.7.1": {date: 2018-05-08, pythons: ["2.7", "3.4", "3.5", "3.6"]}
    "1.7.0": {date: 2018-03-29, pythons: ["2.7", "3.4", "3.5", "3.6"]}

"1.8":
  cuda: "9.0"
  cudnn: "7.0"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  links: [cublas, cuda, cudart, cudnn, cufft, curand, cusolver]
  opens: [cupti]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.6"
  modules:
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx_version: "6.0"}
  patches:
    "1.8.0": {date: 2018-04-28, pythons: ["2.7", "3.4", "3.5", "3.6"]}

"1.9":
  cuda: "9.0"
  cudnn: "7.1"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  links: [cublas, cuda, cudart, cudnn, cufft, curand, cusolver]
  opens: [cupti]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.6"
  modules:
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx_version: "6.0"}
  patches:
    "1.9.0": {date: 2018-07-10, pythons: ["2.7", "3.4", "3.5", "3.6"]}

"1.10":
  cuda: "9.0"
  cudnn: "7.1"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  links: [cublas, cuda, cudart, cudnn, cufft, curand, cusolver, nccl]
  opens: [cupti]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.6"
  modules:
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx_version: "6.0"}
  patches:
    "1.10.1": {date: 2018-08-24, pythons: ["2.7", "3.4", "3.5", "3.6"]}
    "1.10.0": {date: 2018-08-08, pythons: ["2.7", "3.4", "3.5", "3.6"]}

"1.11":
  cuda: "9.0"
  cudnn: "7.2"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  links: [cublas, cuda, cudart, cudnn, cufft, curand, cusolver, nccl]
  opens: [cupti]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.6"
  modules:
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx_version: "6.0"}
  patches:
    "1.11.0": {date: 2018-09-27, pythons: ["2.7", "3.4", "3.5", "3.6"]}

"1.12":
  cuda: "9.0"
  cudnn: "7.2"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  links: [cublas, cuda, cudart, cudnn, cufft, curand, cusolver, nccl]
  opens: [cupti]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.6"
  modules:
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx_version: "6.0"}
  patches:
    "1.12.0": {date: 2018-11-06, pythons: ["2.7", "3.4", "3.5", "3.6"]}
    "1.12.3": {date: 2019-06-21, pythons: ["2.7", "3.4", "3.5", "3.6"], machine_code: ["3.7"], ptx: ["3.7"], modules: [{machine_code: [sm_37], ptx: [sm_37], ptx_version: "6.0"}]}
    "1.12.2": {date: 2019-04-18, pythons: ["2.7", "3.4", "3.5", "3.6"], machine_code: ["3.7"], ptx: ["3.7"], modules: [{machine_code: [sm_37], ptx: [sm_37], ptx_version: "6.0"}]}

"1.13":
  cuda: "10.0"
  cudnn: "7.4"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  links: [cublas, cuda, cudart, cudnn, cusolver]
  opens: [cufft, cupti, curand]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.7"
  modules:
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70]}
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx_version: "6.3"}
  patches:
    "1.13.2": {date: 2019-07-16, pythons: ["2.7", "3.4", "3.5", "3.6", "3.7"]}
    "1.13.1": {date: 2019-02-26, pythons: ["2.7", "3.4", "3.5", "3.6", "3.7"]}

"1.14":
  cuda: "10.0"
  cudnn: "7.4"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  opens: [cublas, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.7"
  modules:
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70]}
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx_version: "6.3"}
  patches:
    "1.14.0": {date: 2019-06-19, pythons: ["2.7", "3.4", "3.5", "3.6", "3.7"]}

"1.15":
  cuda: "10.0"
  cudnn: "7.4"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  opens: [cublas, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.7"
  modules:
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70]}
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx_version: "6.3"}
  patches:
    "1.15.5": {date: 2021-01-06, pythons: ["3.6", "3.7"]}
    "1.15.4": {date: 2020-09-24, pythons: ["3.5", "3.6", "3.7"]}
    "1.15.3": {date: 2020-05-18, pythons: ["3.5", "3.6", "3.7"]}
    "1.15.2": {date: 2020-01-26, pythons: ["3.5", "3.6", "3.7"]}
    "1.15.0": {date: 2019-10-16, pythons: ["2.7", "3.5", "3.6", "3.7"], cpu: tensorflow-cpu}

"2.0":
  cuda: "10.0"
  cudnn: "7.4"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  opens: [cublas, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.7"
  modules:
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70]}
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx_version: "6.3"}
  patches:
    "2.0.4": {date: 2021-01-06, pythons: ["3.6", "3.7"]}
    "2.0.3": {date: 2020-09-24, pythons: ["3.5", "3.6", "3.7"]}
    "2.0.2": {date: 2020-05-18, pythons: ["3.5", "3.6", "3.7"]}
    "2.0.1": {date: 2020-01-26, pythons: ["3.5", "3.6", "3.7"]}
    "2.0.0": {date: 2019-09-30, pythons: ["2.7", "3.5", "3.6", "3.7"]}

"2.1":
  cuda: "10.1"
  cudnn: "7.6"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  opens: [cublas, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.7"
  modules:
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70]}
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx_version: "6.4"}
  patches:
    "2.1.4": {date: 2021-06-15, pythons: ["3.6", "3.7"]}
    "2.1.3": {date: 2021-01-06, pythons: ["3.6", "3.7"]}
    "2.1.2": {date: 2020-09-24, pythons: ["3.5", "3.6", "3.7"]}
    "2.1.1": {date: 2020-05-18, pythons: ["3.5", "3.6", "3.7"]}
    "2.1.0": {date: 2020-01-08, pythons: ["2.7", "3.5", "3.6", "3.7"]}

"2.2":
  cuda: "10.1"
  cudnn: "7.6"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  opens: [cublas, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.7"
  modules:
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70]}
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx_version: "6.4"}
  patches:
    "2.2.3": {date: 2021-06-15, pythons: ["3.6", "3.7", "3.8"]}
    "2.2.2": {date: 2021-01-06, pythons: ["3.6", "3.7", "3.8"]}
    "2.2.1": {date: 2020-09-24, pythons: ["3.5", "3.6", "3.7", "3.8"]}
    "2.2.0": {date: 2020-05-07, pythons: ["3.5", "3.6", "3.7", "3.8"]}

"2.3":
  cuda: "10.1"
  cudnn: "7.6"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["7.0"]
  opens: [cublas, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.7"
  modules:
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70]}
    - {machine_code: [sm_35, sm_37, sm_52, sm_60, sm_61, sm_70], ptx: [sm_70], ptx_version: "6.4"}
  patches:
    "2.3.4": {date: 2021-08-10, pythons: ["3.6", "3.7", "3.8"]}
    "2.3.3": {date: 2021-06-15, pythons: ["3.6", "3.7", "3.8"]}
    "2.3.2": {date: 2021-01-06, pythons: ["3.6", "3.7", "3.8"]}
    "2.3.1": {date: 2020-09-24, pythons: ["3.5", "3.6", "3.7", "3.8"]}
    "2.3.0": {date: 2020-07-27, pythons: ["3.5", "3.6", "3.7", "3.8"]}

"2.4":
  cuda: "11.0"
  cudnn: "8.0"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.8"
  modules:
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80]}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80], ptx: [sm_80], ptx_version: "7.0"}
  patches:
    "2.4.4": {date: 2021-11-01, pythons: ["3.6", "3.7", "3.8"]}
    "2.4.3": {date: 2021-08-10, pythons: ["3.6", "3.7", "3.8"]}
    "2.4.2": {date: 2021-06-15, pythons: ["3.6", "3.7", "3.8"]}
    "2.4.1": {date: 2021-01-21, pythons: ["3.6", "3.7", "3.8"]}
    "2.4.0": {date: 2020-12-14, pythons: ["3.6", "3.7", "3.8"]}

"2.5":
  cuda: "11.2"
  cudnn: "8.1"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.8"
  modules:
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80]}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80], ptx: [sm_75], ptx_version: "6.3"}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80], ptx: [sm_80], ptx_version: "7.2"}
  patches:
    "2.5.3": {date: 2022-02-02, pythons: ["3.7", "3.8", "3.9"]}
    "2.5.2": {date: 2021-11-01, pythons: ["3.6", "3.7", "3.8", "3.9"]}
    "2.5.1": {date: 2021-08-10, pythons: ["3.6", "3.7", "3.8", "3.9"]}
    "2.5.0": {date: 2021-05-13, pythons: ["3.6", "3.7", "3.8", "3.9"]}

"2.6":
  cuda: "11.2"
  cudnn: "8.1"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.8"
  modules:
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80]}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80], ptx: [sm_75], ptx_version: "6.3"}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80], ptx: [sm_80], ptx_version: "7.2"}
  patches:
    "2.6.5": {date: 2022-05-23, pythons: ["3.7", "3.8", "3.9"]}
    "2.6.4": {date: 2022-05-16, pythons: ["3.7", "3.8", "3.9"]}
    "2.6.3": {date: 2022-02-02, pythons: ["3.7", "3.8", "3.9"]}
    "2.6.2": {date: 2021-11-04, pythons: ["3.6", "3.7", "3.8", "3.9"]}
    "2.6.1": {date: 2021-11-01, pythons: ["3.6", "3.7", "3.8", "3.9"]}
    "2.6.0": {date: 2021-08-11, pythons: ["3.6", "3.7", "3.8", "3.9"]}

"2.7":
  cuda: "11.2"
  cudnn: "8.1"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.8"
  modules:
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80]}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80], ptx: [sm_75], ptx_version: "6.3"}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80], ptx: [sm_80], ptx_version: "7.2"}
  patches:
    "2.7.4": {date: 2022-09-02, pythons: ["3.7", "3.8", "3.9"]}
    "2.7.3": {date: 2022-05-23, pythons: ["3.7", "3.8", "3.9"]}
    "2.7.2": {date: 2022-05-16, pythons: ["3.7", "3.8", "3.9"]}
    "2.7.1": {date: 2022-02-02, pythons: ["3.7", "3.8", "3.9"]}
    "2.7.0": {date: 2021-11-04, pythons: ["3.7", "3.8", "3.9"]}

"2.8":
  cuda: "11.2"
  cudnn: "8.1"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.10"
  modules:
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75], ptx: [sm_75], ptx_version: "6.3"}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80]}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80], ptx: [sm_80], ptx_version: "7.2"}
  patches:
    "2.8.4": {date: 2022-11-16, pythons: ["3.7", "3.8", "3.9", "3.10"]}
    "2.8.3": {date: 2022-09-02, pythons: ["3.7", "3.8", "3.9", "3.10"]}
    "2.8.2": {date: 2022-05-23, pythons: ["3.7", "3.8", "3.9", "3.10"]}
    "2.8.1": {date: 2022-05-16, pythons: ["3.7", "3.8", "3.9", "3.10"]}
    "2.8.0": {date: 2022-02-02, pythons: ["3.7", "3.8", "3.9", "3.10"]}

"2.9":
  cuda: "11.2"
  cudnn: "8.1"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.10"
  modules:
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75], ptx: [sm_80], ptx_version: "7.0"}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80]}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80], ptx: [sm_80], ptx_version: "7.2"}
  patches:
    "2.9.3": {date: 2022-11-16, pythons: ["3.7", "3.8", "3.9", "3.10"]}
    "2.9.2": {date: 2022-09-03, pythons: ["3.7", "3.8", "3.9", "3.10"]}
    "2.9.1": {date: 2022-05-23, pythons: ["3.7", "3.8", "3.9", "3.10"]}
    "2.9.0": {date: 2022-05-16, pythons: ["3.7", "3.8", "3.9", "3.10"]}

"2.10":
  cuda: "11.2"
  cudnn: "8.1"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.10"
  modules:
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75], ptx: [sm_80], ptx_version: "7.0"}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80]}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80], ptx: [sm_80], ptx_version: "7.2"}
  patches:
    "2.10.1": {date: 2022-11-16, pythons: ["3.7", "3.8", "3.9", "3.10"]}
    "2.10.0": {date: 2022-09-06, pythons: ["3.7", "3.8", "3.9", "3.10"]}

"2.11":
  cuda: "11.2"
  cudnn: "8.1"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.10"
  modules:
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75], ptx: [sm_80], ptx_version: "7.0"}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80]}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80], ptx: [sm_80], ptx_version: "7.2"}
  patches:
    "2.11.1": {date: 2023-03-20, pythons: ["3.8", "3.9", "3.10"]}
    "2.11.0": {date: 2022-11-18, pythons: ["3.7", "3.8", "3.9", "3.10"]}

"2.12":
  cuda: "11.8"
  cudnn: "8.6"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.10"
  modules:
    - {ptx: [sm_80], ptx_version: "7.8"}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75], ptx: [sm_80], ptx_version: "7.0"}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80]}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80], ptx: [sm_80], ptx_version: "7.8"}
  patches:
    "2.12.1": {date: 2023-07-05, pythons: ["3.8", "3.9", "3.10", "3.11"]}
    "2.12.0": {date: 2023-03-22, pythons: ["3.8", "3.9", "3.10", "3.11"]}

"2.13":
  cuda: "11.8"
  cudnn: "8.6"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, curand, cusolver, cusparse]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.10"
  modules:
    - {ptx: [sm_80], ptx_version: "7.8"}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75], ptx: [sm_80], ptx_version: "7.1"}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80]}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80], ptx: [sm_80], ptx_version: "7.8"}
  patches:
    "2.13.1": {date: 2023-09-26, pythons: ["3.8", "3.9", "3.10", "3.11"]}
    "2.13.0": {date: 2023-07-05, pythons: ["3.8", "3.9", "3.10", "3.11"]}

"2.14":
  cuda: "11.8"
  cudnn: "8.7"
  nccl: 2.16.5
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, cusolver, cusparse]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.10"
  modules:
    - {ptx: [sm_80], ptx_version: "7.8"}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75], ptx: [sm_80], ptx_version: "7.1"}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80]}
    - {machine_code: [sm_35, sm_50, sm_60, sm_70, sm_75, sm_80], ptx: [sm_80], ptx_version: "7.8"}
  patches:
    "2.14.1": {date: 2023-11-14, pythons: ["3.9", "3.10", "3.11"]}
    "2.14.0": {date: 2023-09-26, pythons: ["3.9", "3.10", "3.11"]}

"2.15":
  cuda: "12.2"
  cudnn: "8.9"
  nccl: 2.16.5
  machine_code: ["5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, cusolver, cusparse, nccl]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.10"
  modules:
    - {ptx: [sm_80], ptx_version: "8.1"}
    - {machine_code: [sm_50, sm_60, sm_70, sm_75], ptx: [sm_80], ptx_version: "7.1"}
    - {machine_code: [sm_50, sm_60, sm_70, sm_75, sm_80]}
    - {machine_code: [sm_50, sm_60, sm_70, sm_75, sm_80], ptx: [sm_80], ptx_version: "8.1"}
  patches:
    "2.15.1": {date: 2024-03-08, pythons: ["3.9", "3.10", "3.11"]}
    "2.15.0": {date: 2023-11-14, pythons: ["3.9", "3.10", "3.11"]}

"2.16":
  cuda: "12.3"
  cudnn: "8.9"
  nccl: 2.19.3
  machine_code: ["5.0", "6.0", "7.0", "8.0", "9.0"]
  ptx: ["9.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, cusolver, cusparse, nccl]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.12"
  modules:
    - {ptx: [sm_90], ptx_version: "8.1"}
    - {machine_code: [sm_50, sm_60, sm_70, sm_80], ptx: [sm_90a], ptx_version: "8.0"}
    - {machine_code: [sm_50, sm_60, sm_70, sm_80, sm_90]}
    - {machine_code: [sm_50, sm_60, sm_70, sm_80, sm_90], ptx: [sm_90], ptx_version: "8.1"}
  patches:
    "2.16.2": {date: 2024-06-28, pythons: ["3.9", "3.10", "3.11", "3.12"]}
    "2.16.1": {date: 2024-03-09, pythons: ["3.9", "3.10", "3.11", "3.12"]}

"2.17":
  cuda: "12.3"
  cudnn: "8.9"
  nccl: 2.19.3
  machine_code: ["6.0", "7.0", "8.0", "8.9", "9.0"]
  ptx: ["9.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, cusolver, cusparse, nccl]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.12"
  modules:
    - {ptx: [sm_90], ptx_version: "8.1"}
    - {machine_code: [sm_60, sm_70, sm_80, sm_89], ptx: [sm_90a], ptx_version: "8.3"}
    - {machine_code: [sm_60, sm_70, sm_80, sm_89, sm_90]}
    - {machine_code: [sm_60, sm_70, sm_80, sm_89, sm_90], ptx: [sm_90], ptx_version: "8.1"}
  patches:
    "2.17.1": {date: 2024-10-24, pythons: ["3.9", "3.10", "3.11", "3.12"]}
    "2.17.0": {date: 2024-07-11, pythons: ["3.9", "3.10", "3.11", "3.12"]}

"2.18":
  cuda: "12.5"
  cudnn: "9.3"
  nccl: 2.21.5
  machine_code: ["6.0", "7.0", "8.0", "8.9", "9.0"]
  ptx: ["9.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, cusolver, cusparse, nccl]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.12"
  modules:
    - {ptx: [sm_90], ptx_version: "8.3"}
    - {machine_code: [sm_60, sm_70, sm_80, sm_89], ptx: [sm_90a], ptx_version: "8.3"}
    - {machine_code: [sm_60, sm_70, sm_80, sm_89, sm_90]}
    - {machine_code: [sm_60, sm_70, sm_80, sm_89, sm_90], ptx: [sm_90], ptx_version: "8.3"}
  patches:
    "2.18.1": {date: 2025-03-12, pythons: ["3.9", "3.10", "3.11", "3.12"]}
    "2.18.0": {date: 2024-10-25, pythons: ["3.9", "3.10", "3.11", "3.12"]}

"2.19":
  cuda: "12.5"
  cudnn: "9.3"
  nccl: 2.23.4
  machine_code: ["6.0", "7.0", "8.0", "8.9", "9.0"]
  ptx: ["9.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, cusolver, cusparse, nccl]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.12"
  modules:
    - {ptx: [sm_90], ptx_version: "8.3"}
    - {machine_code: [sm_60, sm_70, sm_80, sm_89], ptx: [sm_90a], ptx_version: "8.5"}
    - {machine_code: [sm_60, sm_70, sm_80, sm_89, sm_90]}
    - {machine_code: [sm_60, sm_70, sm_80, sm_89, sm_90], ptx: [sm_90], ptx_version: "8.3"}
  patches:
    "2.19.1": {date: 2025-08-13, pythons: ["3.9", "3.10", "3.11", "3.12"]}
    "2.19.0": {date: 2025-03-12, pythons: ["3.9", "3.10", "3.11", "3.12"]}

"2.20":
  cuda: "12.5"
  cudnn: "9.3"
  nccl: 2.25.1
  machine_code: ["6.0", "7.0", "8.0", "8.9", "9.0"]
  ptx: ["9.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, cusolver, cusparse, nccl]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.12"
  modules:
    - {ptx: [sm_90], ptx_version: "8.3"}
    - {machine_code: [sm_60, sm_70, sm_80, sm_89], ptx: [sm_90a], ptx_version: "8.5"}
    - {machine_code: [sm_60, sm_70, sm_80, sm_89, sm_90]}
    - {machine_code: [sm_60, sm_70, sm_80, sm_89, sm_90], ptx: [sm_90], ptx_version: "8.3"}
  patches:
    "2.20.0": {date: 2025-08-13, pythons: ["3.9", "3.10", "3.11", "3.12", "3.13"]}

"2.21":
  cuda: "12.5"
  cudnn: "9.3"
  nccl: 2.27.7
  machine_code: ["6.0", "7.0", "8.0", "8.9", "9.0"]
  ptx: ["9.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, cusolver, cusparse, nccl]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.12"
  modules:
    - {machine_code: [sm_60, sm_70, sm_80, sm_89], ptx: [sm_90], ptx_version: "8.5"}
    - {machine_code: [sm_60, sm_70, sm_80, sm_89, sm_90], ptx: [sm_90], ptx_version: "8.3"}
  patches:
    "2.21.0": {date: 2026-03-06, pythons: ["3.10", "3.11", "3.12", "3.13"]}

"2.22":
  cuda: "12.5"
  cudnn: "9.10"
  nccl: 2.30.7
  machine_code: ["6.0", "7.0", "8.0", "8.9", "9.0"]
  ptx: ["9.0"]
  opens: [cublas, cublasLt, cudart, cudnn, cufft, cupti, cusolver, cusparse, nccl, nvrtc]
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.12"
  modules:
    - {machine_code: [sm_60, sm_70, sm_80, sm_89], ptx: [sm_90], ptx_version: "8.5"}
    - {machine_code: [sm_60, sm_70, sm_80, sm_89, sm_90], ptx: [sm_90], ptx_version: "8.3"}
  patches:
    "2.22.1": {date: 2026-12-22, pythons: ["3.10", "3.11", "3.12", "3.13", "3.14"]}
    "2.22.0": {date: 2026-11-30, pythons: ["3.10", "3.11", "3.12", "3.13", "3.14"]}
