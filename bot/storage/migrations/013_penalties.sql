-- Running sums for the average penalty: a row for each scoring under which a round was played.
CREATE TABLE penalties (
    guild_id  INTEGER NOT NULL,
    season    INTEGER NOT NULL, -- 0 for all time
    opponents TEXT NOT NULL,
    player    INTEGER NOT NULL,
    scoring   TEXT NOT NULL,
    games     INTEGER NOT NULL,
    rounds    INTEGER NOT NULL,
    points    INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, opponents, player, scoring)
) WITHOUT ROWID;

INSERT INTO penalties
SELECT guild_id, season, opponents, player, 'face', face_games, face_rounds, face_penalty
FROM standings WHERE face_rounds
UNION ALL
SELECT guild_id, season, opponents, player, 'kings', kings_games, kings_rounds, kings_penalty
FROM standings WHERE kings_rounds;

-- Rebuilt, since some SQLite 3.35 releases can damage a table by dropping a column.
CREATE TABLE new_standings (
    guild_id    INTEGER NOT NULL,
    season      INTEGER NOT NULL, -- 0 for all time
    opponents   TEXT NOT NULL,
    player      INTEGER NOT NULL,
    games       INTEGER NOT NULL,
    wins        INTEGER NOT NULL,
    forfeits    INTEGER NOT NULL,
    streak      INTEGER NOT NULL, -- wins in a row, up to the latest game
    best_streak INTEGER NOT NULL,
    best_turn   INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, opponents, player)
) WITHOUT ROWID;
INSERT INTO new_standings
SELECT guild_id, season, opponents, player, games, wins, forfeits, streak, best_streak, best_turn
FROM standings;
DROP TABLE standings;
ALTER TABLE new_standings RENAME TO standings;
