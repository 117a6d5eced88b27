"""What exists and what fits together: data files and pure rules."""
