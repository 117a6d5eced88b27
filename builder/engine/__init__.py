"""Builds, stores and runs images. Other packages use an engine only through interface.py and model.py."""
