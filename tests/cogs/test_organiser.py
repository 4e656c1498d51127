"""Voiding, excluding and exporting, on the real bot."""

import csv
import io
import json

import pytest

from bot.ui.league import export
from tests.support.league import keys_of, league_in
from tests.support.play import play_on, start_game


@pytest.fixture
async def played(world, ann, bob):
    """Ann has beaten Bob, at table 1."""
    keys = await keys_of(world, ann, bob)
    await league_in(world).play(*keys)
    return keys


async def test_a_void_asks_names_the_admin_to_the_players_and_can_be_undone(world, ann, bob, admin):
    await start_game(world, ann, bob)
    await play_on(world, [ann, bob])
    before = (await ann.slash("stats", player=bob)).text
    admin.channel = world.add_channel("staff")
    assert "no result for table 2" in (await admin.slash("kings-admin void", table=2)).text
    stranger = world.add_member("Eve", world.add_channel(server=world.add_server()), admin=True)
    refusal = await stranger.slash("kings-admin void", table=1)
    assert "no result" in refusal.text
    assert "no result" in (await stranger.click_id("k1:void:1:1", refusal.message)).text

    question = await admin.slash("kings-admin void", table=1)
    assert question.private and question.message.labels == ["Void it", "Cancel"]
    assert "Ann" in question.text and (await ann.slash("stats", player=bob)).text == before
    confirm = admin.button("Void it")
    await admin.click(confirm)
    assert "Table 1 is void" in (await admin.click(confirm)).text
    for channel in (world.channel, admin.channel):
        assert sum("Mod voided table 1" in m.text for m in world.messages(channel)) == 1
    assert "no game that counts" in (await ann.slash("stats", player=bob)).text
    history = (await bob.slash("history")).text
    assert "Table 1 · Void" in history and "voided by Mod" in history and "rating" not in history

    await world.restart()
    await admin.slash("kings-admin void", table=1)
    await admin.click("Count it again")
    assert "Mod restored table 1" in world.messages()[-1].text
    assert (await ann.slash("stats", player=bob)).text == before
    await admin.slash("kings-admin exclude", player=bob)
    await admin.click("Exclude them")
    assert "Mod took Bob off" in world.messages()[-1].text


async def test_an_excluded_player_is_off_the_boards_until_put_back(world, played, ann, bob, admin):
    before = (await bob.slash("leaderboard", by="rating")).text
    assert "has no result" in (await admin.slash("kings-admin exclude", player=admin)).text
    await admin.slash("kings-admin exclude", player=ann)
    await admin.click("Exclude them")
    assert world.messages()[-1].text == "Mod took Ann off the leaderboards."
    for options in ({}, {"by": "rating"}, {"season": "all"}):
        text = (await bob.slash("leaderboard", **options)).text
        assert "1. Bob" in text and "Ann" not in text
    assert "Mod took Ann off" in (await ann.slash("stats")).text
    (file,) = (await ann.slash("kings-settings export")).message.files.values()
    assert json.loads(file)["is_excluded_in"] == [str(world.server.id)]
    await admin.click("Undo")
    assert world.messages()[-1].text == "Mod put Ann back on the leaderboards."
    assert (await bob.slash("leaderboard", by="rating")).text == before


async def test_double_taps_on_a_correction_and_its_undo_each_act_once(world, played, ann, admin):
    await admin.slash("kings-admin void", table=1)
    assert (await admin.double_tap("Void it")).content == "Table 1 is void."
    assert (await admin.double_tap("Undo")).text == "Table 1 is no longer void."
    await admin.slash("kings-admin exclude", player=ann)
    assert (await admin.double_tap("Exclude them")).content == "Ann is off the leaderboards."
    assert (await admin.double_tap("Undo")).text == "Ann is back on the leaderboards."
    assert [m.text.split()[1] for m in world.messages()] == ["voided", "restored", "took", "put"]
    assert "1. Ann" in (await ann.slash("leaderboard")).text


def sheets(reply, delimiter=","):
    files = {name: data for message in reply.messages for name, data in message.files.items()}
    assert reply.private and all(data.startswith(b"\xef\xbb\xbf") for data in files.values())
    return {
        name: list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))
        for name, data in files.items()
    }


async def test_names_ids_and_numbers_in_the_export_stay_what_they_are(world, admin):
    names = {name: name for name in ("Zoë", "sam123", 'Jo "J", Jr', "李雷")}
    risky = ("=1+1", "+1", "-1", "@SUM(A1)", "＝1+1", "007", "1/2", "TRUE", "Mar 1", "sept2", '"=1')
    names |= {name: f"'{name}" for name in (*risky, "WAHR", "vrai", "Falso", "ЛОЖЬ", "YANLIŞ")}
    names |= {" \t=2": "'=2", "\u200b=3": "'=3", "a;=1": "a;'=1", "a\r\n=1": "a =1"}
    league = league_in(world)
    for number, name in enumerate(names):
        await league.play(await league.person(10**18 + number, name), "easy")
    found = sheets(await admin.slash("kings-admin export"))
    results, standings = found["kings-results.csv"], found["kings-standings.csv"]
    assert [row["player"] for row in results[::2]] == list(names.values())
    assert {row["player"] for row in standings} == set(names.values())
    assert results[0]["user_id"] == "'1000000000000000000" and results[1]["computer"] == "easy"
    assert results[0]["ended_utc"] == "2027-01-15 08:00:00"
    assert [standings[0][column] for column in ("season", "wins", "average_penalty")] == [
        "1",
        "1",
        "0.00",
    ]
    admin.locale = "de"
    german = sheets(await admin.slash("kings-admin export"), ";")
    assert german["kings-standings.csv"][0]["average_penalty"] == "0,00"
    admin.locale = "en-US"
    assert "too often" in (await admin.slash("kings-admin export")).text


async def test_a_large_export_comes_in_whole_parts(world, played, admin, monkeypatch):
    monkeypatch.setattr(export, "_LARGEST_FILE", 1000)
    await league_in(world).play(*played, times=11)
    await admin.slash("kings-admin void", table=1)
    await admin.click("Void it")
    reply = await admin.slash("kings-admin export")
    assert all(len(data) <= 1000 for message in reply.messages for data in message.files.values())
    parts = [rows for name, rows in sheets(reply).items() if "results" in name]
    seats = [(row["table"], row["void"]) for rows in parts for row in rows]
    assert len(parts) > 1 and seats == [(str(n // 2 + 1), str(int(n < 2))) for n in range(24)]
