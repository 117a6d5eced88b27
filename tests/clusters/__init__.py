"""This file makes a package, so that the user's large home is removed when these tests end."""
