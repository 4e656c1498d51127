-- The only table that holds a person's Discord ids or names. Everything else refers to `id`.
CREATE TABLE players (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id       INTEGER UNIQUE,             -- NULL once the person is forgotten
    name          TEXT NOT NULL DEFAULT '',
    nicknames     TEXT NOT NULL DEFAULT '{}', -- JSON: server id to nickname
    dm_channel_id INTEGER,
    hands_by_dm   INTEGER NOT NULL DEFAULT 1,
    pictures      INTEGER NOT NULL DEFAULT 1
);

-- One row for each table ever opened. A table holds one match, so this id is the match's too.
CREATE TABLE tables (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    status     TEXT NOT NULL CHECK (status IN ('open', 'ended', 'set aside')),
    facts      TEXT NOT NULL, -- JSON: seats, options, scores and deadlines; no hidden card
    saved_at   REAL NOT NULL  -- by the table clock, which stops while the bot is down
);
CREATE UNIQUE INDEX tables_open_by_channel ON tables (channel_id) WHERE status = 'open';
CREATE INDEX tables_by_guild ON tables (guild_id);

CREATE TABLE rounds (
    table_id INTEGER NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    number   INTEGER NOT NULL, -- from 1
    opening  TEXT NOT NULL,    -- JSON: the round's record, without moves or names
    finished INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

CREATE TABLE moves (
    table_id INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    number   INTEGER NOT NULL, -- from 0
    entry    TEXT NOT NULL,
    PRIMARY KEY (table_id, round, number),
    FOREIGN KEY (table_id, round) REFERENCES rounds (table_id, number) ON DELETE CASCADE
) WITHOUT ROWID;

-- Which messages show a table. The row goes once the table's ending has been posted.
CREATE TABLE displays (
    table_id INTEGER PRIMARY KEY REFERENCES tables (id) ON DELETE CASCADE,
    state    TEXT NOT NULL DEFAULT '{}'
);

-- Single values, such as the table clock's last reading.
CREATE TABLE notes (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
