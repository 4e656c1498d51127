"""A table's state as pages: pure functions that send nothing."""
