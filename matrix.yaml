# yaml-language-server: $schema=docs/matrix.schema.json
# The built-in matrix: one GPU image and one CPU image for each release series.
repository: lab/tf

images:
  - tensorflow: ["1.13", "1.14"]
    cuda: "10.0"

  - tensorflow: "1.15"
    cuda: "10.0"
    cudnn: "7.6"
    python: ["3.7", "3.6", "2.7"]

  - tensorflow: "2.0"
    cuda: "10.0"

  - tensorflow: ["2.1", "2.2", "2.3"]
    cuda: "10.1"

  - tensorflow: ["1.13", "1.14", "1.15", "2.0", "2.1", "2.2", "2.3"]
    cuda: none
