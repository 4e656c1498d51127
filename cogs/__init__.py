"""The slash commands. Each is a thin door to bot.ui."""

__all__: list[str] = []
