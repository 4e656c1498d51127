"""What a seat earns, and the order in which that puts a night's players."""

import math
from collections import defaultdict
from dataclasses import dataclass

from bot.features.nights.rules.model import FULL_SHARE, Night, Score, Stage
from bot.tables import verdict
from bot.tables.model import Table


@dataclass(frozen=True, slots=True)
class Total:
    player: int
    share: int
    penalty: float | None
    """For each deal. None before their first."""

    @property
    def points(self) -> float:
        return self.share / FULL_SHARE


def scores_of(table: Table) -> tuple[Score, ...]:
    """The share of its opponents that each seat beat; a level one counts half.

    Whoever is away gets nothing. At a table that was ended unscored, the others are all level.
    """
    outcome, scored = verdict.outcome(table, 0), verdict.is_scored(table)
    places = [seat.place if scored else int(seat.forfeit) for seat in outcome.seats]
    scores = []
    for number, seat in enumerate(outcome.seats):
        own, others = places[number], places[:number] + places[number + 1 :]
        halves = 0 if seat.forfeit else sum((own < other) + (own <= other) for other in others)
        share = FULL_SHARE * halves // (2 * len(others))
        scores.append(Score(table.key_at(number), share, *outcome.penalty_terms(seat)))
    return tuple(scores)


def standings(night: Night) -> list[Total]:
    """By points, then by the lower penalty for each deal, then by who signed up first."""
    earned = defaultdict(list)
    for score in (s for tables in night.games for table in tables for s in table.scores or ()):
        earned[score.player].append(score)
    totals = [_total(each.player, earned[each.player]) for each in night.entrants]
    return sorted(totals, key=lambda t: (-t.share, math.inf if t.penalty is None else t.penalty))


def champion(night: Night) -> int | None:
    """There is none if no table had a winner, as when all but one person stayed away."""
    contested = any(table.has_winner for tables in night.games for table in tables)
    return standings(night)[0].player if night.stage == Stage.OVER and contested else None


def _total(player: int, scores: list[Score]) -> Total:
    deals, penalty = sum(score.deals for score in scores), sum(score.penalty for score in scores)
    return Total(player, sum(score.share for score in scores), penalty / deals if deals else None)
