"""Penalties, shares of the pot, and who wins a round or a match."""

from collections.abc import Callable, Iterable, Sequence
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
    """Each seat's own. Under chips, all that it paid in the round."""
    won: tuple[int, ...] | None = None
    """Under chips alone: each seat's share of the pot. Partners both show their team's."""

    @property
    def points(self) -> tuple[int, ...]:
        """What the round adds to each seat's total in the match."""
        return self.penalties if self.won is None else self.won


def card_penalty(card: Card, scoring: Scoring) -> int:
    if scoring == Scoring.CHIPS:
        return 1
    if card.is_joker:
        return JOKER_PENALTY
    if scoring == Scoring.KINGS:
        return 10 if card.rank == KING else 1
    return min(card.rank, 10)


def hand_penalty(hand: Iterable[Card], scoring: Scoring) -> int:
    return sum(card_penalty(card, scoring) for card in hand)


def team_scores(rules: Rules, points: Sequence[int]) -> tuple[int, ...]:
    """For each seat, its team's score, from each seat's `Result.points` or their totals."""
    # Partners add up their penalties, but each already shows the team's one share of a pot.
    return _by_team(rules, points, max if rules.scoring.highest_wins else sum)


def rank_keys(rules: Rules, points: Sequence[int]) -> tuple[int, ...]:
    """For each seat, a key that sorts its team's score best first, under any scoring."""
    scores = team_scores(rules, points)
    return tuple(-score for score in scores) if rules.scoring.highest_wins else scores


def leaders(rules: Rules, points: Sequence[int]) -> tuple[int, ...]:
    """The seats whose teams have the best score."""
    return _lowest(rank_keys(rules, points))


def match_is_over(rules: Rules, totals: Sequence[int], target: int) -> bool:
    """Whether a match ends after a round that left these totals. Target 0 is a single round."""
    if not target:
        return True
    reached = max(team_scores(rules, totals)) >= target
    return reached and _count_teams(rules, leaders(rules, totals)) == 1


def round_winners(rules: Rules, held: Sequence[int]) -> tuple[int, ...]:
    """From the `hand_penalty` of each seat: the teams that are out, or else the cheapest hands."""
    return _lowest(_by_team(rules, held, sum if all(held) else min))


def score_round(rules: Rules, held: Sequence[int], paid: Sequence[int]) -> Result:
    """From the `hand_penalty` of each seat, and the chips that it has paid so far."""
    winners = round_winners(rules, held)
    ending, free = (Ending.BLOCKED, ()) if all(held) else (Ending.OUT, winners)
    owed = [0 if seat in free else cost for seat, cost in enumerate(held)]
    if rules.scoring != Scoring.CHIPS:
        return Result(ending, winners, tuple(owed))
    penalties = tuple(so_far + now for so_far, now in zip(paid, owed, strict=True))
    share = sum(penalties) // _count_teams(rules, winners)
    won = tuple(share if seat in winners else 0 for seat in range(len(held)))
    return Result(ending, winners, penalties, won)


def _by_team(
    rules: Rules, points: Sequence[int], combine: Callable[[Iterable[int]], int]
) -> tuple[int, ...]:
    if not rules.pairs:
        return tuple(points)
    teams = rules.teams(len(points))
    return tuple(
        combine(own for own, other in zip(points, teams, strict=True) if other == team)
        for team in teams
    )


def _lowest(scores: Sequence[int]) -> tuple[int, ...]:
    lowest = min(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == lowest)


def _count_teams(rules: Rules, seats: Sequence[int]) -> int:
    """How many teams these seats make, where partners come together."""
    return len(seats) // 2 if rules.pairs else len(seats)
