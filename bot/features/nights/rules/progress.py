"""A night from game to game: the start, each table's result, the breaks and the end."""

from dataclasses import replace

from bot.engine.rules import MIN_PLAYERS
from bot.features.nights.rules import entries, model, scoring
from bot.features.nights.rules.draw import draw_tables
from bot.features.nights.rules.model import CalledOff, Night, NightTable, Score, Stage
from bot.features.nights.rules.refusals import NightRefusal
from bot.refusals import Refused
from bot.results.people import Person
from bot.tables import verdict
from bot.tables.model import Moment, Table
from bot.tables.modes import timing_of

BREAK_SECONDS = 60
TURNS_UNTIL_LAST_DEAL = 15
"""A game's time, in full turns of its pace: 30 minutes when live."""
PUT_AWAY_SECONDS = 60
"""The tables' endings are posted first, as a message would reopen an archived thread."""
LATEST_START_SECONDS = 3600
"""If the bot was down until longer than this after the start time, nobody is still waiting."""


def start(night: Night, moment: Moment, user_id: int, *, admin: bool) -> Night:
    entries.require_organiser(night, user_id, admin=admin)
    if night.missing:
        raise Refused(NightRefusal.TOO_FEW, limit=model.FEWEST_PEOPLE)
    return _begin_game(night, moment)


def cancel(night: Night, now: float, by: Person) -> Night:
    people = {**night.people, by.key: by}
    return replace(_call_off(night, now), cancelled_by=by.key, people=people)


def call_off(night: Night, now: float, why: CalledOff) -> Night:
    return night if night.ended else replace(_call_off(night, now), called_off=why)


def undealt(night: Night) -> list[int]:
    tables = enumerate(night.tables)
    return [number for number, table in tables if table.table_id is None and table.scores is None]


def is_overdue(night: Night) -> bool:
    """Whether there is something to do, whatever the time."""
    return bool(undealt(night)) or _is_deserted(night)


def awaits_deal(night: Night) -> bool:
    """Whether it is waiting for a time at which a game begins by itself."""
    may_start = night.starts_at is not None and not night.missing
    return night.stage == Stage.BREAK or may_start


def act_on_time(night: Night, moment: Moment, clock_behind: float) -> Night:
    due = night.next_date - clock_behind if night.next_date else night.due_at
    unix_time = moment.now + clock_behind
    if _is_deserted(night):
        return call_off(night, moment.now, CalledOff.OPENER_GONE)
    if due is None or moment.now < due:
        return night
    if night.ended:
        return replace(night, due_at=None)
    if night.stage == Stage.BREAK:
        enough = len(night.to_seat) >= MIN_PLAYERS
        return _begin_game(night, moment) if enough else _end(night, moment.now, Stage.OVER)
    if night.remind_at and night.starts_at and unix_time < night.starts_at:
        reminded = tuple(replace(each, reminded=True) for each in night.entrants)
        return replace(night, entrants=reminded, remind_at=None)
    if night.starts_at and unix_time >= night.starts_at + LATEST_START_SECONDS:
        return call_off(night, moment.now, CalledOff.BOT_DOWN)
    if night.missing:
        return call_off(night, moment.now, CalledOff.TOO_FEW)
    if night.starts_at is None:
        return call_off(night, moment.now, CalledOff.NOT_STARTED)
    return _begin_game(night, moment)


def record_table(night: Night, now: float, table: Table) -> Night:
    """Enter a closed table's result. Whoever is away from it is dropped."""
    number = next((n for n, each in enumerate(night.tables) if each.table_id == table.id), None)
    if number is None:
        return night
    for seat in table.seats:
        if seat.away and seat.player:
            night = entries.drop(night, seat.player)
    scores, has_winner = scoring.scores_of(table), bool(verdict.winners(table))
    return _after_table(night.with_table(number, scores=scores, has_winner=has_winner), now)


def skip_table(night: Night, now: float, number: int) -> Night:
    """A table cannot be played. Those who are still there are level, as if it had been ended."""
    there = [key for key in night.tables[number].players if key in night.to_seat]
    scores = tuple(Score(key, model.FULL_SHARE // 2) for key in there)
    return _after_table(night.with_table(number, scores=scores), now)


def _is_deserted(night: Night) -> bool:
    empty = night.stage == Stage.SIGN_UP and not night.entrants
    return empty and night.opener is not None and night.people[night.opener].user_id is None


def _call_off(night: Night, now: float) -> Night:
    """Tables that have been dealt play on."""
    for number in undealt(night):
        night = night.with_table(number, scores=())
    return _end(night, now, Stage.CANCELLED)


def _begin_game(night: Night, moment: Moment) -> Night:
    players = night.to_seat
    if night.games:
        players = [total.player for total in scoring.standings(night) if total.player in players]
    else:
        players = moment.rng.sample(players, len(players))
    earlier = [table.players for tables in night.games for table in tables]
    return replace(
        _without_deadlines(night),
        stage=Stage.PLAYING,
        games=(*night.games, tuple(map(NightTable, draw_tables(players, earlier)))),
        last_deal_at=moment.now + TURNS_UNTIL_LAST_DEAL * timing_of(night.options).turn,
    )


def _after_table(night: Night, now: float) -> Night:
    if any(table.scores is None for table in night.tables):
        return night
    if night.ended:
        return _end(night, now, night.stage)
    if len(night.games) == night.game_count:
        return _end(night, now, Stage.OVER)
    return replace(night, stage=Stage.BREAK, due_at=now + BREAK_SECONDS)


def _end(night: Night, now: float, stage: Stage) -> Night:
    night = replace(_without_deadlines(night), opener_digest=None, kept_out=frozenset())
    return replace(night, stage=stage, ended_at=now, due_at=now + PUT_AWAY_SECONDS)


def _without_deadlines(night: Night) -> Night:
    return replace(night, starts_at=None, remind_at=None, due_at=None)
