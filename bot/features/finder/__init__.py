"""Finding people to play with: a server's lobbies, and tables for those who are looking."""
