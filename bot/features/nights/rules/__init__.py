"""A game night as pure rules."""
