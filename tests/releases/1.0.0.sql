BEGIN TRANSACTION;
CREATE TABLE displays (
    table_id INTEGER PRIMARY KEY REFERENCES tables (id) ON DELETE CASCADE,
    state    TEXT NOT NULL DEFAULT '{}'
);
INSERT INTO "displays" VALUES(2,'{"version":13,"messages":{"board":{"message_id":1456074620141568001,"edition":"2","gist":"playing 0 (0, 1)","digest":"a5d9244ef299961d","has_controls":true},"alert":{},"summary":{"message_id":1456074603364352002,"edition":"1","digest":"33d8d509cc4137b4","has_controls":true},"dm:1":{"message_id":1456074544644096002,"edition":"2","gist":"playing 2 None 0001","digest":"b06d3fa7154cc1c2"},"dm:2":{"message_id":1456074620246425600,"edition":"2","gist":"playing 2 0 0001","digest":"0a93142fcda09c41","has_controls":true}}}');
CREATE TABLE guilds (
    id         INTEGER PRIMARY KEY,
    defaults   TEXT, -- JSON: the options of a new table
    removed_at REAL  -- when the bot found that it had been removed
);
INSERT INTO "guilds" VALUES(1456074443980800002,NULL,NULL);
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
INSERT INTO "matches" VALUES(1,1,1456074443980800002,1,1767225618.0,'{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false}',0,1,'people',1,0);
CREATE TABLE moves (
    table_id INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    number   INTEGER NOT NULL, -- from 0
    entry    TEXT NOT NULL,
    PRIMARY KEY (table_id, round, number),
    FOREIGN KEY (table_id, round) REFERENCES rounds (table_id, number) ON DELETE CASCADE
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,1,0,'0:8S>N');
INSERT INTO "moves" VALUES(1,1,1,'0:7H>N');
INSERT INTO "moves" VALUES(1,1,2,'0:6S>N');
INSERT INTO "moves" VALUES(1,1,3,'0:5H>N');
INSERT INTO "moves" VALUES(1,1,4,'0:4S>N');
INSERT INTO "moves" VALUES(1,1,5,'0:3H>N');
INSERT INTO "moves" VALUES(1,1,6,'0:2S>N');
INSERT INTO "moves" VALUES(2,1,0,'0:8S>N');
INSERT INTO "moves" VALUES(2,1,1,'0:7H>N');
INSERT INTO "moves" VALUES(2,1,2,'0:6S>N');
INSERT INTO "moves" VALUES(2,1,3,'0:5H>N');
INSERT INTO "moves" VALUES(2,1,4,'0:4S>N');
INSERT INTO "moves" VALUES(2,1,5,'0:3H>N');
INSERT INTO "moves" VALUES(2,1,6,'0:2S>N');
INSERT INTO "moves" VALUES(2,2,0,'1:KD>NE');
CREATE TABLE notes (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "notes" VALUES('synced commands','a56b887aa297c876a54d1b51aed53bdf34a47729116864852dca140330f3fc73');
INSERT INTO "notes" VALUES('table clock','1767225646.0');
CREATE TABLE players (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id       INTEGER UNIQUE,             -- NULL once the person is forgotten
    name          TEXT NOT NULL DEFAULT '',
    nicknames     TEXT NOT NULL DEFAULT '{}', -- JSON: server id to nickname
    dm_channel_id INTEGER,
    hands_by_dm   INTEGER NOT NULL DEFAULT 1,
    pictures      INTEGER NOT NULL DEFAULT 1
, unused_since REAL);
INSERT INTO "players" VALUES(1,1456074443980800012,'Ann','{}',1456074443980800017,1,1,NULL);
INSERT INTO "players" VALUES(2,1456074443980800013,'Bob','{}',1456074452369408000,1,1,NULL);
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
INSERT INTO "results" VALUES(1,0,1456074443980800002,1,NULL,0,1,1,0,0,1,7,NULL,NULL,NULL);
INSERT INTO "results" VALUES(1,1,1456074443980800002,2,NULL,1,2,0,68,0,1,0,NULL,NULL,NULL);
CREATE TABLE rounds (
    table_id INTEGER NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    number   INTEGER NOT NULL, -- from 1
    opening  TEXT NOT NULL,    -- JSON: the round's record, without moves or names
    finished INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO "rounds" VALUES(1,1,'{"format":1,"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false},"players":2,"first":0,"deck":"8S 7H 6S 5H 4S 3H 2S KD QC 9C 9S TD JD JH 9H AS 6D 5C 3S 5S 7S TS JS QS KS AH 2H 4H 6H 8H TH QH KH AD 2D 3D 4D 5D 7D 8D 9D QD AC 2C 3C 4C 6C 7C 8C TC JC KC","moves":[]}',1);
INSERT INTO "rounds" VALUES(2,1,'{"format":1,"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":true,"speed":false,"must_play":false},"players":2,"first":0,"deck":"8S 7H 6S 5H 4S 3H 2S KD QC 9C 9S TD JD JH 9H AS 6D 5C 3S 5S 7S TS JS QS KS AH 2H 4H 6H 8H TH QH KH AD 2D 3D 4D 5D 7D 8D 9D QD AC 2C 3C 4C 6C 7C 8C TC JC KC JK JK","moves":[]}',1);
INSERT INTO "rounds" VALUES(2,2,'{"format":1,"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":true,"speed":false,"must_play":false},"players":2,"first":1,"deck":"8S 7H 6S 5H 4S 3H 2S KD QC 9C 9S TD JD JH 9H AS 6D 5C 3S 5S 7S TS JS QS KS AH 2H 4H 6H 8H TH QH KH AD 2D 3D 4D 5D 7D 8D 9D QD AC 2C 3C 4C 6C 7C 8C TC JC KC JK JK","moves":[]}',0);
CREATE TABLE season_ends (
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    PRIMARY KEY (guild_id, season)
) WITHOUT ROWID;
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
INSERT INTO "standings" VALUES(1456074443980800002,0,'people',1,1,1,0,1,1,7,1,1,0,0,0,0);
INSERT INTO "standings" VALUES(1456074443980800002,0,'people',2,1,0,0,0,0,0,1,1,68,0,0,0);
INSERT INTO "standings" VALUES(1456074443980800002,1,'people',1,1,1,0,1,1,7,1,1,0,0,0,0);
INSERT INTO "standings" VALUES(1456074443980800002,1,'people',2,1,0,0,0,0,0,1,1,68,0,0,0);
CREATE TABLE tables (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    status     TEXT NOT NULL CHECK (status IN ('open', 'ended', 'set aside')),
    facts      TEXT NOT NULL, -- JSON: seats, options, scores and deadlines; no hidden card
    saved_at   REAL NOT NULL  -- by the table clock, which stops while the bot is down
, has_result INTEGER NOT NULL DEFAULT 0, unused_since REAL);
INSERT INTO "tables" VALUES(1,1456074443980800002,1456074443980800005,'ended','{"id":1,"guild_id":1456074443980800002,"channel_id":1456074443980800005,"options":{"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false},"target":0,"pace":"live","rated":true},"seats":[{"player":1,"level":"easy","team":0,"away":false,"left_early":false,"turns":1,"best_turn":7,"timeouts_in_a_row":0,"timeouts_in_round":0,"ready":false,"summons":2,"drew_at":0,"moves_at":null},{"player":2,"level":"easy","team":1,"away":false,"left_early":false,"turns":0,"best_turn":0,"timeouts_in_a_row":0,"timeouts_in_round":0,"ready":false,"summons":1,"drew_at":0,"moves_at":null}],"phase":"closed","closure":"played out","alarms":{},"round_number":1,"sheet":[{"result":{"ending":"out","winners":[0],"penalties":[0,68]},"hands_left":[[],[[13,"D"],[12,"C"],[11,"D"],[11,"H"],[10,"D"],[9,"C"],[9,"S"]]]}],"version":10,"revision":8,"floor":1,"undos":0,"reminded":false,"last_presser":0,"notes":[],"hinted":false,"rating_changes":[]}',1767225618.0,1,NULL);
INSERT INTO "tables" VALUES(2,1456074443980800002,1456074443980800005,'open','{"id":2,"guild_id":1456074443980800002,"channel_id":1456074443980800005,"options":{"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":true,"speed":false,"must_play":false},"target":100,"pace":"daily","rated":true},"seats":[{"player":1,"level":"easy","team":0,"away":false,"left_early":false,"turns":1,"best_turn":7,"timeouts_in_a_row":0,"timeouts_in_round":0,"ready":false,"summons":2,"drew_at":0,"moves_at":null},{"player":2,"level":"easy","team":1,"away":false,"left_early":false,"turns":1,"best_turn":0,"timeouts_in_a_row":0,"timeouts_in_round":0,"ready":false,"summons":2,"drew_at":0,"moves_at":null}],"phase":"playing","closure":null,"alarms":{"remind":1767290442.0,"timeout":1767312042.0},"round_number":2,"sheet":[{"result":{"ending":"out","winners":[0],"penalties":[0,68]},"hands_left":[[],[[13,"D"],[12,"C"],[11,"D"],[11,"H"],[10,"D"],[9,"C"],[9,"S"]]]}],"version":13,"revision":10,"floor":9,"undos":0,"reminded":false,"last_presser":1,"notes":[],"hinted":false,"rating_changes":[]}',1767225644.0,0,NULL);
CREATE UNIQUE INDEX tables_open_by_channel ON tables (channel_id) WHERE status = 'open';
CREATE INDEX tables_by_guild ON tables (guild_id);
CREATE TRIGGER tables_name_their_guild AFTER INSERT ON tables BEGIN
    INSERT INTO guilds (id) VALUES (new.guild_id) ON CONFLICT DO NOTHING;
END;
CREATE INDEX matches_by_season ON matches (guild_id, season);
CREATE INDEX results_by_player ON results (player, guild_id, match_id) WHERE player IS NOT NULL;
CREATE INDEX tables_unused ON tables (unused_since) WHERE status != 'open' AND NOT has_result;
CREATE INDEX tables_without_result ON tables (guild_id) WHERE NOT has_result;
CREATE TRIGGER players_met_again AFTER UPDATE OF name ON players
WHEN new.unused_since IS NOT NULL BEGIN
    UPDATE players SET unused_since = NULL WHERE id = new.id;
END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',4);
INSERT INTO "sqlite_sequence" VALUES('tables',2);
COMMIT;
PRAGMA user_version = 2;
