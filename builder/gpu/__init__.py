"""The GPUs of the host and of its containers, and what went wrong on them."""
