"""The words of the standings, the history, the settings and the admin commands."""
