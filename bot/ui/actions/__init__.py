"""What each game command and each press does."""
