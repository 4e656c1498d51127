"""Opening a night, and who is in it under which rules."""

from collections.abc import Collection
from dataclasses import replace

from bot.features.nights.rules.model import MOST_PEOPLE, Entrant, Night, Stage
from bot.features.nights.rules.refusals import NightRefusal
from bot.refusals import Refused
from bot.results.people import Person
from bot.tables.options import TIMINGS, Options, Pace

USUAL_GAMES, MOST_GAMES = 3, 10
REMINDER_SECONDS = 10 * 60
"""Before the start time; or halfway to it, if that is later."""


def night_options(usual: Options) -> Options:
    """A night's rules, given the server's."""
    return usual.amended(pairs=False, target=50, pace=Pace.LIVE)


def new_night(guild_id: int, channel_id: int, opener: Person, usual: Options, games: int) -> Night:
    """A night that has no id yet, and no time."""
    return Night(
        id=0,
        guild_id=guild_id,
        channel_id=channel_id,
        opener=opener.key,
        locale=opener.speaks,
        options=night_options(usual),
        game_count=games,
        people={opener.key: opener},
    )


def scheduled(night: Night, starts_in: float, now: float, unix_time: float) -> Night:
    """With neither `starts_in` nor a start of its own, it waits for Start."""
    if not (starts_in or night.starts_at):
        return replace(night, due_at=now + night.sign_up_seconds)
    start = night.starts_at or unix_time + starts_in
    remind_at = start - min(REMINDER_SECONDS, (start - unix_time) / 2)
    return replace(night, starts_at=start, remind_at=remind_at)


def join(night: Night, person: Person) -> Night:
    """Sign up, come back after being dropped, or agree to rules that have changed."""
    if person.key in night.to_seat and not night.ended:
        raise Refused(NightRefusal.ALREADY_IN)
    if night.ended or not (night.takes_entrants or night.is_playing(person.key)):
        raise Refused(NightRefusal.ENDED if night.ended else NightRefusal.LAST_GAME)
    if known := night.entrant(person.key):
        joins = known.joins + 1
        return night.with_entrant(person.key, agreed=night.options, dropped=False, joins=joins)
    if len(night.entrants) >= MOST_PEOPLE:
        raise Refused(NightRefusal.FULL, limit=MOST_PEOPLE)
    entrants = (*night.entrants, Entrant(person.key, night.options))
    return replace(night, entrants=entrants, people={**night.people, person.key: person})


def leave(night: Night, user_id: int) -> Night:
    _require_not_ended(night)
    entrant = night.entrant(night.key_of(user_id))
    if entrant is None or entrant.dropped:
        raise Refused(NightRefusal.NOT_IN)
    return drop(night, entrant.player)


def drop(night: Night, player: int) -> Night:
    """Someone who has been seated stays in the standings."""
    if any(player in table.players for tables in night.games for table in tables):
        return night.with_entrant(player, dropped=True)
    return replace(night, entrants=tuple(e for e in night.entrants if e.player != player))


def without_users(night: Night, user_ids: Collection[int | None]) -> Night:
    for key, person in night.people.items():
        if person.user_id in user_ids:
            night = drop(night, key)
    return night


def as_people_are_now(night: Night, excluded: Collection[int]) -> Night:
    """Whoever is forgotten is dropped. Neither they nor the `excluded` can go on to a title."""
    night = without_users(night, [None])
    if night.ended:
        return night
    keys = (each.player for each in night.entrants)
    out = (key for key in keys if key in excluded or night.people[key].user_id is None)
    return replace(night, excluded=frozenset(out))


def remove(night: Night, user_id: int, digest: int) -> Night:
    """They lose their place in the standings, and cannot join again."""
    entrant = night.entrant(night.key_of(user_id))
    if entrant is None or entrant.removed:
        raise Refused(NightRefusal.THEY_ARE_NOT_IN)
    night = drop(night.with_entrant(entrant.player, removed=True), entrant.player)
    return replace(night, kept_out=night.kept_out | {digest})


def let_back(night: Night, player: int, digest: int) -> Night:
    """They have their points again, and may join."""
    night = night.with_entrant(player, removed=False)
    return replace(night, kept_out=night.kept_out - {digest})


def set_options(night: Night, user_id: int, options: Options, *, admin: bool) -> Night:
    """Those who would have less time to move, or a rating at stake, have to join again."""
    require_organiser(night, user_id, admin=admin)
    if options.rules.pairs:
        raise Refused(NightRefusal.NO_PAIRS)
    night = replace(night.with_entrant(night.key_of(user_id), agreed=options), options=options)
    longer = TIMINGS[options.pace].lobby - night.sign_up_seconds
    if longer <= 0 or night.due_at is None or night.starts_at is not None:
        return night
    return replace(night, due_at=night.due_at + longer, sign_up_seconds=TIMINGS[options.pace].lobby)


def require_organiser(night: Night, user_id: int, *, admin: bool) -> None:
    """For what the opener or an admin may do before the start."""
    _require_not_ended(night)
    if night.stage != Stage.SIGN_UP:
        raise Refused(NightRefusal.ALREADY_STARTED)
    if not (admin or night.was_opened_by(user_id)):
        raise Refused(NightRefusal.OPENER_ONLY)


def require_moderator(night: Night, user_id: int, *, admin: bool) -> None:
    """Once there are points at stake, an opener has no say over their rivals or the night."""
    _require_not_ended(night)
    if not admin and night.stage != Stage.SIGN_UP:
        raise Refused(NightRefusal.ADMIN_ONLY)
    if not (admin or night.was_opened_by(user_id)):
        raise Refused(NightRefusal.OPENER_ONLY)


def _require_not_ended(night: Night) -> None:
    if night.ended:
        raise Refused(NightRefusal.ENDED)
