"""Timings of the real command. docs/performance.md has the figures."""
