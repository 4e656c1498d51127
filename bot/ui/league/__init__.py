"""What the standings, history, settings and admin commands do and show."""
