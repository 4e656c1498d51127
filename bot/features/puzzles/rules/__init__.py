"""The puzzle and the lesson as pure rules."""
