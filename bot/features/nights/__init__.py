"""Game nights: games of ordinary tables in one channel, up to a champion."""
