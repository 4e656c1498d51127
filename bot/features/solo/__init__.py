"""Solo games: one person against computers, in their DM and with no clock."""
