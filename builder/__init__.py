"""tfmatrix: Docker images for a matrix of TensorFlow, CUDA, cuDNN and Python versions."""
