"""Kings Corner: a Discord bot that plays Kings in the Corner."""

__all__: list[str] = []
