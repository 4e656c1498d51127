-- When the bot had joined the server, as of its last welcome there: one welcome for each joining.
ALTER TABLE guilds ADD COLUMN welcomed_for REAL;
