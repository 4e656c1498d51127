"""Every sentence that a player reads."""

__all__: list[str] = []
