-- Every server that the bot is in, or holds anything about.
CREATE TABLE guilds (
    id         INTEGER PRIMARY KEY,
    defaults   TEXT, -- JSON: the options of a new table
    removed_at REAL  -- when the bot found that it had been removed
);
INSERT INTO guilds (id) SELECT DISTINCT guild_id FROM tables;
CREATE TRIGGER tables_name_their_guild AFTER INSERT ON tables BEGIN
    INSERT INTO guilds (id) VALUES (new.guild_id) ON CONFLICT DO NOTHING;
END;

-- A server is in season 1 until it has a row here.
CREATE TABLE season_ends (
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    PRIMARY KEY (guild_id, season)
) WITHOUT ROWID;

CREATE TABLE matches (
    id        INTEGER PRIMARY KEY, -- the order in which matches ended, and were rated
    table_id  INTEGER NOT NULL UNIQUE REFERENCES tables (id) ON DELETE CASCADE,
    guild_id  INTEGER NOT NULL,
    season    INTEGER NOT NULL,
    ended_at  REAL NOT NULL,
    rules     TEXT NOT NULL,       -- JSON
    target    INTEGER NOT NULL,    -- 0 for a single round
    rounds    INTEGER NOT NULL,    -- how many were finished
    opponents TEXT NOT NULL,       -- 'people', or the level of the easiest computer
    listed    INTEGER NOT NULL,
    rated     INTEGER NOT NULL
);
CREATE INDEX matches_by_season ON matches (guild_id, season);

-- One row for each seat of a match.
CREATE TABLE results (
    match_id      INTEGER NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    seat          INTEGER NOT NULL,
    guild_id      INTEGER NOT NULL, -- the match's, repeated for the index
    player        INTEGER REFERENCES players (id), -- NULL for a computer
    level         TEXT,
    team          INTEGER NOT NULL,
    place         INTEGER NOT NULL,
    won           INTEGER NOT NULL,
    penalty       INTEGER NOT NULL,
    forfeit       INTEGER NOT NULL,
    counted       INTEGER NOT NULL,
    best_turn     INTEGER NOT NULL,
    given_up      INTEGER,          -- a leaver's points in a round that was never finished
    rating_before INTEGER,          -- as shown; NULL when the rating was not at stake
    rating_after  INTEGER,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX results_by_player ON results (player, guild_id, match_id) WHERE player IS NOT NULL;

-- Running sums of the results, so that a leaderboard never reads a match.
CREATE TABLE standings (
    guild_id      INTEGER NOT NULL,
    season        INTEGER NOT NULL, -- 0 for all time
    opponents     TEXT NOT NULL,
    player        INTEGER NOT NULL,
    games         INTEGER NOT NULL,
    wins          INTEGER NOT NULL,
    forfeits      INTEGER NOT NULL,
    streak        INTEGER NOT NULL, -- wins in a row, up to the latest game
    best_streak   INTEGER NOT NULL,
    best_turn     INTEGER NOT NULL,
    face_games    INTEGER NOT NULL, -- games with a finished round, under each scoring
    face_rounds   INTEGER NOT NULL,
    face_penalty  INTEGER NOT NULL,
    kings_games   INTEGER NOT NULL,
    kings_rounds  INTEGER NOT NULL,
    kings_penalty INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, opponents, player)
) WITHOUT ROWID;

CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    player   INTEGER NOT NULL,
    mu       REAL NOT NULL,
    sigma    REAL NOT NULL,
    shown    INTEGER NOT NULL,
    games    INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, player)
) WITHOUT ROWID;

-- `unused_since` is when the hourly sweep first found a table closed without a result, or a person
-- with no result and no seat. Meeting the person again clears it.
ALTER TABLE tables ADD COLUMN has_result INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN unused_since REAL;
CREATE INDEX tables_unused ON tables (unused_since) WHERE status != 'open' AND NOT has_result;
CREATE INDEX tables_without_result ON tables (guild_id) WHERE NOT has_result;
ALTER TABLE players ADD COLUMN unused_since REAL;
CREATE TRIGGER players_met_again AFTER UPDATE OF name ON players
WHEN new.unused_since IS NOT NULL BEGIN
    UPDATE players SET unused_since = NULL WHERE id = new.id;
END;
