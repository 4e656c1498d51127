"""Seeded random play, under every combination of the rules."""

import itertools
import random

from bot.engine.legality import legal_entries
from bot.engine.moves import PileMove, Play
from bot.engine.rounds import new_round
from bot.engine.rules import VARIANTS, DrawRule, Rules, Scoring

ALL_RULES = [
    Rules(draw, scoring, *flags)
    for draw in DrawRule
    for scoring in Scoring
    for flags in itertools.product([False, True], repeat=len(VARIANTS))
]
SOME_RULES = random.Random(0).sample(ALL_RULES, 192)
"""For checks that are too slow to make under every combination."""


def positions(rules, seed, eagerness=None, players=None):
    """Every position of one round. A low `eagerness` to play makes big hands and stalls."""
    rng = random.Random(seed)
    players = players or rng.choice(rules.table_sizes)
    eagerness = rng.random() if eagerness is None else eagerness
    current = new_round(rules, players, rng, rng.randrange(players))
    yield current
    while entries := legal_entries(current.state):
        eager = rng.random() < eagerness
        liked = [e for e in entries if isinstance(e.move, Play | PileMove) == eager]
        current = current.after(rng.choice(liked or entries))
        yield current
