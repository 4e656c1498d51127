"""Penalties, and who wins a round or a match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.engine.cards import KING, Card
from bot.engine.rules import Rules, Scoring

JOKER_PENALTY = 25


class Ending(StrEnum):
    OUT = "out"
    BLOCKED = "blocked"


@dataclass(frozen=True, slots=True)
class Result:
    ending: Ending
    winners: tuple[int, ...]
    penalties: tuple[int, ...]


def card_penalty(card: Card, scoring: Scoring) -> int:
    if card.is_joker:
        return JOKER_PENALTY
    if scoring == Scoring.KINGS:
        return 10 if card.rank == KING else 1
    return min(card.rank, 10)


def hand_penalty(hand: Iterable[Card], scoring: Scoring) -> int:
    return sum(card_penalty(card, scoring) for card in hand)


def team_scores(rules: Rules, points: Sequence[int]) -> tuple[int, ...]:
    """For each seat, the points of its whole team."""
    teams = [rules.team_of(seat) for seat in range(len(points))]
    return tuple(
        sum(own for own, other in zip(points, teams, strict=True) if other == team)
        for team in teams
    )


def leaders(rules: Rules, points: Sequence[int]) -> tuple[int, ...]:
    """The seats whose teams have the fewest points."""
    scores = team_scores(rules, points)
    return tuple(seat for seat, score in enumerate(scores) if score == min(scores))


def score_round(rules: Rules, hands: Sequence[Sequence[Card]], out: int | None) -> Result:
    """Score a round in which seat `out` played its last card, or which blocked (None)."""
    penalties = [hand_penalty(hand, rules.scoring) for hand in hands]
    if out is None:
        return Result(Ending.BLOCKED, leaders(rules, penalties), tuple(penalties))
    winners = tuple(s for s in range(len(hands)) if rules.team_of(s) == rules.team_of(out))
    for seat in winners:
        penalties[seat] = 0
    return Result(Ending.OUT, winners, tuple(penalties))


def match_is_over(rules: Rules, totals: Sequence[int], target: int) -> bool:
    """Whether a match ends after a round that left these totals. Target 0 is a single round."""
    if not target:
        return True
    leading_teams = {rules.team_of(seat) for seat in leaders(rules, totals)}
    return max(team_scores(rules, totals)) >= target and len(leading_teams) == 1
