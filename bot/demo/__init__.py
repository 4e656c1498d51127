"""The real bot on a simulated Discord, for the tests and for the browser demo."""

__all__: list[str] = []
