-- Where each solo game was asked for, and whether its win has been posted.
CREATE TABLE solo_games (
    table_id   INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    channel_id INTEGER, -- NULL for a game begun in the DM
    shared     INTEGER NOT NULL DEFAULT 0
);
