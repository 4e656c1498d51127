"""Enters a closed table's result in the league."""

from collections.abc import Callable
from dataclasses import replace

from bot.league.milestones import find_milestones
from bot.results.outcomes import MatchOutcome, RatingChange
from bot.results.ratings import rate, rating_changes
from bot.results.standings import ALL_TIME
from bot.storage import results
from bot.storage.database import Session
from bot.storage.ratings import read_skills, write_skills
from bot.storage.seasons import current_season
from bot.storage.tallies import Tally
from bot.tables import verdict
from bot.tables.model import Table

_FORFEIT_WINS = Tally("forfeit win")


async def record_result(
    digest: Callable[..., int], now: Callable[[], float], session: Session, table: Table
) -> Table:
    if not verdict.is_scored(table):
        await results.mark_unscored(session, table.id, now())
        return table
    for seat in table.present:
        table = await _limit_forfeit_wins(session, table, seat, digest, now())
    outcome = verdict.outcome(table, now())
    table = replace(table, milestones=await find_milestones(session, outcome))
    return replace(table, rating_changes=await record_match(session, outcome))


async def _limit_forfeit_wins(
    session: Session, table: Table, seat: int, digest: Callable[..., int], now: float
) -> Table:
    """Mark a win over a leaver that is past the day's limit, and count one that is within it."""
    keys = verdict.leavers_beaten(table, seat)
    if not (keys and verdict.is_listed(table)) or verdict.why_uncounted(table, seat):
        return table
    leavers = {digest(table.people[key].user_id) for key in keys}
    winner = digest(table.scope.key, table.people[table.key_at(seat)].user_id)
    beaten = await _FORFEIT_WINS.of(session, winner, now)
    if max(map(beaten.count, leavers)) >= verdict.WINS_OVER_ONE_LEAVER:
        return table.with_seat(seat, repeats_forfeit=True)
    for leaver in leavers:
        await _FORFEIT_WINS.add(session, winner, leaver, until=now + verdict.REPEAT_SECONDS)
    return table


async def record_match(session: Session, outcome: MatchOutcome) -> tuple[RatingChange, ...]:
    """Store a match in the current season, and return the rating changes in seat order.

    A table counts once: recording it again changes nothing, and returns the same changes.
    """
    season = await current_season(session, outcome.scope.key)
    match_id = await results.add_match(session, outcome, season)
    if match_id is None:
        return await results.read_rating_changes(session, outcome.table_id)
    changes = await _update_ratings(session, outcome, season) if outcome.moves_ratings else ()
    await results.add_results(session, match_id, outcome, changes)
    if outcome.listed:
        await results.add_to_standings(session, outcome, (season, ALL_TIME))
    return changes


async def _update_ratings(
    session: Session, outcome: MatchOutcome, season: int
) -> tuple[RatingChange, ...]:
    people = [seat.player for seat in outcome.seats if seat.player is not None]
    before = await read_skills(session, outcome.scope.key, season, people)
    after = rate(outcome.seats, before)
    await write_skills(session, outcome.scope.key, season, after)
    return rating_changes(before, after)
