"""A server's announcement channel: its live leaderboard, its podiums and its role pings."""
