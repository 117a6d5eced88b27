"""Decides where a repo runs: on which GPUs, with which CUDA, and on whose kernels."""
