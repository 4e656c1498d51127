"""What each game command and each press does."""

__all__: list[str] = []
