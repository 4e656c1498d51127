-- The preferences that features add. One is on while it has a row, and has a row for each server
-- in which it was turned on.
CREATE TABLE preferences (
    name     TEXT NOT NULL,
    player   INTEGER NOT NULL REFERENCES players (id),
    guild_id INTEGER NOT NULL, -- 0 for the DM, or a server that has gone
    PRIMARY KEY (player, name, guild_id)
) WITHOUT ROWID;
CREATE INDEX preferences_by_server ON preferences (name, guild_id);
