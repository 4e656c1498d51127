-- The chips that a seat won. NULL under any other scoring.
ALTER TABLE results ADD COLUMN chips INTEGER;
