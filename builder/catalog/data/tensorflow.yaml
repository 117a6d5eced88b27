# TensorFlow's Linux x86-64 wheels, one entry a release series.
#
#   cuda, cudnn    what the GPU wheel was built with. The cuDNN minor is from the table of tested builds at
#                  https://www.tensorflow.org/install/source#gpu; the rest is read from the wheels
#   machine_code   compute capabilities with machine code, from the fat binary headers
#   ptx            compute capabilities with PTX, likewise
#   libraries      the CUDA libraries that it links or opens, by their names in cuda.yaml
#   links_driver   libcuda.so.1 is in DT_NEEDED, so the import fails where there is no driver
#   gpu, cpu       the package that holds each kind of wheel
#   python         the default Python
#   patches        best first, with the upload date and the Pythons that have both a wheel and a conda-forge build.
#                  A patch may restate any key of its series

"1.13":
  cuda: "10.0"
  cudnn: "7.4"
  machine_code: &kepler-to-volta ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: *kepler-to-volta
  libraries: &usual [cudart, cublas, cufft, curand, cusolver, cusparse, cudnn, cupti]
  links_driver: true
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.7"
  patches:
    "1.13.2": {date: 2019-07-16, pythons: ["2.7", "3.5", "3.6", "3.7"]}
    "1.13.1": {date: 2019-02-26, pythons: ["2.7", "3.5", "3.6", "3.7"]}

"1.14":
  cuda: "10.0"
  cudnn: "7.4"
  machine_code: *kepler-to-volta
  ptx: *kepler-to-volta
  libraries: *usual
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.7"
  patches:
    "1.14.0": {date: 2019-06-19, pythons: ["2.7", "3.5", "3.6", "3.7"]}

"1.15":
  cuda: "10.0"
  cudnn: "7.4"
  machine_code: *kepler-to-volta
  ptx: *kepler-to-volta
  libraries: *usual
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.7"
  patches:
    "1.15.5": {date: 2021-01-06, pythons: ["3.6", "3.7"]}
    "1.15.4": {date: 2020-09-24, pythons: ["3.5", "3.6", "3.7"]}
    "1.15.3": {date: 2020-05-18, pythons: ["3.5", "3.6", "3.7"]}
    "1.15.2": {date: 2020-01-26, pythons: ["3.5", "3.6", "3.7"]}
    "1.15.0": {date: 2019-10-16, pythons: ["2.7", "3.5", "3.6", "3.7"], cpu: tensorflow-cpu}

"2.0":
  cuda: "10.0"
  cudnn: "7.4"
  machine_code: *kepler-to-volta
  ptx: *kepler-to-volta
  libraries: *usual
  gpu: tensorflow-gpu
  cpu: tensorflow
  python: "3.7"
  patches:
    "2.0.4": {date: 2021-01-06, pythons: ["3.6", "3.7"]}
    "2.0.3": {date: 2020-09-24, pythons: ["3.5", "3.6", "3.7"]}
    "2.0.2": {date: 2020-05-18, pythons: ["3.5", "3.6", "3.7"]}
    "2.0.1": {date: 2020-01-26, pythons: ["3.5", "3.6", "3.7"]}
    "2.0.0": {date: 2019-09-30, pythons: ["2.7", "3.5", "3.6", "3.7"]}

"2.1":
  cuda: "10.1"
  cudnn: "7.6"
  machine_code: *kepler-to-volta
  ptx: *kepler-to-volta
  libraries: *usual
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.7"
  patches:
    "2.1.4": {date: 2021-06-15, pythons: ["3.6", "3.7"]}
    "2.1.3": {date: 2021-01-06, pythons: ["3.6", "3.7"]}
    "2.1.2": {date: 2020-09-24, pythons: ["3.5", "3.6", "3.7"]}
    "2.1.1": {date: 2020-05-18, pythons: ["3.5", "3.6", "3.7"]}
    "2.1.0": {date: 2020-01-08, pythons: ["2.7", "3.5", "3.6", "3.7"]}

"2.2":
  cuda: "10.1"
  cudnn: "7.6"
  machine_code: *kepler-to-volta
  ptx: *kepler-to-volta
  libraries: *usual
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.7"
  patches:
    "2.2.3": {date: 2021-06-15, pythons: ["3.6", "3.7", "3.8"]}
    "2.2.2": {date: 2021-01-06, pythons: ["3.6", "3.7", "3.8"]}
    "2.2.1": {date: 2020-09-24, pythons: ["3.5", "3.6", "3.7", "3.8"]}
    "2.2.0": {date: 2020-05-07, pythons: ["3.5", "3.6", "3.7", "3.8"]}

"2.3":
  cuda: "10.1"
  cudnn: "7.6"
  machine_code: *kepler-to-volta
  ptx: ["7.0"]
  libraries: *usual
  gpu: tensorflow
  cpu: tensorflow-cpu
  python: "3.7"
  patches:
    "2.3.4": {date: 2021-08-10, pythons: ["3.6", "3.7", "3.8"]}
    "2.3.3": {date: 2021-06-15, pythons: ["3.6", "3.7", "3.8"]}
    "2.3.2": {date: 2021-01-06, pythons: ["3.6", "3.7", "3.8"]}
    "2.3.1": {date: 2020-09-24, pythons: ["3.5", "3.6", "3.7", "3.8"]}
    "2.3.0": {date: 2020-07-27, pythons: ["3.5", "3.6", "3.7", "3.8"]}
