BEGIN TRANSACTION;
CREATE TABLE announcements (
    guild_id      INTEGER PRIMARY KEY REFERENCES guilds (id) ON DELETE CASCADE,
    channel_id    INTEGER,          -- NULL when they are turned off
    role_id       INTEGER,
    choices       INTEGER NOT NULL, -- how often the channel has been chosen
    podium_season INTEGER NOT NULL, -- no podium is due up to this season
    pinged_at     REAL NOT NULL     -- Unix time
, locale TEXT, event_pinged_at REAL NOT NULL DEFAULT 0, admins_event_pinged_at REAL NOT NULL DEFAULT 0, measure TEXT NOT NULL DEFAULT 'wins');
INSERT INTO "announcements" VALUES(1456074443980800002,1456074443980800005,1456074443980800020,1,0,1767225724.0,'en-US',1767225742.0,0.0,'rating');
CREATE TABLE calendars (
    guild_id INTEGER PRIMARY KEY REFERENCES guilds (id) ON DELETE CASCADE,
    facts    TEXT NOT NULL -- JSON: what is set, and what has been done lately
);
INSERT INTO "calendars" VALUES(1456074443980800002,'{"guild_id":1456074443980800002,"version":6,"weekly":{"weekday":4,"at":"20:00:00"},"games":2,"options":{"rules":{"draw":"end","scoring":"kings","gaps":true,"full_lap":true},"target":25},"seasons":{"every":"month","next_begins":"2026-02-01"},"daily":{"at":"01:01:00","since":1767225608.0},"posts":[{"due_at":1767225660.0,"channel_id":1456074443980800005}],"days_posted":["2026-01-01"],"prize":{"role_id":1456074485923840000,"below_role_id":1456074443980800019,"season":0}}');
CREATE TABLE displays (
    table_id INTEGER PRIMARY KEY REFERENCES tables (id) ON DELETE CASCADE,
    state    TEXT NOT NULL DEFAULT '{}'
);
INSERT INTO "displays" VALUES(3,'{"version":1,"messages":{"dm:3":{"message_id":1456074913742848002,"message_key":"2","urgent_key":"playing 1 0 (False, True, True, False, '''') False","digest":"de022cc7d947f090","has_controls":true}}}');
INSERT INTO "displays" VALUES(4,'{"version":2,"messages":{"dm:3":{"message_id":1456074947297280001,"message_key":"2","urgent_key":"playing 1 0 (False, True, True, False, '''') False","digest":"7dc26c59454c5204","has_controls":true},"dm:4":{"message_id":1456074947402137600,"message_key":"1","urgent_key":"playing 1 None (False, True, True, False, '''') False","digest":"191eebacd04f33c8"}}}');
INSERT INTO "displays" VALUES(5,'{"version":13,"messages":{"board":{"message_id":1456074964074496002,"message_key":"1","urgent_key":"playing 5 (0, 1) ","digest":"20c4342caa43e6e6","has_controls":true},"alert":{},"summary":{},"dm:1":{"message_id":1456075064737792000,"message_key":"3","urgent_key":"playing 1 5 (False, True, True, False, '''') False","digest":"01a334e9000bc087","has_controls":true},"dm:2":{"message_id":1456075014406144001,"message_key":"2","urgent_key":"playing 1 None (False, True, True, False, '''') False","digest":"0c010afef74f6a2f"}}}');
CREATE TABLE exclusions (
    guild_id INTEGER NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    player   INTEGER NOT NULL REFERENCES players (id),
    admin    INTEGER NOT NULL REFERENCES players (id),
    PRIMARY KEY (guild_id, player)
) WITHOUT ROWID;
CREATE TABLE guilds (
    id         INTEGER PRIMARY KEY,
    defaults   TEXT, -- JSON: the options of a new table
    removed_at REAL  -- when the bot found that it had been removed
, language TEXT, welcomed_for REAL, zone TEXT);
INSERT INTO "guilds" VALUES(1456074443980800002,NULL,NULL,NULL,1767225600.0,'Europe/Berlin');
CREATE TABLE ladder_progress (
    player  INTEGER PRIMARY KEY REFERENCES players (id),
    cleared INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "ladder_progress" VALUES(3,1);
CREATE TABLE ladder_servers (
    player   INTEGER NOT NULL REFERENCES ladder_progress ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    PRIMARY KEY (player, guild_id)
) WITHOUT ROWID;
INSERT INTO "ladder_servers" VALUES(3,1456074443980800002);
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
INSERT INTO "matches" VALUES(1,1,1456074443980800002,1,1767225702.0,'{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false}',0,1,'easy',1,0);
INSERT INTO "matches" VALUES(2,2,1456074443980800002,1,1767225710.0,'{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false}',0,1,'easy',0,0);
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
INSERT INTO "moves" VALUES(4,1,0,'0:8S>N');
INSERT INTO "moves" VALUES(5,1,0,'1:QS>S');
INSERT INTO "moves" VALUES(5,1,1,'1:draw');
INSERT INTO "moves" VALUES(5,1,2,'2:QH>NE');
INSERT INTO "moves" VALUES(5,1,3,'2:JC>NE');
INSERT INTO "moves" VALUES(5,1,4,'2:8D>N');
INSERT INTO "moves" VALUES(5,1,5,'2:draw');
INSERT INTO "moves" VALUES(5,1,6,'3:JD>S');
INSERT INTO "moves" VALUES(5,1,7,'3:TC>S');
INSERT INTO "moves" VALUES(5,1,8,'3:9H>S');
INSERT INTO "moves" VALUES(5,1,9,'3:draw');
INSERT INTO "moves" VALUES(5,1,10,'4:KH>SE');
INSERT INTO "moves" VALUES(5,1,11,'4:S>SE');
INSERT INTO "moves" VALUES(5,1,12,'4:8S>SE');
INSERT INTO "moves" VALUES(5,1,13,'4:QC>S');
INSERT INTO "moves" VALUES(5,1,14,'4:draw');
INSERT INTO "moves" VALUES(5,1,15,'5:KS>SW');
INSERT INTO "moves" VALUES(5,1,16,'5:TD>NE');
INSERT INTO "moves" VALUES(5,1,17,'5:N>NE');
INSERT INTO "moves" VALUES(5,1,18,'5:7C>NE');
INSERT INTO "moves" VALUES(5,1,19,'5:4H>E');
INSERT INTO "moves" VALUES(5,1,20,'5:8C>N');
INSERT INTO "moves" VALUES(5,1,21,'5:draw');
CREATE TABLE "night_players" (
    night_id INTEGER NOT NULL REFERENCES nights (id) ON DELETE CASCADE,
    player   INTEGER NOT NULL REFERENCES players (id),
    place    INTEGER, -- from 1, once the night is over; NULL for someone excluded or removed
    points   INTEGER, -- NULL for someone who only opened or cancelled it
    title    INTEGER NOT NULL, -- a champion, unless the night was friendly
    PRIMARY KEY (night_id, player)
) WITHOUT ROWID;
INSERT INTO "night_players" VALUES(1,1,NULL,0,0);
INSERT INTO "night_players" VALUES(1,2,NULL,0,0);
INSERT INTO "night_players" VALUES(1,3,NULL,0,0);
INSERT INTO "night_players" VALUES(1,4,NULL,0,0);
CREATE TABLE nights (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    facts      TEXT NOT NULL DEFAULT '{}', -- JSON: entrants by key, tables, scores and deadlines
    put_away   INTEGER NOT NULL DEFAULT 0, -- ended, announced, and its threads archived
    kept_since REAL -- when a sweep first saw it put away
, season INTEGER);
INSERT INTO "nights" VALUES(1,1456074443980800002,1456074443980800005,'{"id":1,"guild_id":1456074443980800002,"channel_id":1456074443980800005,"opener":1,"opener_digest":12416815168647980,"by_admin":false,"options":{"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false,"must_play_kings":false,"gaps":false,"full_lap":false},"target":50,"pace":"live","rated":true,"refuses_full_lap":false},"game_count":2,"locale":"en-US","stage":"sign-up","entrants":[{"player":1,"agreed":{"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false,"must_play_kings":false,"gaps":false,"full_lap":false},"target":50,"pace":"live","rated":true,"refuses_full_lap":false},"dropped":false,"joins":1,"reminded":false,"removed":false},{"player":2,"agreed":{"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false,"must_play_kings":false,"gaps":false,"full_lap":false},"target":50,"pace":"live","rated":true,"refuses_full_lap":false},"dropped":false,"joins":1,"reminded":false,"removed":false},{"player":3,"agreed":{"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false,"must_play_kings":false,"gaps":false,"full_lap":false},"target":50,"pace":"live","rated":true,"refuses_full_lap":false},"dropped":false,"joins":1,"reminded":false,"removed":false},{"player":4,"agreed":{"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false,"must_play_kings":false,"gaps":false,"full_lap":false},"target":50,"pace":"live","rated":true,"refuses_full_lap":false},"dropped":false,"joins":1,"reminded":false,"removed":false}],"games":[],"starts_at":1767286800.0,"remind_at":1767286200.0,"due_at":null,"sign_up_seconds":7200,"last_deal_at":null,"threads":{},"excluded":[],"kept_out":[],"ended_at":null,"cancelled_by":null,"called_off":"not started","version":5}',0,NULL,NULL);
CREATE TABLE notes (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO "notes" VALUES('bulletin leaderboard 1456074443980800002 1456074443980800005','{"message_id":1456074443980800023,"message_key":"1","digest":"dbf5d455ab2a3525","has_controls":true}');
INSERT INTO "notes" VALUES('bulletin night=1 main','{"message_id":1456075039571968002,"message_key":"main","urgent_key":" en-US","digest":"06d268f7e2b0052e","has_controls":true}');
INSERT INTO "notes" VALUES('bulletin puzzle 1456074443980800002 1767225660','{"message_id":1456074695639040000,"message_key":"post","digest":"1efce8903fb7f812","has_controls":true}');
INSERT INTO "notes" VALUES('bulletin search=71921433101436438','{"message_id":1456075081515008003,"message_key":"1767225752000 0","urgent_key":"60e31770892ccf56","digest":"60e31770892ccf56","has_controls":true}');
INSERT INTO "notes" VALUES('date check','{"clock":1767225600.0,"trusted":1767225600.0,"elapsed":1767225600.0,"jumped_to":null}');
INSERT INTO "notes" VALUES('synced commands','dfae713dc012a9f8857b276fd4a766400ed9b133667cb554bf960b420c815421');
INSERT INTO "notes" VALUES('table clock','1767225766.0');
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
INSERT INTO "penalties" VALUES(1456074443980800002,0,'easy',3,'face',1,1,0);
INSERT INTO "penalties" VALUES(1456074443980800002,1,'easy',3,'face',1,1,0);
CREATE TABLE players (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id       INTEGER UNIQUE,             -- NULL once the person is forgotten
    name          TEXT NOT NULL DEFAULT '',
    nicknames     TEXT NOT NULL DEFAULT '{}', -- JSON: server id to nickname
    dm_channel_id INTEGER,
    hands_by_dm   INTEGER NOT NULL DEFAULT 1,
    pictures      INTEGER NOT NULL DEFAULT 1
, unused_since REAL, locale TEXT, username TEXT NOT NULL DEFAULT '', invitations INTEGER NOT NULL DEFAULT 1, solo_choice TEXT, language TEXT, auto_draw INTEGER NOT NULL DEFAULT 0, auto_draw_offered INTEGER NOT NULL DEFAULT 0);
INSERT INTO "players" VALUES(1,1456074443980800014,'Ann','{}',1456074796302336000,1,1,NULL,'en-US','Ann',1,NULL,NULL,0,0);
INSERT INTO "players" VALUES(2,1456074443980800015,'Bob','{}',1456074926325760000,1,1,NULL,'en-US','Bob',1,NULL,NULL,1,1);
INSERT INTO "players" VALUES(3,1456074443980800016,'Cat','{}',1456074863411200002,1,1,NULL,'en-US','Cat',1,'{"level":"easy","opponents":1,"options":{"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false,"must_play_kings":false,"gaps":false,"full_lap":false},"target":0,"pace":"live","rated":true,"refuses_full_lap":false}}',NULL,0,0);
INSERT INTO "players" VALUES(4,1456074443980800017,'Dan','{}',1456074930520064002,1,1,NULL,'en-US','Dan',1,NULL,NULL,0,0);
INSERT INTO "players" VALUES(5,1456074443980800018,'Mod','{}',1456075081515008002,1,1,NULL,'en-US','Mod',1,NULL,NULL,0,0);
CREATE TABLE preferences (
    name     TEXT NOT NULL,
    player   INTEGER NOT NULL REFERENCES players (id),
    guild_id INTEGER NOT NULL, -- 0 for the DM, or a server that has gone
    PRIMARY KEY (player, name, guild_id)
) WITHOUT ROWID;
INSERT INTO "preferences" VALUES('calls',2,1456074443980800002);
INSERT INTO "preferences" VALUES('puzzle_reminder',1,1456074443980800002);
CREATE TABLE puzzle_attempts (
    player     INTEGER NOT NULL REFERENCES players (id),
    day        TEXT NOT NULL,
    practice   INTEGER NOT NULL,
    tries      TEXT NOT NULL,    -- JSON: the moves of each try
    outcome    TEXT NOT NULL CHECK (outcome IN ('open', 'solved', 'failed')),
    version    INTEGER NOT NULL,
    streak     INTEGER NOT NULL DEFAULT 0, -- days solved in a row up to this one, so old rows can go
    kept_since REAL, reminded INTEGER NOT NULL DEFAULT 0,             -- when a sweep first saw it
    PRIMARY KEY (player, day, practice)
) WITHOUT ROWID;
INSERT INTO "puzzle_attempts" VALUES(1,'2026-01-01',0,'[["5C>S", "4H>S", "E>S", "6C>E", "5D>E"]]','solved',5,1,NULL,0);
CREATE TABLE puzzle_entries (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    day      TEXT NOT NULL,
    player   INTEGER NOT NULL,
    practice INTEGER NOT NULL DEFAULT 0 CHECK (practice = 0),
    shared   INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, day, player),
    FOREIGN KEY (player, day, practice) REFERENCES puzzle_attempts ON DELETE CASCADE
);
INSERT INTO "puzzle_entries" VALUES(1,1456074443980800002,'2026-01-01',1,0,1);
CREATE TABLE puzzles (
    day    TEXT PRIMARY KEY, -- such as 2026-01-31, in UTC
    puzzle TEXT NOT NULL     -- JSON: a record that ends at the position, and a solution
) WITHOUT ROWID;
INSERT INTO "puzzles" VALUES('2026-01-01','{"record": {"format": 1, "rules": {"draw": "end", "scoring": "face", "pairs": false, "queens": false, "jokers": false, "speed": false, "must_play": false}, "players": 2, "first": 0, "deck": "6S TC 4H 3H AC TH 5C 7S 6H QD 3D 7H 8S QC 9S 3S AH KH 5H 6C 9C KD JC 9H JD 9D 2H 5D AD KC 2C KS 6D 2S 8C 8H QS AS TD TS JH 4S 2D 8D QH 3C JS 7C 4C 5S 7D 4D", "moves": ["0:draw", "1:QC>NE", "1:draw", "0:draw", "1:draw", "0:KD>SW", "0:draw", "1:draw", "0:draw", "1:draw", "0:draw", "1:JD>NE", "1:2H>E", "1:draw", "0:TC>NE", "0:9H>NE", "0:AC>E", "0:draw", "1:draw", "0:KC>NW", "0:draw", "1:8S>NE", "1:draw", "0:KS>SE", "0:draw", "1:QD>SE", "1:JC>SE", "1:draw", "0:TH>SE", "0:N>SE", "0:9D>N", "0:draw", "1:7H>NE", "1:8C>N", "1:draw", "0:6S>NE", "0:8H>SE", "0:W>NE", "0:3H>W", "0:2S>W", "0:S>W"]}, "solution": ["5C>S", "4H>S", "E>S", "6C>E", "5D>E"]}');
INSERT INTO "puzzles" VALUES('2026-01-02','{"record": {"format": 1, "rules": {"draw": "end", "scoring": "face", "pairs": false, "queens": false, "jokers": false, "speed": false, "must_play": false}, "players": 2, "first": 0, "deck": "6S TC 4H 3H AC TH 5C 7S 6H QD 3D 7H 8S QC 9S 3S AH KH 5H 6C 9C KD JC 9H JD 9D 2H 5D AD KC 2C KS 6D 2S 8C 8H QS AS TD TS JH 4S 2D 8D QH 3C JS 7C 4C 5S 7D 4D", "moves": ["0:draw", "1:QC>NE", "1:draw", "0:draw", "1:draw", "0:KD>SW", "0:draw", "1:draw", "0:draw", "1:draw", "0:draw", "1:JD>NE", "1:2H>E", "1:draw", "0:TC>NE", "0:9H>NE", "0:AC>E", "0:draw", "1:draw", "0:KC>NW", "0:draw", "1:8S>NE", "1:draw", "0:KS>SE", "0:draw", "1:QD>SE", "1:JC>SE", "1:draw", "0:TH>SE", "0:N>SE", "0:9D>N", "0:draw", "1:7H>NE", "1:8C>N", "1:draw", "0:6S>NE", "0:8H>SE", "0:W>NE", "0:3H>W", "0:2S>W", "0:S>W"]}, "solution": ["5C>S", "4H>S", "E>S", "6C>E", "5D>E"]}');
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
    rating_after  INTEGER, chips INTEGER,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,0,1456074443980800002,3,NULL,0,1,1,0,0,1,7,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(1,1,1456074443980800002,NULL,'easy',1,2,0,68,0,1,0,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(2,0,1456074443980800002,3,NULL,0,1,1,0,0,1,7,NULL,NULL,NULL,NULL);
INSERT INTO "results" VALUES(2,1,1456074443980800002,NULL,'easy',1,2,0,68,0,1,0,NULL,NULL,NULL,NULL);
CREATE TABLE rounds (
    table_id INTEGER NOT NULL REFERENCES tables (id) ON DELETE CASCADE,
    number   INTEGER NOT NULL, -- from 1
    opening  TEXT NOT NULL,    -- JSON: the round's record, without moves or names
    finished INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO "rounds" VALUES(1,1,'{"format":1,"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false},"players":2,"first":0,"deck":"8S 7H 6S 5H 4S 3H 2S KD QC 9C 9S TD JD JH 9H AS 6D 5C 3S 5S 7S TS JS QS KS AH 2H 4H 6H 8H TH QH KH AD 2D 3D 4D 5D 7D 8D 9D QD AC 2C 3C 4C 6C 7C 8C TC JC KC","moves":[]}',1);
INSERT INTO "rounds" VALUES(2,1,'{"format":1,"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false},"players":2,"first":0,"deck":"8S 7H 6S 5H 4S 3H 2S KD QC 9C 9S TD JD JH 9H AS 6D 5C 3S 5S 7S TS JS QS KS AH 2H 4H 6H 8H TH QH KH AD 2D 3D 4D 5D 7D 8D 9D QD AC 2C 3C 4C 6C 7C 8C TC JC KC","moves":[]}',1);
INSERT INTO "rounds" VALUES(3,1,'{"format":1,"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":true,"jokers":false,"speed":false,"must_play":false},"players":2,"first":0,"deck":"8S 7H 6S 5H 4S 3H 2S KD QC 9C 9S TD JD JH 9H AS 6D 5C 3S 5S 7S TS JS QS KS AH 2H 4H 6H 8H TH QH KH AD 2D 3D 4D 5D 7D 8D 9D QD AC 2C 3C 4C 6C 7C 8C TC JC KC","moves":[]}',0);
INSERT INTO "rounds" VALUES(4,1,'{"format":1,"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false},"players":2,"first":0,"deck":"8S 7H 6S 5H 4S 3H 2S KD QC 9C 9S TD JD JH 9H AS 6D 5C 3S 5S 7S TS JS QS KS AH 2H 4H 6H 8H TH QH KH AD 2D 3D 4D 5D 7D 8D 9D QD AC 2C 3C 4C 6C 7C 8C TC JC KC","moves":[]}',0);
INSERT INTO "rounds" VALUES(5,1,'{"format":1,"rules":{"draw":"end","scoring":"chips","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false,"must_play_kings":true,"gaps":true,"full_lap":true},"players":6,"first":1,"deck":"AH 3D 4S 7H 4D AD 3H TH 6C JS 7D 7S QS 5H 8D JC QH 6D 2S 6H 6S 3S 9H 3C TC JD AC 2D 5C 8H 8S TS KH 4C QC 7C KS 2H TD 4H 8C AS 9C 5S KC 2C 5D KD JH 9S 9D QD","moves":[]}',0);
CREATE TABLE searches (
    player INTEGER PRIMARY KEY REFERENCES players (id),
    facts  TEXT NOT NULL -- JSON
);
INSERT INTO "searches" VALUES(5,'{"dm_channel_id":1456075081515008002,"id":1767225752000,"until":1767227552.0,"guild_id":1456074443980800002,"anywhere":true,"options":{"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false,"must_play_kings":false,"gaps":false,"full_lap":false},"target":0,"pace":"live","rated":true,"refuses_full_lap":false},"group":null,"asks":0,"answer_by":0.0,"ready":false,"last_lobby":0,"offers":0,"has_called":true,"ended":null}');
CREATE TABLE season_ends (
    guild_id INTEGER NOT NULL,
    season   INTEGER NOT NULL,
    ended_at REAL NOT NULL, first_day TEXT, last_day TEXT,
    PRIMARY KEY (guild_id, season)
) WITHOUT ROWID;
CREATE TABLE solo_games (
    table_id   INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    channel_id INTEGER, -- NULL for a game begun in the DM
    shared     INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "solo_games" VALUES(1,1456074443980800005,1);
INSERT INTO "solo_games" VALUES(2,1456074443980800005,0);
INSERT INTO "solo_games" VALUES(3,1456074443980800005,0);
CREATE TABLE stale_ratings (
    guild_id INTEGER NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    season   INTEGER NOT NULL,
    version  INTEGER NOT NULL DEFAULT 1, -- rises with each such change
    PRIMARY KEY (guild_id, season)
) WITHOUT ROWID;
CREATE TABLE "standings" (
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
INSERT INTO "standings" VALUES(1456074443980800002,0,'easy',3,1,1,0,1,1,7);
INSERT INTO "standings" VALUES(1456074443980800002,1,'easy',3,1,1,0,1,1,7);
CREATE TABLE "tables" (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id     INTEGER NOT NULL, -- 0 for a game that was begun in a DM
    channel_id   INTEGER,
    dm_player    INTEGER REFERENCES players (id),
    status       TEXT NOT NULL CHECK (status IN ('open', 'ended', 'set aside')),
    facts        TEXT NOT NULL,    -- JSON: seats, options, scores and deadlines; no hidden card
    saved_at     REAL NOT NULL,    -- by the table clock, which stops while the bot is down
    has_result   INTEGER NOT NULL DEFAULT 0,
    unused_since REAL
, closed_at REAL, rematched INTEGER NOT NULL DEFAULT 0);
INSERT INTO "tables" VALUES(1,1456074443980800002,NULL,3,'ended','{"id":1,"place":{"parent_id":null,"kind":"dms"},"scope":{"guild_id":1456074443980800002},"format":{"name":"solo","event_id":null,"clocked":false,"first_seat":0,"may_pause":true,"has_no_shows":false,"last_deal_at":null,"offers_rematch":false},"options":{"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false,"must_play_kings":false,"gaps":false,"full_lap":false},"target":0,"pace":"live","rated":true,"refuses_full_lap":false},"seats":[{"player":3,"level":"easy","team":0,"away":false,"left_early":false,"showed_up":true,"for_fun":false,"turns":1,"best_turn":7,"timeouts_in_a_row":0,"timeouts_in_round":0,"ran_out":false,"only_drawn_for":false,"ready":false,"notify_count":2,"drew_at":0,"moves_at":null,"hinted":false,"announced_away":false,"repeats_forfeit":false,"wants_pause":false,"announced_pause_in":0,"resumed":false,"idle":{"seconds":0.0,"since":null,"warned":false},"consent":{"options":null,"at":null,"asked":false}},{"player":null,"level":"easy","team":0,"away":false,"left_early":false,"showed_up":false,"for_fun":false,"turns":0,"best_turn":0,"timeouts_in_a_row":0,"timeouts_in_round":0,"ran_out":false,"only_drawn_for":false,"ready":false,"notify_count":0,"drew_at":0,"moves_at":null,"hinted":false,"announced_away":false,"repeats_forfeit":false,"wants_pause":false,"announced_pause_in":0,"resumed":false,"idle":{"seconds":0.0,"since":null,"warned":false},"consent":{"options":null,"at":null,"asked":false}}],"locale":"en-US","phase":"closed","closure":"played out","alarms":{},"round_number":1,"sheet":[{"result":{"ending":"out","winners":[0],"penalties":[0,68],"won":null},"hands_left":[[],[[13,"D"],[12,"C"],[11,"D"],[11,"H"],[10,"D"],[9,"C"],[9,"S"]]],"substituted":[]}],"version":2,"revision":8,"turn_start_revision":1,"undos":0,"runs":[[0,7]],"reminded":false,"last_presser":0,"seat_events":[],"absences":[],"timed_out":[],"hinted":false,"extended":false,"rivals":[],"removed":[],"host_told":0,"pause":null,"slept":false,"ended_by":null,"rating_changes":[],"milestones":[]}',1767225702.0,1,NULL,NULL,0);
INSERT INTO "tables" VALUES(2,1456074443980800002,NULL,3,'ended','{"id":2,"place":{"parent_id":null,"kind":"dms"},"scope":{"guild_id":1456074443980800002},"format":{"name":"ladder 1","event_id":null,"clocked":false,"first_seat":0,"may_pause":true,"has_no_shows":false,"last_deal_at":null,"offers_rematch":false},"options":{"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false,"must_play_kings":false,"gaps":false,"full_lap":false},"target":0,"pace":"live","rated":false,"refuses_full_lap":false},"seats":[{"player":3,"level":"easy","team":0,"away":false,"left_early":false,"showed_up":true,"for_fun":false,"turns":1,"best_turn":7,"timeouts_in_a_row":0,"timeouts_in_round":0,"ran_out":false,"only_drawn_for":false,"ready":false,"notify_count":2,"drew_at":0,"moves_at":null,"hinted":false,"announced_away":false,"repeats_forfeit":false,"wants_pause":false,"announced_pause_in":0,"resumed":false,"idle":{"seconds":0.0,"since":null,"warned":false},"consent":{"options":null,"at":null,"asked":false}},{"player":null,"level":"easy","team":0,"away":false,"left_early":false,"showed_up":false,"for_fun":false,"turns":0,"best_turn":0,"timeouts_in_a_row":0,"timeouts_in_round":0,"ran_out":false,"only_drawn_for":false,"ready":false,"notify_count":0,"drew_at":0,"moves_at":null,"hinted":false,"announced_away":false,"repeats_forfeit":false,"wants_pause":false,"announced_pause_in":0,"resumed":false,"idle":{"seconds":0.0,"since":null,"warned":false},"consent":{"options":null,"at":null,"asked":false}}],"locale":"en-US","phase":"closed","closure":"played out","alarms":{},"round_number":1,"sheet":[{"result":{"ending":"out","winners":[0],"penalties":[0,68],"won":null},"hands_left":[[],[[13,"D"],[12,"C"],[11,"D"],[11,"H"],[10,"D"],[9,"C"],[9,"S"]]],"substituted":[]}],"version":2,"revision":8,"turn_start_revision":1,"undos":0,"runs":[[0,7]],"reminded":false,"last_presser":0,"seat_events":[],"absences":[],"timed_out":[],"hinted":false,"extended":false,"rivals":[],"removed":[],"host_told":0,"pause":null,"slept":false,"ended_by":null,"rating_changes":[],"milestones":[]}',1767225710.0,1,NULL,NULL,0);
INSERT INTO "tables" VALUES(3,1456074443980800002,NULL,3,'open','{"id":3,"place":{"parent_id":null,"kind":"dms"},"scope":{"guild_id":1456074443980800002},"format":{"name":"ladder 2","event_id":null,"clocked":false,"first_seat":0,"may_pause":true,"has_no_shows":false,"last_deal_at":null,"offers_rematch":false},"options":{"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":true,"jokers":false,"speed":false,"must_play":false,"must_play_kings":false,"gaps":false,"full_lap":false},"target":0,"pace":"live","rated":false,"refuses_full_lap":false},"seats":[{"player":3,"level":"easy","team":0,"away":false,"left_early":false,"showed_up":false,"for_fun":false,"turns":1,"best_turn":0,"timeouts_in_a_row":0,"timeouts_in_round":0,"ran_out":false,"only_drawn_for":false,"ready":false,"notify_count":2,"drew_at":0,"moves_at":null,"hinted":false,"announced_away":false,"repeats_forfeit":false,"wants_pause":false,"announced_pause_in":0,"resumed":false,"idle":{"seconds":0.0,"since":null,"warned":false},"consent":{"options":null,"at":null,"asked":false}},{"player":null,"level":"easy","team":0,"away":false,"left_early":false,"showed_up":false,"for_fun":false,"turns":0,"best_turn":0,"timeouts_in_a_row":0,"timeouts_in_round":0,"ran_out":false,"only_drawn_for":false,"ready":false,"notify_count":0,"drew_at":0,"moves_at":null,"hinted":false,"announced_away":false,"repeats_forfeit":false,"wants_pause":false,"announced_pause_in":0,"resumed":false,"idle":{"seconds":0.0,"since":null,"warned":false},"consent":{"options":null,"at":null,"asked":false}}],"locale":"en-US","phase":"playing","closure":null,"alarms":{},"round_number":1,"sheet":[],"version":1,"revision":1,"turn_start_revision":1,"undos":0,"runs":[],"reminded":false,"last_presser":null,"seat_events":[],"absences":[],"timed_out":[],"hinted":false,"extended":false,"rivals":[],"removed":[],"host_told":0,"pause":null,"slept":false,"ended_by":null,"rating_changes":[],"milestones":[]}',1767225712.0,0,NULL,NULL,0);
INSERT INTO "tables" VALUES(4,1456074443980800002,NULL,NULL,'open','{"id":4,"place":{"parent_id":null,"kind":"dms"},"scope":{"guild_id":1456074443980800002},"format":{"name":"found","event_id":null,"clocked":true,"first_seat":null,"may_pause":true,"has_no_shows":false,"last_deal_at":null,"offers_rematch":false},"options":{"rules":{"draw":"chain","scoring":"face","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false,"must_play_kings":false,"gaps":false,"full_lap":false},"target":0,"pace":"live","rated":true,"refuses_full_lap":false},"seats":[{"player":3,"level":"easy","team":0,"away":false,"left_early":false,"showed_up":true,"for_fun":false,"turns":1,"best_turn":0,"timeouts_in_a_row":0,"timeouts_in_round":0,"ran_out":false,"only_drawn_for":false,"ready":false,"notify_count":2,"drew_at":0,"moves_at":null,"hinted":false,"announced_away":false,"repeats_forfeit":false,"wants_pause":false,"announced_pause_in":0,"resumed":false,"idle":{"seconds":0.0,"since":null,"warned":false},"consent":{"options":null,"at":null,"asked":false}},{"player":4,"level":"easy","team":0,"away":false,"left_early":false,"showed_up":false,"for_fun":false,"turns":0,"best_turn":0,"timeouts_in_a_row":0,"timeouts_in_round":0,"ran_out":false,"only_drawn_for":false,"ready":false,"notify_count":1,"drew_at":0,"moves_at":null,"hinted":false,"announced_away":false,"repeats_forfeit":false,"wants_pause":false,"announced_pause_in":0,"resumed":false,"idle":{"seconds":0.0,"since":null,"warned":false},"consent":{"options":null,"at":null,"asked":false}}],"locale":"en-US","phase":"playing","closure":null,"alarms":{"remind":1767225810.0,"timeout":1767225840.0},"round_number":1,"sheet":[],"version":2,"revision":2,"turn_start_revision":1,"undos":0,"runs":[],"reminded":false,"last_presser":0,"seat_events":[],"absences":[],"timed_out":[],"hinted":false,"extended":false,"rivals":[],"removed":[],"host_told":0,"pause":null,"slept":false,"ended_by":null,"rating_changes":[],"milestones":[]}',1767225722.0,0,NULL,NULL,0);
INSERT INTO "tables" VALUES(5,1456074443980800002,1456074443980800005,NULL,'open','{"id":5,"place":{"channel_id":1456074443980800005,"parent_id":null,"kind":"channel"},"scope":{"guild_id":1456074443980800002},"format":{"name":"standard","event_id":null,"clocked":true,"first_seat":null,"may_pause":true,"has_no_shows":false,"last_deal_at":null,"offers_rematch":true},"options":{"rules":{"draw":"end","scoring":"chips","pairs":false,"queens":false,"jokers":false,"speed":false,"must_play":false,"must_play_kings":true,"gaps":true,"full_lap":true},"target":100,"pace":"live","rated":true,"refuses_full_lap":false},"seats":[{"player":1,"level":"easy","team":0,"away":false,"left_early":false,"showed_up":false,"for_fun":false,"turns":1,"best_turn":0,"timeouts_in_a_row":0,"timeouts_in_round":0,"ran_out":false,"only_drawn_for":false,"ready":false,"notify_count":3,"drew_at":0,"moves_at":null,"hinted":false,"announced_away":false,"repeats_forfeit":false,"wants_pause":false,"announced_pause_in":0,"resumed":false,"idle":{"seconds":0.0,"since":null,"warned":false},"consent":{"options":null,"at":null,"asked":false}},{"player":2,"level":"easy","team":1,"away":false,"left_early":false,"showed_up":true,"for_fun":false,"turns":1,"best_turn":1,"timeouts_in_a_row":0,"timeouts_in_round":0,"ran_out":false,"only_drawn_for":false,"ready":false,"notify_count":2,"drew_at":3,"moves_at":null,"hinted":false,"announced_away":false,"repeats_forfeit":false,"wants_pause":false,"announced_pause_in":0,"resumed":false,"idle":{"seconds":0.0,"since":null,"warned":false},"consent":{"options":null,"at":null,"asked":false}},{"player":null,"level":"easy","team":0,"away":false,"left_early":false,"showed_up":false,"for_fun":false,"turns":1,"best_turn":0,"timeouts_in_a_row":0,"timeouts_in_round":0,"ran_out":false,"only_drawn_for":false,"ready":false,"notify_count":0,"drew_at":7,"moves_at":null,"hinted":false,"announced_away":false,"repeats_forfeit":false,"wants_pause":false,"announced_pause_in":0,"resumed":false,"idle":{"seconds":0.0,"since":null,"warned":false},"consent":{"options":null,"at":null,"asked":false}},{"player":null,"level":"easy","team":0,"away":false,"left_early":false,"showed_up":false,"for_fun":false,"turns":1,"best_turn":0,"timeouts_in_a_row":0,"timeouts_in_round":0,"ran_out":false,"only_drawn_for":false,"ready":false,"notify_count":0,"drew_at":11,"moves_at":null,"hinted":false,"announced_away":false,"repeats_forfeit":false,"wants_pause":false,"announced_pause_in":0,"resumed":false,"idle":{"seconds":0.0,"since":null,"warned":false},"consent":{"options":null,"at":null,"asked":false}},{"player":null,"level":"easy","team":0,"away":false,"left_early":false,"showed_up":false,"for_fun":false,"turns":1,"best_turn":0,"timeouts_in_a_row":0,"timeouts_in_round":0,"ran_out":false,"only_drawn_for":false,"ready":false,"notify_count":0,"drew_at":16,"moves_at":null,"hinted":false,"announced_away":false,"repeats_forfeit":false,"wants_pause":false,"announced_pause_in":0,"resumed":false,"idle":{"seconds":0.0,"since":null,"warned":false},"consent":{"options":null,"at":null,"asked":false}},{"player":null,"level":"easy","team":0,"away":false,"left_early":false,"showed_up":false,"for_fun":false,"turns":1,"best_turn":0,"timeouts_in_a_row":0,"timeouts_in_round":0,"ran_out":false,"only_drawn_for":false,"ready":false,"notify_count":0,"drew_at":23,"moves_at":null,"hinted":false,"announced_away":false,"repeats_forfeit":false,"wants_pause":false,"announced_pause_in":0,"resumed":false,"idle":{"seconds":0.0,"since":null,"warned":false},"consent":{"options":null,"at":null,"asked":false}}],"locale":"en-US","phase":"playing","closure":null,"alarms":{"remind":1767225830.0,"timeout":1767225860.0},"round_number":1,"sheet":[],"version":13,"revision":23,"turn_start_revision":23,"undos":0,"runs":[],"reminded":false,"last_presser":1,"seat_events":[],"absences":[],"timed_out":[],"hinted":false,"extended":false,"rivals":[],"removed":[],"host_told":2,"pause":null,"slept":false,"ended_by":null,"rating_changes":[],"milestones":[]}',1767225740.0,0,NULL,NULL,0);
CREATE TABLE tallies (
    kind       TEXT NOT NULL,
    who        INTEGER NOT NULL,
    what       INTEGER NOT NULL,
    expires_at REAL NOT NULL
);
INSERT INTO "tallies" VALUES('puzzle',12416815168647980,739617,1767312000.0);
INSERT INTO "tallies" VALUES('solo share',12182852874494844,39759234160191024,1767229304.0);
INSERT INTO "tallies" VALUES('called to play',46874125437762710,0,1767229315.0);
INSERT INTO "tallies" VALUES('finder lapse',12182852874494844,4,1767229320.0);
INSERT INTO "tallies" VALUES('finder lapse',22696247001743001,4,1767229320.0);
CREATE TABLE voids (
    match_id INTEGER PRIMARY KEY REFERENCES matches (id) ON DELETE CASCADE,
    admin    INTEGER NOT NULL REFERENCES players (id)
);
CREATE INDEX matches_by_season ON matches (guild_id, season);
CREATE INDEX results_by_player ON results (player, guild_id, match_id) WHERE player IS NOT NULL;
CREATE UNIQUE INDEX tables_open_by_channel ON tables (channel_id) WHERE status = 'open';
CREATE UNIQUE INDEX tables_open_by_dm ON tables (dm_player) WHERE status = 'open';
CREATE INDEX tables_by_guild ON tables (guild_id);
CREATE INDEX tables_unused ON tables (unused_since) WHERE status != 'open' AND NOT has_result;
CREATE TRIGGER tables_name_their_guild AFTER INSERT ON tables WHEN new.guild_id != 0 BEGIN
    INSERT INTO guilds (id) VALUES (new.guild_id) ON CONFLICT DO NOTHING;
END;
CREATE INDEX puzzle_attempts_by_age ON puzzle_attempts (kept_since);
CREATE INDEX puzzle_entries_by_attempt ON puzzle_entries (player, day, practice);
CREATE INDEX tables_open_by_age ON tables (saved_at, dm_player) WHERE status = 'open';
CREATE INDEX tables_without_result ON tables (guild_id, dm_player) WHERE NOT has_result;
CREATE INDEX nights_by_channel ON nights (channel_id);
CREATE INDEX nights_in_use ON nights (id) WHERE NOT put_away;
CREATE TRIGGER nights_name_their_guild AFTER INSERT ON nights BEGIN
    INSERT INTO guilds (id) VALUES (new.guild_id) ON CONFLICT DO NOTHING;
END;
CREATE INDEX tallies_by_person ON tallies (kind, who);
CREATE INDEX night_players_by_player ON night_players (player);
CREATE INDEX preferences_by_server ON preferences (name, guild_id);
CREATE INDEX nights_by_guild ON nights (guild_id, season);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tables',5);
INSERT INTO "sqlite_sequence" VALUES('players',5);
INSERT INTO "sqlite_sequence" VALUES('nights',1);
COMMIT;
PRAGMA user_version = 24;
