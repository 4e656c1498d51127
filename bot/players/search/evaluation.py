"""What the end of a round is worth to a seat: the round itself, or its chances in the match."""

import math
from collections.abc import Sequence
from functools import cache
from operator import add

from bot.engine.cards import ACE, JOKER, Card
from bot.engine.rules import Scoring
from bot.engine.scoring import card_penalty, rank_keys, round_winners, score_round
from bot.engine.views import SeatView
from bot.players import bitset
from bot.players.levels import MatchScore
from bot.players.search.rollouts import RolloutEnd

SWING = {Scoring.FACE: 2.5, Scoring.KINGS: 1.2, Scoring.CHIPS: 2.5}
"""A lead of this, times the root of the points still to go, makes a win e times as likely."""


class Stakes:
    """What one seat is playing for, from one position."""

    def __init__(self, view: SeatView, match: MatchScore | None) -> None:
        self._rules, self._seat, self._paid = view.public.rules, view.seat, view.public.paid
        self._match = match if match and match.target else None
        self._costs = _costs(self._rules.scoring)
        self._joker_cost = card_penalty(JOKER, self._rules.scoring)
        self._just_hands = not (self._rules.pairs or self._rules.scoring == Scoring.CHIPS)
        teams = self._rules.teams(view.public.players)
        self._team, self._team_count = teams[view.seat], len(set(teams))
        self._own_seats = {seat for seat, team in enumerate(teams) if team == self._team}

    def win_chance(self, outcome: RolloutEnd) -> float:
        """From 0, a sure loss, to 1."""
        if self._match:
            return self._match_chance(self._match, self.points(outcome))
        if outcome.out:
            return not self._own_seats.isdisjoint(outcome.out)
        return self._seat in round_winners(self._rules, self._held(outcome))

    def points(self, outcome: RolloutEnd) -> Sequence[int]:
        """What the round adds to each seat's total."""
        held = self._held(outcome)
        if self._just_hands:  # The usual case, which is too frequent to build a `Result` for.
            return held
        # Who pays a chip changes no total, so all that the rollout paid is put down to seat 0.
        paid = (self._paid[0] + outcome.turns_without_play, *self._paid[1:])
        return score_round(self._rules, held, paid).points

    def _match_chance(self, match: MatchScore, points: Sequence[int]) -> float:
        totals = list(map(add, match.totals, points))
        # The first seats are one of each team.
        keys = rank_keys(self._rules, totals)[: self._team_count]
        to_go, best = match.target - max(map(abs, keys)), min(keys)
        if to_go <= 0:
            return (keys[self._team] == best) / keys.count(best)
        swing = SWING[self._rules.scoring] * math.sqrt(to_go + 10)
        chances = [math.exp((best - key) / swing) for key in keys]
        return chances[self._team] / sum(chances)

    def _held(self, outcome: RolloutEnd) -> list[int]:
        """The penalty of each hand."""
        held = [0] * len(outcome.reaches)
        for seat, reach in enumerate(outcome.reaches):
            if seat not in outcome.out:
                hand, penalty = reach ^ outcome.table, self._joker_cost * outcome.jokers[seat]
                for cost, cards in self._costs:
                    penalty += cost * (hand & cards).bit_count()
                held[seat] = penalty
        return held


@cache
def _costs(scoring: Scoring) -> list[tuple[int, int]]:
    """Each binary digit of a card's penalty, with the cards that have it."""
    ranks = [
        (card_penalty(Card(rank, "S"), scoring), cards)
        for rank, cards in enumerate(bitset.LOW_TO_HIGH, ACE)
    ]
    return [(digit, sum(cards for cost, cards in ranks if cost & digit)) for digit in (1, 2, 4, 8)]
