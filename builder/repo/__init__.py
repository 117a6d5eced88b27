"""From the evidence in a repo to an image spec, and running the repo in that image."""
