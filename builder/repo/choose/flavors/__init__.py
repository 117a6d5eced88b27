"""Decides what a repo needs in the TF1-compatible image or in NVIDIA's build, where the user asks for one."""
