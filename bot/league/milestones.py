"""Finds the winning streaks and personal bests of a match, in the figures that `/stats` shows."""

from bot.results.outcomes import NOTABLE_TURN, MatchOutcome, Milestone
from bot.results.standings import ALL_TIME
from bot.storage.database import Session
from bot.storage.stats import read_own_tallies, read_tallies

SHORTEST_STREAK = 3
GAMES_BEFORE_A_BEST = 3
"""With fewer, nearly any turn would be someone's best."""


async def find_milestones(session: Session, outcome: MatchOutcome) -> tuple[Milestone, ...]:
    """Call it before the match is recorded."""
    found = []
    for number, seat in enumerate(outcome.seats if outcome.listed else ()):
        long_turn = seat.best_turn >= NOTABLE_TURN
        if seat.player is None or seat.forfeit or not (seat.counted and (seat.won or long_turn)):
            continue
        if guild_id := outcome.scope.guild_id:
            before = await read_tallies(session, guild_id, ALL_TIME, seat.player)
        else:
            before = await read_own_tallies(session, seat.player)
        same_kind = before.get(outcome.opponents)
        streak = same_kind.streak + 1 if same_kind and seat.won else 0
        is_best = (
            long_turn
            and sum(tally.games for tally in before.values()) >= GAMES_BEFORE_A_BEST
            and all(seat.best_turn > tally.best_turn for tally in before.values())
        )
        if streak >= SHORTEST_STREAK or is_best:
            found.append(Milestone(number, streak if streak >= SHORTEST_STREAK else 0, is_best))
    return tuple(found)
