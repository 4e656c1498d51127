-- The language of the admin who chose the channel, for a server that has none of its own.
ALTER TABLE announcements ADD COLUMN locale TEXT;
