"""`/kings-admin check`: tries, on the real Discord, what games assume of it."""
