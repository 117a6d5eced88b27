"""Runs the self-test and the benchmark of an image in containers, and holds the results."""
