-- An IANA name. NULL is UTC.
ALTER TABLE guilds ADD COLUMN zone TEXT;

-- The local days of a season that had an end planned, such as 2026-01-31.
ALTER TABLE season_ends ADD COLUMN first_day TEXT;
ALTER TABLE season_ends ADD COLUMN last_day TEXT;

-- What the live leaderboard and the podiums go by.
ALTER TABLE announcements ADD COLUMN measure TEXT NOT NULL DEFAULT 'wins';

-- The season in which a night's points count. NULL unless it is over, and was not friendly.
ALTER TABLE nights ADD COLUMN season INTEGER;
UPDATE nights SET season = (
    SELECT max(season) FROM matches WHERE table_id IN (
        SELECT atom FROM json_tree(facts, '$.games') WHERE key = 'table_id'
    )
) WHERE CASE WHEN typeof(facts) = 'text' AND json_valid(facts)
    THEN json_extract(facts, '$.stage') = 'over' AND json_extract(facts, '$.options.rated') END;
DROP INDEX nights_by_guild;
CREATE INDEX nights_by_guild ON nights (guild_id, season);

-- On the last day of a streak: its owner has been reminded on the day after.
ALTER TABLE puzzle_attempts ADD COLUMN reminded INTEGER NOT NULL DEFAULT 0;

CREATE TABLE calendars (
    guild_id INTEGER PRIMARY KEY REFERENCES guilds (id) ON DELETE CASCADE,
    facts    TEXT NOT NULL -- JSON: what is set, and what has been done lately
);
