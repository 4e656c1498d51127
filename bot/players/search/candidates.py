"""A shortlist of the ways in which a turn could end. A big hand has tens of thousands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.engine.scoring import hand_penalty
from bot.engine.views import SeatView
from bot.players import bitset, easy, styles
from bot.players.draft import Draft, openings
from bot.players.search.rollouts import Sample, TurnEnd

SHORTLIST = 16
BEAM = 3
JOKER_IDENTITIES = 8
"""How many ways to play a drawn joker are tried, so that they do not fill the shortlist."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """Go on from `opening` until the table has the bitset `goal`."""

    opening: Draft
    goal: int

    def draft(self) -> Draft:
        draft = self.opening.copy()
        draft.play_up_to(self.goal)
        return easy.shed(draft) if draft.view.public.must_play else draft

    def turn_end(self) -> TurnEnd:
        opening = self.opening
        if opening.jokers:  # Making the moves shows how many jokers they use.
            opening = self.draft()
            return TurnEnd(opening.table, opening.reach, opening.jokers, _acted(opening))
        return TurnEnd(self.goal, opening.reach, 0, _acted(opening))


def shortlist(view: SeatView, samples: Sequence[Sample]) -> dict[TurnEnd, Candidate]:
    """Distinct candidates for a seat that cannot go out.

    The first is the `patient` style's, or the one that sheds most if a rival is already out.
    """
    found: dict[TurnEnd, Candidate] = {}
    for candidate in _candidates(view, samples):
        found.setdefault(candidate.turn_end(), candidate)
        if len(found) == SHORTLIST:
            break
    return found


def _acted(draft: Draft) -> bool:
    return draft.view.public.acted or bool(draft.moves)


def _candidates(view: SeatView, samples: Sequence[Sample]) -> Iterator[Candidate]:
    must_play, stock = view.public.must_play, view.public.stock
    starts = list(openings(view))
    if view.public.out and not view.team_is_out:
        cheapest = _cheapest_hand(starts[0])
        yield Candidate(cheapest, cheapest.table)
    for start in starts[:JOKER_IDENTITIES]:
        start.move_piles()
        reach = bitset.within_corners(start.table, start.reach)
        yield Candidate(start, styles.patient(start.table, reach, must_play, stock))
    start = starts[0]
    table, reach = start.table, bitset.within_corners(start.table, start.reach)
    for style in (styles.careful, styles.eager):
        yield Candidate(start, style(table, reach, must_play, stock))
    if start.jokers:
        spent = easy.shed(start.copy())
        yield Candidate(spent, spent.table)
    if must_play:
        for goal in islice(_dead_ends(table, reach), SHORTLIST):
            yield Candidate(start, goal)
    else:
        yield Candidate(start, table)
        for goal in _best_blocks(view, samples, table, reach):
            yield Candidate(start, goal)


def _cheapest_hand(start: Draft) -> Draft:
    """Of the turns that play all they can, the one whose cards left cost least."""
    goals = _dead_ends(start.table, bitset.within_corners(start.table, start.reach))
    drafts = (easy.shed(Candidate(start, goal).draft()) for goal in goals)
    return min(drafts, key=lambda draft: hand_penalty(draft.hand, start.view.public.rules.scoring))


def _dead_ends(table: int, reach: int) -> Iterator[int]:
    """The tables on which the hand has no play left."""
    waiting = [bitset.cascade(table, reach)]
    seen = set(waiting)
    while waiting:
        table = waiting.pop()
        if bitset.sides_taken(table) >= bitset.SIDES or table == reach:
            yield table
            continue
        for card in bitset.each_card(bitset.next_copies(table, reach)):
            if (after := bitset.cascade(table | card, reach)) not in seen:
                seen.add(after)
                waiting.append(after)


def _best_blocks(view: SeatView, samples: Sequence[Sample], table: int, reach: int) -> list[int]:
    """A beam search, card by card, for the tables that leave the next player furthest from out."""
    rival = (view.seat + 1) % view.public.players
    played = table ^ samples[0].table
    rivals = [bitset.add(sample.reaches[rival], played) for sample in samples]

    def sides_needed(after: int) -> int:
        total = 0
        for their_reach in rivals:
            their_reach = bitset.add(their_reach, after ^ table)
            total += bitset.sides_taken(their_reach)
            total += bitset.sides_taken(bitset.cascade(after, their_reach)) >= bitset.SIDES
        return total

    scores: dict[int, int] = {}
    beam = [table]
    while beam:
        steps = {now | card for now in beam for card in bitset.each_card(_playable(now, reach))}
        scored = {after: sides_needed(after) for after in sorted(steps)}
        beam = sorted(scored, key=scored.__getitem__, reverse=True)[:BEAM]
        scores |= {after: scored[after] for after in beam}
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _playable(table: int, reach: int) -> int:
    hand = bitset.next_copies(table, reach)
    return hand if bitset.sides_taken(table) < bitset.SIDES else hand & bitset.wanted(table)
