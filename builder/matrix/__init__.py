"""From matrix.yaml to image specs, their tags and selectors."""
