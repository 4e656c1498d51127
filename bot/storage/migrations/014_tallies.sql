-- What people did lately, kept only to limit it. `who` is a keyed digest of a user id, so being
-- forgotten resets nothing. The two tables that this replaces held unkeyed digests, which cannot
-- be converted, and nothing older than a day.
CREATE TABLE tallies (
    kind       TEXT NOT NULL,
    who        INTEGER NOT NULL,
    what       INTEGER NOT NULL,
    expires_at REAL NOT NULL
);
CREATE INDEX tallies_by_person ON tallies (kind, who);
DROP TABLE invitations;
DROP TABLE forfeit_wins;
