"""Keeps each table's messages in step with its newest state."""

__all__: list[str] = []
