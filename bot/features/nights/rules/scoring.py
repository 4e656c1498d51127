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
    points: int
    penalty: float | None
    """For each deal, to the tenth that is shown. None before their first."""
    place: int | None
    """From 1, and shared by those who are level. None for someone excluded or removed."""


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
        counted = not seat.forfeit and (seat.counted or not outcome.listed)
        for_title = counted and verdict.decided_by_cards(table)
        scores.append(Score(table.key_at(number), share, *outcome.penalty_terms(seat), for_title))
    return tuple(scores)


def standings(night: Night) -> list[Total]:
    """By points, then by the lower penalty. Those who have no place come last."""
    earned = defaultdict(list)
    for score in (s for tables in night.games for table in tables for s in table.scores or ()):
        earned[score.player].append(score)
    points = {e.player: sum(score.share for score in earned[e.player]) for e in night.entrants}
    penalties = {player: _penalty(earned[player]) for player in points}
    ranked = [e.player for e in night.entrants if not (e.removed or e.player in night.excluded)]

    def rank(player: int) -> tuple[int, float]:
        """Someone who has had only walkovers is level with the best of those on their points."""
        level = (penalties[other] for other in ranked if points[other] == points[player])
        own = penalties[player]
        best = own if own is not None else min((p for p in level if p is not None), default=0)
        return -points[player], best

    ranks = {player: rank(player) for player in ranked}
    places = {
        player: 1 + sum(other < own for other in ranks.values()) for player, own in ranks.items()
    }
    totals = (Total(key, points[key], penalties[key], places.get(key)) for key in points)
    return sorted(totals, key=lambda total: total.place or math.inf)


def champions(night: Night) -> list[int]:
    """Those in first place, but for any who got there by forfeits and walkovers alone."""
    if night.stage != Stage.OVER:
        return []
    won = (table for tables in night.games for table in tables if table.has_winner)
    proven = {score.player for table in won for score in table.scores or () if score.for_title}
    first = (total for total in standings(night) if total.place == 1 and total.points)
    return [total.player for total in first if total.player in proven]


def _penalty(scores: list[Score]) -> float | None:
    deals = sum(score.deals for score in scores)
    return round(sum(score.penalty for score in scores) / deals, 1) if deals else None
