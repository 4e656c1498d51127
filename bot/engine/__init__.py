"""The rules of Kings in the Corner: pure, immutable, and on the standard library alone."""

from bot.engine.legality import IllegalMove, legal_entries
from bot.engine.moves import NotationError, parse_entry
from bot.engine.records import record_from_json, record_to_json
from bot.engine.rounds import replay

__all__ = [
    "IllegalMove",
    "NotationError",
    "legal_entries",
    "parse_entry",
    "record_from_json",
    "record_to_json",
    "replay",
]
