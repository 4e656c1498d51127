-- Level players share a night's title, and points are whole: what was 1 is now 12.
CREATE TABLE new_night_players (
    night_id INTEGER NOT NULL REFERENCES nights (id) ON DELETE CASCADE,
    player   INTEGER NOT NULL REFERENCES players (id),
    place    INTEGER, -- from 1, once the night is over; NULL for someone excluded or removed
    points   INTEGER, -- NULL for someone who only opened or cancelled it
    title    INTEGER NOT NULL, -- a champion, unless the night was friendly
    PRIMARY KEY (night_id, player)
) WITHOUT ROWID;
INSERT INTO new_night_players
SELECT night_id, player, place, round(points * 12), title IS player
FROM night_players JOIN nights ON id = night_id;
DROP TABLE night_players;
ALTER TABLE new_night_players RENAME TO night_players;
CREATE INDEX night_players_by_player ON night_players (player);

DROP INDEX nights_by_guild;
ALTER TABLE nights DROP COLUMN title;
CREATE INDEX nights_by_guild ON nights (guild_id);

-- Each table has a thread of its own, so a night lists its threads by id, with their game's number.
UPDATE nights SET facts = json_set(facts, '$.threads', json((
    SELECT json_group_object(CAST(value AS TEXT), json_array_length(facts, '$.games'))
    FROM json_each(facts, '$.threads')
))) WHERE typeof(facts) = 'text' AND json_valid(facts);

-- Events have role pings of their own, apart from lobbies. Unix time.
ALTER TABLE announcements ADD COLUMN event_pinged_at REAL NOT NULL DEFAULT 0;
ALTER TABLE announcements ADD COLUMN admins_event_pinged_at REAL NOT NULL DEFAULT 0;
