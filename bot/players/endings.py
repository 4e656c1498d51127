"""A shortlist of the ways in which a turn could end. A big hand has tens of thousands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.engine.views import SeatView
from bot.players import easy, styles, tally
from bot.players.draft import Draft, openings
from bot.players.rollouts import Choice, World

SHORTLIST = 16
BEAM = 3


@dataclass(frozen=True, slots=True)
class Ending:
    """Go on from `opening` until the table has the tally `goal`."""

    opening: Draft
    goal: int

    def draft(self) -> Draft:
        draft = self.opening.copy()
        draft.play_up_to(self.goal)
        return easy.shed(draft) if draft.view.public.must_play else draft

    def choice(self) -> Choice:
        opening = self.opening
        if opening.jokers:  # Only the real turn says how many it spends.
            opening = self.draft()
            return Choice(opening.table, opening.reach, opening.jokers, _acted(opening))
        return Choice(self.goal, opening.reach, 0, _acted(opening))


def shortlist(view: SeatView, guesses: Sequence[World]) -> dict[Choice, Ending]:
    """Distinct endings for a seat that cannot go out, the rule of thumb's first."""
    found: dict[Choice, Ending] = {}
    for ending in _endings(view, guesses):
        found.setdefault(ending.choice(), ending)
        if len(found) == SHORTLIST:
            break
    return found


def _acted(draft: Draft) -> bool:
    return draft.view.public.acted or bool(draft.moves)


def _endings(view: SeatView, guesses: Sequence[World]) -> Iterator[Ending]:
    must_play = view.public.must_play
    starts = list(openings(view))
    for start in starts:
        start.move_piles()
        reach = tally.within_corners(start.table, start.reach)
        yield Ending(start, styles.careful(start.table, reach, must_play))
    start = starts[0]
    table, reach = start.table, tally.within_corners(start.table, start.reach)
    yield Ending(start, styles.eager(table, reach, must_play))
    if start.jokers:
        spent = easy.shed(start.copy())
        yield Ending(spent, spent.table)
    if must_play:
        for goal in islice(_dead_ends(table, reach), SHORTLIST):
            yield Ending(start, goal)
    else:
        yield Ending(start, table)
        for goal in _most_awkward(view, guesses, table, reach):
            yield Ending(start, goal)


def _dead_ends(table: int, reach: int) -> Iterator[int]:
    """The tables on which the hand has no play left."""
    waiting = [tally.cascade(table, reach)]
    seen = set(waiting)
    while waiting:
        table = waiting.pop()
        if tally.sides_taken(table) >= tally.SIDES or table == reach:
            yield table
            continue
        for card in tally.singles(tally.next_copies(table, reach)):
            if (after := tally.cascade(table | card, reach)) not in seen:
                seen.add(after)
                waiting.append(after)


def _most_awkward(view: SeatView, guesses: Sequence[World], table: int, reach: int) -> list[int]:
    """A beam search, card by card, for the tables that leave the next player furthest from out."""
    rival = (view.seat + 1) % view.public.players
    played = table ^ guesses[0].table
    rivals = [tally.add(world.reaches[rival], played) for world in guesses]

    def sides_needed(after: int) -> int:
        total = 0
        for their_reach in rivals:
            their_reach = tally.add(their_reach, after ^ table)
            total += tally.sides_taken(their_reach)
            total += tally.sides_taken(tally.cascade(after, their_reach)) >= tally.SIDES
        return total

    scores: dict[int, int] = {}
    beam = [table]
    while beam:
        steps = {now | card for now in beam for card in tally.singles(_playable(now, reach))}
        scored = {after: sides_needed(after) for after in sorted(steps)}
        beam = sorted(scored, key=scored.__getitem__, reverse=True)[:BEAM]
        scores |= {after: scored[after] for after in beam}
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _playable(table: int, reach: int) -> int:
    hand = tally.next_copies(table, reach)
    return hand if tally.sides_taken(table) < tally.SIDES else hand & tally.wanted(table)
