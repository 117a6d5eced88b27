# The GPU code in each cuDNN of cuda.yaml, by CUDA and then by cuDNN. `python -m maintenance.cudnn_code` writes it from
# the packages. Those for CUDA 8.0 and 9.0 are out of the project's reach, so no verdict looks at their cuDNN.
#
#   lowest, highest  the compute capabilities that its machine code starts with in every library, and ends with
#   ptx              every module that is built for all of those GPUs also holds PTX, which a later GPU can compile.
#                    The other modules are tuned for one or two generations, and cuDNN chooses among them
#   file             the package that was read

"9.2":
  "7.6": {lowest: "3.0", highest: "7.0", ptx: true, file: cudnn-7.6.5.32-h5754881_1.tar.bz2}
"10.0":
  "7.6": {lowest: "3.0", highest: "7.5", ptx: true, file: cudnn-7.6.5.32-ha8d7eb6_1.tar.bz2}
"10.1":
  "7.6": {lowest: "3.0", highest: "7.5", ptx: true, file: cudnn-7.6.5.32-hc0a50b0_1.tar.bz2}
"10.2":
  "7.6": {lowest: "3.0", highest: "7.5", ptx: true, file: cudnn-7.6.5.32-h01f27c4_1.tar.bz2}
  "8.1": {lowest: "3.0", highest: "7.5", ptx: true, file: cudnn-8.1.0.77-h469e712_0.tar.bz2}
"11.0":
  "8.0": {lowest: "3.5", highest: "8.0", ptx: true, file: cudnn-8.0.5.39-ha5ca753_1.tar.bz2}
"11.2":
  "8.1": {lowest: "3.5", highest: "8.6", ptx: true, file: cudnn-8.1.0.77-h90431f1_0.tar.bz2}
"11.8":
  "8.9": {lowest: "5.0", highest: "9.0", ptx: false, file: cudnn-8.9.7.29-hbc23b4c_3.conda}
"12.2":
  "8.9": {lowest: "5.0", highest: "9.0", ptx: false, file: nvidia_cudnn_cu12-8.9.4.25-py3-none-manylinux1_x86_64.whl}
"12.3":
  "8.9": {lowest: "5.0", highest: "9.0", ptx: false, file: nvidia_cudnn_cu12-8.9.7.29-py3-none-manylinux1_x86_64.whl}
"12.5":
  "9.3": {lowest: "5.0", highest: "9.0", ptx: false, file: nvidia_cudnn_cu12-9.3.0.75-py3-none-manylinux2014_x86_64.whl}
  "9.10": {lowest: "5.0", highest: "12.1", ptx: false, file: nvidia_cudnn_cu12-9.10.2.21-py3-none-manylinux_2_27_x86_64.whl}
  "9.24": {lowest: "7.5", highest: "12.1", ptx: false, file: nvidia_cudnn_cu12-9.24.0.43-py3-none-manylinux_2_27_x86_64.whl}
"12.9":
  "9.10": {lowest: "5.0", highest: "12.1", ptx: false, file: nvidia_cudnn_cu12-9.10.2.21-py3-none-manylinux_2_27_x86_64.whl}
  "9.24": {lowest: "7.5", highest: "12.1", ptx: false, file: nvidia_cudnn_cu12-9.24.0.43-py3-none-manylinux_2_27_x86_64.whl}
