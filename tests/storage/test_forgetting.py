"""Forgetting a person, and exporting what is kept about them."""

import json
import random

from bot.results.standings import Measure
from bot.storage import forgetting
from bot.storage.forgetting import forget, scrub
from bot.storage.people import find_person, set_dm_channel
from bot.storage.ratings import read_skills
from bot.storage.retention import sweep
from tests.support.league import GUILD, NOW, OTHER_GUILD, League, bytes_on_disk

USER, DM = 812345678901234567, 912345678901234567


async def forget_now(league, *keys):
    async with league.database.transaction() as session:
        await forget(session, keys)
    return await scrub(league.database)


async def test_no_trace_of_the_forgotten_stays_in_the_file_or_its_log(league):
    """With this many people and this seed, page splits leave stale copies of two ids about."""
    rng = random.Random(4)
    ids = [rng.randrange(10**17, 10**18) for _ in range(3000)]
    async with league.database.transaction() as session:
        await session.run_many(
            "INSERT INTO players (user_id, name) VALUES (?, ?)", [(u, f"Name{u}") for u in ids]
        )
        await session.run_many(
            "UPDATE players SET nicknames = ?, dm_channel_id = ? WHERE user_id = ?",
            [(json.dumps({GUILD: f"Nick{u}"}), u + 1, u) for u in rng.sample(ids, len(ids))],
        )

    def traces(user_ids):
        disk = bytes_on_disk(league.database)
        forms = [
            (b"Name%d" % u, b"Nick%d" % u, u.to_bytes(8), (u + 1).to_bytes(8)) for u in user_ids
        ]
        return sum(form in disk for each in forms for form in each)

    assert await forget_now(league, *range(1, len(ids) + 1, 10))
    assert traces(ids[::10]) == 0
    assert traces(ids[1:11:2]) == 5 * 4


async def test_a_scrub_that_a_long_read_held_up_is_finished_by_the_sweep(league, monkeypatch):
    monkeypatch.setattr(forgetting, "_CHECKPOINT_TRIES", 1)
    key = await league.person(USER, "Zeb", username="Zebedee")
    async with league.database.snapshot() as session:
        await find_person(session, USER)
        assert not await forget_now(league, key)
    assert b"Zebedee" in bytes_on_disk(league.database)
    await sweep(league.database, NOW)
    assert b"Zebedee" not in bytes_on_disk(league.database)


async def test_forgetting_leaves_other_peoples_results_whole(league):
    ann, bob = await league.people(2)
    await league.play(ann, bob, times=2)
    await league.play(bob, ann)
    history = (await league.history(bob)).matches
    before = (await league.board(Measure.RATING, viewer=bob)).own
    await forget_now(league, ann)
    (after,) = (await league.board(Measure.RATING)).rows
    assert (after.games, after.wins, after.rating) == (before.games, before.wins, before.rating)
    assert (await league.history(bob)).matches == history
    assert await league.recomputed_skills(1) == await league.read(read_skills, 1, [ann, bob])


async def test_a_forgotten_person_comes_back_as_a_stranger(league):
    key = await league.person(USER, "Zebedee")
    await forget_now(league, key)
    assert await league.person(USER, "Zebedee") > key


async def test_an_export_has_every_server_and_nobody_else(league):
    key, other = (
        await league.person(USER, "Zebedee", "Zeb", "zeb_1"),
        await league.person(77001, "Quentin"),
    )
    await league.play(key, other)
    await League(league.database, OTHER_GUILD).play(other, key, listed=False)
    async with league.database.transaction() as session:
        await set_dm_channel(session, key, DM)
    data = json.loads(await league.export(USER))
    assert (data["user_id"], data["dm_channel_id"]) == (str(USER), str(DM))
    assert (data["username"], data["nicknames"]) == ("zeb_1", {"100": "Zeb"})
    assert [(r["server_id"], r["won"]) for r in data["results"]] == [("100", True), ("200", False)]
    assert [r["rating"] for r in data["ratings"]] == [data["results"][0]["rating_after"]]
    assert data["results"][0]["ended_at"] == "2027-01-15T08:00:00+00:00"
    assert "Quentin" not in json.dumps(data)
    assert "77001" not in json.dumps(data)
