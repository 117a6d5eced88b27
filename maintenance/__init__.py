"""Scripts for the maintainers, run from a checkout. They are not in the wheel."""
