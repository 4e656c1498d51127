"""What a release stored, and the buttons that it posted, work in this one.

Each `.sql` file here is a `.dump` of a release's database, with its `user_version` added. It was
made by playing on the test server, whose ids are the same in every run. Never edit one.
"""

import hashlib

import pytest

from bot.results.people import Profile
from bot.storage.schema import migrations
from bot.tables.model import Closure
from tests.support.nights import Evening
from tests.support.play import board, hand, play_on, press_next, table_at
from tests.support.puzzles import shown, solve
from tests.support.releases import start_from

RELEASED_MIGRATIONS = [
    "fbe0a9883b0f41a1b0c0834003a3c1ef2ff5dd9813be4014bf521716becdb63c",
    "82b69be74cb06d2b5a90d951fae978e763b624a0086bc0c1e7423555c760f935",
    "4e9e10439a94d94e443dad46a358f394d70ed04437d8c185c12ce55370ad42b1",
    "4b1389a1e6d9bd23e672d1afa9fdf2671e649c2de964bb991c131fe5d582a91c",
    "66df1c8d8d5dcab57d9b6ddbc8521dd6e4410270b3a893d14d63b0b6555929dc",
    "cb04bc34eb44bec37214eae2ff0deff4d2febb3055cb583a9c0c8a6e4586dd2d",
    "2996f1b0a70404d174a1f07d3f591d8b55ce7beae670773aaa906b1f56606d94",
    "53b99997ad83594c4922506b594d3db81b477bfbae4bfd3650ca5c03e1028aa4",
    "e40d4d55586e780194893869343127ad4265899d5e258c04fcbd2c4a73db2211",
    "81e051708f35a085a1a68d1b59367ab13cae1e26655b973138a1411601143751",
    "9393ade4d276ff7afb7e7a1cbe3db33a3a477bc4790b79bc4d0a94d774b1573d",
    "cb4acb8d9bbd708328bc68e973a75b4eeada66c2a3cf1d866b97de5bda40cab4",
    "f8299153cc2e2af79fa06c9ab54e037551b577e5e1562134b000e30ec7f3cc6c",
    "0d2e9ec96b038381df4fefd5c4ed889aeb9947fecb662975671354f453cd19fc",
    "7bc202eab0b22d9117d8a33ef2cfa454ef0affafedbcd5296a08bfde3362a2ba",
    "37ab12f9d5b673cf72b4f38d75cc9200a9075133596e220ebeadec3712101816",
    "10b673e1b7c2b8d337ff29782a5639656ff525fc02a0cf6c883838bb434a11cd",
    "875c7284ed9e20fb315bf116247bc47cb7a7c628d2dc5ce972449748953e6017",
    "6bef3a17f179a1fad2f2ad10072f7e5485626da5205c420c5c4345466f3e6f81",
    "cd2e10b1f8dfc3639e97b04d77deb0f090788ee83ec06d5de8b4aa710459f394",
    "622ceb78c839eddf6559f25d7d1256e4c71cfe7e3aaff949050fdc62bd13c305",
    "8fa4b0476c0828a4fc54fcba576ae4af4fcee092e8261777e65fbfec92c50334",
    "4583734089968e3bbc84efb8ce1e63385d3070d17d9560e0cbb9346e8356b4b8",
    "3edbe4112e51a755e095773de5a793a5d06eddde7bffadb22acd3f56fe798c31",
]


def test_no_released_migration_has_changed():
    checksums = [hashlib.sha256(script.encode()).hexdigest() for script in migrations()]
    assert checksums[: len(RELEASED_MIGRATIONS)] == RELEASED_MIGRATIONS


async def test_a_match_from_1_0_0_goes_on_by_its_old_buttons(world, ann, bob):
    await start_from(world, "1.0.0")
    table = table_at(world)
    assert (table.round_number, table.totals, table.rules.jokers) == (2, (0, 68), True)
    assert "Ann" in (await ann.slash("leaderboard")).text
    await ann.slash("kings board")

    await bob.click_id("k1:hand:2", board(world))
    for old in ("k1:move:2:2:9:QC>NE@KD", "k1:undo:2:2:11", "k1:move:2:2:12:draw"):
        await bob.click_id(old, hand(bob))
    assert list(map(str, table_at(world).round.moves[:2])) == ["1:KD>NE", "1:draw"]
    assert "missed no chance" in (await ann.click_id("k1:review:1:1", board(world))).text

    await play_on(world, [ann, bob])
    assert "wins the match" in world.messages()[-1].text
    assert "2 games" in (await ann.slash("leaderboard")).text


