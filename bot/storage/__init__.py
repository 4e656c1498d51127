"""The database. All SQL lives in this package."""

__all__: list[str] = []
