"""The turn that was played against the one that `hard` would play, from the seat's view alone."""

import math
import random
from dataclasses import dataclass
from statistics import fmean

from bot.engine.cards import full_deck
from bot.engine.legality import pile_moves, plays
from bot.engine.views import SeatView
from bot.players import bitset, hard
from bot.players.coach import drafted
from bot.players.levels import MatchScore, Plan
from bot.players.search.evaluation import Stakes
from bot.players.search.rollouts import Conditions, RolloutEnd, Sample, TurnEnd, play_out
from bot.players.search.sampling import samples

CHOOSING_SEED, CONFIRMING_SEED = 1, 2
"""Fixed, so that a review reads the same every time, and owes nothing to the deck."""
CHOOSING_SHARE = 0.3
FEWEST_SAMPLES, MOST_SAMPLES = 50, 1500
SAMPLE_COST = 25
"""Dealing a sample, in imagined turns."""
_NO_CARD = 0


@dataclass(frozen=True, slots=True, repr=False)  # No repr: it would put a hand in logs.
class Comparison:
    better: Plan
    played_chance: float
    better_chance: float
    error: float = 0.0
    """The standard error of `gap`."""
    worse_for_match: bool = False
    """Whether `better` risks so many points that the match is less likely to be won."""

    @property
    def gap(self) -> float:
        return self.better_chance - self.played_chance


def compare(view: SeatView, played: Plan, match: MatchScore | None, budget: int) -> Comparison:
    """Choose a turn on one sample and measure it on another, where the choice has no luck to keep.

    The seat must have no way out. `budget` is in imagined turns.
    """
    choosing = round(budget * CHOOSING_SHARE)
    better = hard.plan(view, CHOOSING_SEED, None, choosing)
    mine, other = PlanEnd.after(view, played), PlanEnd.after(view, better)
    outcomes: dict[PlanEnd, list[RolloutEnd]] = {mine: [], other: []}
    work = choosing
    for count, sample in enumerate(samples(view, random.Random(CONFIRMING_SEED)), 1):
        work += SAMPLE_COST
        for ending, so_far in outcomes.items():
            so_far.append(ending.play_out(view, sample))
            work += so_far[-1].turns
        if count == MOST_SAMPLES or (count >= FEWEST_SAMPLES and work >= budget):
            break

    def wins(ending: PlanEnd, score: MatchScore | None = None) -> list[float]:
        return list(map(Stakes(view, score).win_chance, outcomes[ending]))

    played_wins, better_wins = wins(mine), wins(other)
    gaps = [b - p for p, b in zip(played_wins, better_wins, strict=True)]
    variance = max(0.0, fmean(gap * gap for gap in gaps) - fmean(gaps) ** 2)
    return Comparison(
        better,
        fmean(played_wins),
        fmean(better_wins),
        math.sqrt(variance / (len(gaps) - 1)),
        match is not None and fmean(wins(other, match)) < fmean(wins(mine, match)),
    )


@dataclass(frozen=True, slots=True, repr=False)
class PlanEnd:
    """Where a plan leaves things, just before its draw or pass."""

    conditions: Conditions
    end: TurnEnd
    stays_in_hand: int = 0
    """Cards that a chain draw would not force, as a pile was left where it could have moved."""

    @classmethod
    def after(cls, view: SeatView, plan: Plan) -> "PlanEnd":
        public, draft = view.public, drafted(view, plan)
        end = TurnEnd(draft.table, draft.reach, draft.jokers, public.acted or bool(draft.moves))
        conditions = Conditions.of(public)
        if not (conditions.chain and public.stock and any(pile_moves(draft.piles))):
            return cls(conditions, end)
        unplayable = (card for card in full_deck() if not any(plays([card], draft.piles)))
        return cls(conditions, end, bitset.kinds(bitset.from_cards(unplayable)))

    def play_out(self, view: SeatView, sample: Sample) -> RolloutEnd:
        end = self.end
        if self.stays_in_hand and (card := sample.stock[-1] & self.stays_in_hand):
            # A rollout takes every pile as moved, so this draw is made here, and it draws a blank.
            end = end._replace(reach=bitset.add(end.reach, card))
            sample = sample._replace(stock=[*sample.stock[:-1], _NO_CARD])
        return play_out(self.conditions, sample, view.seat, end)
