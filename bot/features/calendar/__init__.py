"""A league that runs itself: a weekly night, seasons that end, a daily puzzle and a champion."""
