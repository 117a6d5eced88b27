# The images to build. `tfmatrix list` shows them and `tfmatrix build --all` builds them.
repository: lab/tf

images:
  # lab/tf:1.15-cu10.0. CUDA, cuDNN and Python default to what fits.
  - tensorflow: "1.15"

  # lab/tf:1.15-cpu
  - tensorflow: "1.15"
    cuda: none

  # Any list multiplies. These four are 2.2-cu10.1, 2.2-cu10.1-py3.6, 2.3-cu10.1 and 2.3-cu10.1-py3.6.
  # - tensorflow: ["2.2", "2.3"]
  #   python: ["3.8", "3.6"]

  # lab/tf:1.15-cu10.0-lab, with packages of your own.
  # - tensorflow: "1.15"
  #   variant: lab
  #   pip: [pandas, keras==2.2.4]
  #   apt: [git]
  #   env: {TF_CPP_MIN_LOG_LEVEL: "1"}
