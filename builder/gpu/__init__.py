"""The GPUs that containers get on this host."""
