"""Reads arguments, calls, prints. Commands import what they need when they run, so that `--help` stays quick."""
