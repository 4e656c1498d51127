"""**Replay**: the latest turns of a round as a moving picture, or as a list."""