@pytest.mark.parametrize(
    ("change", "ended_at", "newest"),
    [
        ("saved_at = 1767225640", 1767225640, "Table 2"),
        ("saved_at = 1767225640, unused_since = 1767229000", 1767229000, "Table 2"),
        ("saved_at = 1767225601, unused_since = 1767229000", 1767225601, "Table 1"),
    ],
)
async def test_a_match_cut_short_under_1_0_0_has_a_date_and_a_place(
    world, ann, change, ended_at, newest
):
    closing = f"""
        UPDATE tables SET status = 'ended', {change},
            facts = json_set(facts, '$.phase', 'closed', '$.closure', 'by admin') WHERE id = 2;
        DELETE FROM displays;
    """
    await start_from(world, "1.0.0", closing)
    (embed,) = (await ann.slash("history")).message.embeds
    assert embed.fields[0].name.startswith(newest)
    details = {field.name: field.value for field in embed.fields}["Table 2 · Not scored"]
    assert details == f"Ann: **0** · Bob: **68**\n<t:{ended_at}:R> · 1 round finished"


async def test_all_that_1_1_0_stored_goes_on_by_its_old_buttons(world, ann, bob, cat, admin):
    await start_from(world, "1.1.0")
    tables, evening = world.bot.services.tables, Evening(world)
    standings = (await ann.slash("leaderboard")).text
    assert "Ann" in standings and "Bob" not in standings
    assert "Void" in (await ann.slash("history")).text
    assert "streak: 1 day" in (await ann.slash("stats")).text
    assert "Deine Einstellungen" in (await admin.slash("kings-settings preferences")).text

    await bob.slash("kings daily")
    await bob.click_id("k1:puzzle-move:2026-01-01:0:1:4H>S", shown(bob))
    await solve(bob, start=2)
    assert "Share" in shown(bob).labels

    solo = (await cat.slash("kings solo")).messages[-1]
    await cat.click_id("k1:move:5:1:1:6H>S@7S", solo)
    assert list(map(str, tables.get(5).round.moves)) == ["0:7S>S", "0:6H>S"]

    await ann.slash("kings board")
    assert "aused" in board(world).text
    for person in (ann, bob):
        await person.click_id("k1:resume:6", board(world))
    assert "aused" not in board(world).text

    assert len(evening.night.games) == 2


async def test_a_night_that_ended_under_1_1_0_is_on_the_board_of_night_points(world, ann):
    ending = """
        UPDATE nights SET facts = json_set(facts, '$.stage', 'over'), put_away = 1;
        UPDATE night_players SET place = 1;
    """
    await start_from(world, "1.1.0", ending)
    assert "**12 points**" in (await ann.slash("leaderboard", by="nights", season="1")).text


async def play_out(world, table_id, people):
    """By the hands on their screens, with every other table closed."""
    tables = world.bot.services.tables
    async with world.bot.services.people.acting(Profile(1, "Admin")) as admin:
        for other in [table for table in tables if table.id != table_id]:
            await world.as_bot(tables.end_by_admin(other.id, admin))
    for person in people:
        await person.slash("kings hand", where=person.dm)
        await person.slash("kings resume", where=person.dm)
    for _ in range(1000):
        if not tables.get(table_id):
            return await world.as_bot(tables.recall(table_id))
        if not any([await press_next(person) for person in people]):
            await world.advance(20)
    raise AssertionError("the game did not end")


@pytest.mark.parametrize("table_id", [4, 5, 6], ids=["night", "solo", "paused"])
async def test_each_open_table_of_1_1_0_is_played_to_its_end(world, ann, bob, cat, admin, table_id):
    await start_from(world, "1.1.0")
    await cat.slash("kings hand")
    table = world.bot.services.tables.get(table_id)
    people = [user for user in (ann, bob, cat, admin) if table.seat_of(user.id) in table.present]
    ended = await play_out(world, table_id, people)
    assert ended.closure == Closure.PLAYED_OUT
    if ended.format.event_id:
        await world.advance(5)
        assert Evening(world).said("is the champion")
