"""Runs the self-test of an image in containers, and holds the results."""
