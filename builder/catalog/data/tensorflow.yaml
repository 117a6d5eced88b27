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
#
# A series with no `python` is known to `advise`, but cannot be built; its patches are those whose wheels were read.
# Left out of machine_code: the few 3.0 and 5.0 modules in 1.7, which are not TensorFlow's kernels. Counted: the top
# capability from 2.8 on, though many generated kernels ship only as PTX for it. 0.12's cuDNN is assumed from 1.0's.

"0.12":
  cuda: "8.0"
  cudnn: "5"
  machine_code: ["3.0", "3.5", "5.2"]
  ptx: ["3.0", "3.5", "5.2"]
  patches:
    "0.12.1": {date: 2017-02-08}

"1.0":
  cuda: "8.0"
  cudnn: "5"
  machine_code: ["3.0", "3.5", "5.2"]
  ptx: ["3.0", "3.5", "5.2"]
  patches:
    "1.0.1": {date: 2017-03-08}

"1.1":
  cuda: "8.0"
  cudnn: "5"
  machine_code: ["3.0", "3.5", "5.2"]
  ptx: ["3.0", "3.5", "5.2"]
  patches:
    "1.1.0": {date: 2017-04-21}

"1.2":
  cuda: "8.0"
  cudnn: "5"
  machine_code: ["3.0", "3.5", "5.2"]
  ptx: ["3.0", "3.5", "5.2"]
  patches:
    "1.2.1": {date: 2017-06-30}

"1.3":
  cuda: "8.0"
  cudnn: "6"
  machine_code: ["3.0", "3.5", "3.7", "5.2", "6.0", "6.1"]
  ptx: ["3.0", "3.5", "3.7", "5.2", "6.0", "6.1"]
  patches:
    "1.3.0": {date: 2017-08-16}

"1.4":
  cuda: "8.0"
  cudnn: "6"
  machine_code: ["3.0", "3.5", "3.7", "5.2", "6.0", "6.1"]
  ptx: ["3.0", "3.5", "3.7", "5.2", "6.0", "6.1"]
  patches:
    "1.4.1": {date: 2017-12-08}

"1.5":
  cuda: "9.0"
  cudnn: "7"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  patches:
    "1.5.1": {date: 2018-03-20}
    "1.5.0": {date: 2018-01-27}

"1.6":
  cuda: "9.0"
  cudnn: "7"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  patches:
    "1.6.0": {date: 2018-03-01}

"1.7":
  cuda: "9.0"
  cudnn: "7"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  patches:
    "1.7.1": {date: 2018-05-08}

"1.8":
  cuda: "9.0"
  cudnn: "7"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  patches:
    "1.8.0": {date: 2018-04-28}

"1.9":
  cuda: "9.0"
  cudnn: "7"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  patches:
    "1.9.0": {date: 2018-07-12}

"1.10":
  cuda: "9.0"
  cudnn: "7"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  patches:
    "1.10.1": {date: 2018-08-24}
    "1.10.0": {date: 2018-08-08}

"1.11":
  cuda: "9.0"
  cudnn: "7"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  patches:
    "1.11.0": {date: 2018-09-27}

"1.12":
  cuda: "9.0"
  cudnn: "7"
  machine_code: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  ptx: ["3.5", "3.7", "5.2", "6.0", "6.1", "7.0"]
  patches:
    "1.12.0": {date: 2018-11-06}
    "1.12.2": {date: 2019-04-18, machine_code: ["3.7"], ptx: ["3.7"]}
    "1.12.3": {date: 2019-06-21, machine_code: ["3.7"], ptx: ["3.7"]}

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

"2.4":
  cuda: "11.0"
  cudnn: "8"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  patches:
    "2.4.4": {date: 2021-11-01}

"2.5":
  cuda: "11.2"
  cudnn: "8"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  patches:
    "2.5.3": {date: 2022-02-02}

"2.6":
  cuda: "11.2"
  cudnn: "8"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  patches:
    "2.6.5": {date: 2022-05-23}

"2.7":
  cuda: "11.2"
  cudnn: "8"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  patches:
    "2.7.4": {date: 2022-09-02}

"2.8":
  cuda: "11.2"
  cudnn: "8"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  patches:
    "2.8.4": {date: 2022-11-16}

"2.9":
  cuda: "11.2"
  cudnn: "8"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  patches:
    "2.9.3": {date: 2022-11-16}

"2.10":
  cuda: "11.2"
  cudnn: "8"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  patches:
    "2.10.1": {date: 2022-11-16}

"2.11":
  cuda: "11.2"
  cudnn: "8"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  patches:
    "2.11.1": {date: 2023-03-20}

"2.12":
  cuda: "11.8"
  cudnn: "8"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  patches:
    "2.12.1": {date: 2023-07-05}

"2.13":
  cuda: "11.8"
  cudnn: "8"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  patches:
    "2.13.1": {date: 2023-09-26}

"2.14":
  cuda: "11.8"
  cudnn: "8"
  machine_code: ["3.5", "5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  patches:
    "2.14.1": {date: 2023-11-14}

"2.15":
  cuda: "12.2"
  cudnn: "8"
  machine_code: ["5.0", "6.0", "7.0", "7.5", "8.0"]
  ptx: ["8.0"]
  patches:
    "2.15.1": {date: 2024-03-08}

"2.16":
  cuda: "12.3"
  cudnn: "8"
  machine_code: ["5.0", "6.0", "7.0", "8.0", "9.0"]
  ptx: ["9.0"]
  patches:
    "2.16.2": {date: 2024-06-28}

"2.17":
  cuda: "12.3"
  cudnn: "8"
  machine_code: ["6.0", "7.0", "8.0", "8.9", "9.0"]
  ptx: ["9.0"]
  patches:
    "2.17.1": {date: 2024-10-24}

"2.18":
  cuda: "12.5"
  cudnn: "9"
  machine_code: ["6.0", "7.0", "8.0", "8.9", "9.0"]
  ptx: ["9.0"]
  patches:
    "2.18.1": {date: 2025-03-12}

"2.19":
  cuda: "12.5"
  cudnn: "9"
  machine_code: ["6.0", "7.0", "8.0", "8.9", "9.0"]
  ptx: ["9.0"]
  patches:
    "2.19.1": {date: 2025-08-13}

"2.20":
  cuda: "12.5"
  cudnn: "9"
  machine_code: ["6.0", "7.0", "8.0", "8.9", "9.0"]
  ptx: ["9.0"]
  patches:
    "2.20.0": {date: 2025-08-13}

"2.21":
  cuda: "12.5"
  cudnn: "9"
  machine_code: ["6.0", "7.0", "8.0", "8.9", "9.0"]
  ptx: ["9.0"]
  patches:
    "2.21.0": {date: 2026-03-06}

"2.22":
  cuda: "12.5"
  cudnn: "9"
  machine_code: ["6.0", "7.0", "8.0", "8.9", "9.0"]
  ptx: ["9.0"]
  patches:
    "2.22.0": {date: 2026-11-30}
