"""What Discord shows, and what a press does."""

__all__: list[str] = []
