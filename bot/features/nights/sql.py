"""Saving a night, reading it back, and what is kept of it."""

import logging
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from bot.features.nights.rules import entries, scoring
from bot.features.nights.rules.model import Night, Stage
from bot.results.standings import ALL_TIME
from bot.storage.database import Session
from bot.storage.kept import KeptData
from bot.storage.people import people_by_key, save_person
from bot.storage.seasons import current_season

log = logging.getLogger(__name__)

_FACTS = TypeAdapter(Night)
_UNCOUNTED = """put_away AND season IS NULL AND NOT EXISTS (
    SELECT 1 FROM night_players WHERE night_id = nights.id AND title
)"""
_EXPIRE = (
    f"""
    UPDATE nights SET kept_since = :now WHERE id IN (
        SELECT id FROM nights WHERE {_UNCOUNTED} AND kept_since IS NULL LIMIT 500
    )
    """,
    f"""
    DELETE FROM nights WHERE id IN (
        SELECT id FROM nights WHERE {_UNCOUNTED} AND kept_since <= :cutoff LIMIT 10
    )
    """,
)
"""A night that gave points or a title is kept as results are."""


class SeasonPoints(NamedTuple):
    rank: int
    player: int
    points: int
    nights: int
    titles: int


async def save(session: Session, old: Night | None, new: Night) -> Night:
    """A new night (`old` is None) is given its id."""
    for key in new.people.keys() - (old.people.keys() if old else set()):
        await save_person(session, new.people[key], only_if_new=True)
    if old is None:
        adding = "INSERT INTO nights (guild_id, channel_id) VALUES (?, ?) RETURNING id"
        ((night_id,),) = await session.all(adding, (new.guild_id, new.channel_id))
        new = replace(new, id=night_id)
    new = replace(new, version=new.version + 1)
    facts = _FACTS.dump_json(new).decode()
    session.queue("UPDATE nights SET facts = ? WHERE id = ?", (facts, new.id))
    if old and old.stage != new.stage == Stage.OVER and new.options.rated:
        season = await current_season(session, new.guild_id)
        session.queue("UPDATE nights SET season = ? WHERE id = ?", (season, new.id))
    session.queue("DELETE FROM night_players WHERE night_id = ?", (new.id,))
    titled = scoring.champions(new) if new.options.rated else []
    figures = {
        total.player: (total.place if new.stage == Stage.OVER else None, total.points)
        for total in scoring.standings(new)
    }
    rows = [(new.id, key, *figures.get(key, (None, None)), key in titled) for key in new.named]
    await session.run_many("INSERT INTO night_players VALUES (?, ?, ?, ?, ?)", rows)
    return new


async def load(session: Session, night_id: int) -> Night | None:
    """With its people as they are now. None if it is gone, or cannot be read."""
    row = await session.one("SELECT CAST(facts AS BLOB) FROM nights WHERE id = ?", (night_id,))
    if row is None:
        return None
    try:
        night = _FACTS.validate_json(row[0])
    except ValidationError:
        log.error("night=%d cannot be read, and is left out", night_id)
        return None
    people = await people_by_key(session, night.named)
    excluded = await session.all(
        """
        SELECT player FROM night_players JOIN exclusions USING (player)
        WHERE night_id = ? AND guild_id = ?
        """,
        (night_id, night.guild_id),
    )
    return entries.as_people_are_now(replace(night, people=people), {key for (key,) in excluded})


async def put_away(session: Session, night_id: int) -> None:
    await session.run("UPDATE nights SET put_away = 1 WHERE id = ?", (night_id,))


async def load_in_use(session: Session) -> dict[int, Night]:
    rows = await session.all("SELECT id FROM nights WHERE NOT put_away")
    return {id_: night for (id_,) in rows if (night := await load(session, id_))}


async def load_latest(session: Session, channel_id: int) -> Night | None:
    ((id_,),) = await session.all("SELECT max(id) FROM nights WHERE channel_id = ?", (channel_id,))
    return await load(session, id_)


async def count_titles(session: Session, guild_id: int | None, user_id: int) -> int:
    ((count,),) = await session.all(
        """
        SELECT count(*) FROM night_players JOIN nights ON id = night_id
        WHERE guild_id = ? AND title AND player = (SELECT id FROM players WHERE user_id = ?)
        """,
        (guild_id, user_id),
    )
    return int(count)


async def season_points(session: Session, guild_id: int, season: int) -> list[SeasonPoints]:
    """Best first. Forgotten and excluded people are left out."""
    rows = await session.all(
        f"""
        SELECT rank() OVER (ORDER BY sum(points) DESC, sum(title) DESC, count(*)), player,
            sum(points), count(*), sum(title)
        FROM nights JOIN night_players ON night_id = nights.id
        JOIN players ON players.id = player AND user_id IS NOT NULL
        WHERE guild_id = :guild AND season {"NOT NULL" if season == ALL_TIME else "= :season"}
            AND place NOT NULL
            AND player NOT IN (SELECT player FROM exclusions WHERE guild_id = :guild)
        GROUP BY player ORDER BY 1, player
        """,
        {"guild": guild_id, "season": season},
    )
    return [SeasonPoints(*row) for row in rows]


async def _export(session: Session, key: int) -> dict[str, Any]:
    rows = await session.all(
        """
        SELECT id AS night, CAST(guild_id AS TEXT) AS server_id, place, points,
            title, json_extract(facts, '$.opener') IS player AS opened
        FROM night_players JOIN nights ON id = night_id WHERE player = ? ORDER BY id
        """,
        (key,),
    )
    flags = ("title", "opened")
    return {"nights": [dict(row) | {flag: bool(row[flag]) for flag in flags} for row in rows]}


KEPT = KeptData(
    export=_export,
    expire=_EXPIRE,
    drop_server=[
        "DELETE FROM nights WHERE id IN (SELECT id FROM nights WHERE guild_id = :guild LIMIT 10)"
    ],
    needs_person="""EXISTS (
        SELECT 1 FROM night_players JOIN nights ON nights.id = night_id
        WHERE player = players.id AND NOT put_away
    )""",
)
