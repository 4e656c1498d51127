"""The first lesson and the daily puzzle. Both sit on the engine, and use no table."""
