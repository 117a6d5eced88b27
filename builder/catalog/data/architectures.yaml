# NVIDIA's GPU architectures, oldest first.
#
#   capabilities   from https://developer.nvidia.com/cuda-gpus and https://developer.nvidia.com/cuda-legacy-gpus
#   last_driver    the last driver branch that runs it, from NVIDIA's driver release notes

Fermi: {capabilities: ["2.0", "2.1"], last_driver: "390"}
Kepler: {capabilities: ["3.0", "3.2", "3.5", "3.7"], last_driver: "470"}
Maxwell: {capabilities: ["5.0", "5.2", "5.3"], last_driver: "580"}
Pascal: {capabilities: ["6.0", "6.1", "6.2"], last_driver: "580"}
Volta: {capabilities: ["7.0", "7.2"], last_driver: "580"}
Turing: {capabilities: ["7.5"]}
Ampere: {capabilities: ["8.0", "8.6", "8.7"]}
Ada: {capabilities: ["8.9"]}
Hopper: {capabilities: ["9.0"]}
Blackwell: {capabilities: ["10.0", "10.3", "11.0", "12.0", "12.1"]}
