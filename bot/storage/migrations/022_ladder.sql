-- How many rungs of the ladder each person has cleared, from when they are first dealt one.
CREATE TABLE ladder_progress (
    player  INTEGER PRIMARY KEY REFERENCES players (id),
    cleared INTEGER NOT NULL DEFAULT 0
);

-- The servers in which they have played a rung, where others may see their progress.
CREATE TABLE ladder_servers (
    player   INTEGER NOT NULL REFERENCES ladder_progress ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    PRIMARY KEY (player, guild_id)
) WITHOUT ROWID;
