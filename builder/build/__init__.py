"""From locked images to Dockerfiles, and through BuildKit to images."""
