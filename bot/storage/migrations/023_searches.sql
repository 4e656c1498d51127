-- Who is looking for a game. A search that has ended stays until its person has been told.
CREATE TABLE searches (
    player INTEGER PRIMARY KEY REFERENCES players (id),
    facts  TEXT NOT NULL -- JSON
);
