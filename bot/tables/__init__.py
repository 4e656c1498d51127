"""Lobbies, matches, deadlines and the move pipeline. Knows nothing of Discord."""

__all__: list[str] = []
