"""Computer players and the coach. A player gets a seat's view, never the state."""

__all__: list[str] = []
