"""What the standings, history, settings and admin commands do and show."""

__all__: list[str] = []
