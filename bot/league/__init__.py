"""Standings, history, seasons, corrections and privacy, over storage and the open tables."""
