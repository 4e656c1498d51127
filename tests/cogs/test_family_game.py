"""Six seats, chips and presets, by what is on the screen."""

import json

import pytest

from bot.engine.presets import PRESETS, Preset
from bot.tables.options import Options
from bot.text.house_rules import rules_line
from tests.support.play import board, hand, open_lobby, play_on, start_game, table_at


@pytest.fixture
def six(world, ann, bob, cat, dan):
    return [ann, bob, cat, dan, world.add_member("Eve"), world.add_member("Fay")]


async def test_six_people_play_a_chips_match_with_a_restart_and_a_leaver(world, six):
    ann, bob, *_, fay = six
    for person in six:
        await person.slash("kings-settings preferences", pictures=False)
    await start_game(world, *six, preset="chips", target=50)
    assert "The pot has 6 chips" in board(world).text and "The pot has 6 chips" in hand(bob).text
    assert "Everyone paid a chip" in board(world).text and "0 chips won" in board(world).text

    await play_on(world, six, until=lambda table: table.round.state.turn_number >= 7)
    await world.restart()
    await fay.slash("kings leave")
    await play_on(world, six[:5])

    table = await world.as_bot(world.bot.services.tables.recall(1))
    winner = six[table.totals.index(max(table.totals))]
    ending = world.messages()[-1].text
    assert max(table.totals) >= 50 and f"{winner.name} wins the match" in ending
    assert "The pot of" in ending and "A loss by forfeit for Fay" in ending
    assert any("That cost a chip" in version.text for version in world.gate.versions)
    assert f"1. {winner.name}" in (await ann.slash("leaderboard")).text
    assert "scoring in chips" in (await winner.slash("stats")).text
    assert f"{max(table.totals)} chips" in (await bob.slash("history")).text
    export = (await winner.slash("kings-settings export")).message
    assert json.loads(*export.files.values())["results"][0]["chips"] == max(table.totals)


async def test_the_lobby_names_the_preset_and_only_what_differs(world, ann):
    await open_lobby(world, ann, preset="classic")
    text = board(world).text
    assert "**Classic.** A draw ends your turn" in text and "Kings scoring" not in text
    await ann.submit(await ann.click("House rules"), {"Variants": ["Joker Wild", "full_lap"]})
    text = board(world).text
    assert "**Classic**, with these changes" in text and "Joker Wild" in text and "No gaps" in text
    assert "Everyone gets a turn" not in text and "Match to 25" not in text


async def test_a_preset_comes_first_in_the_form_and_gives_way_to_what_is_changed_beside_it(
    world, ann
):
    await open_lobby(world, ann)
    form = await ann.click("House rules")
    assert next(iter(form.form)) == "Preset"
    await ann.submit(form, {"Preset": "Chips"})
    assert table_at(world).options == Options().amended("chips")
    answers = {"Preset": "Draw first", "Drawing": "Chain draw"}
    await ann.submit(await ann.click("House rules"), answers)
    assert table_at(world).options == Options().amended("draw_first", draw="chain")


async def test_the_fifth_seat_brings_a_full_lap_which_the_host_can_turn_off(world, six):
    ann = six[0]
    await open_lobby(world, *six[:4])
    opened_at_four = await ann.click("House rules")
    await six[4].click("Join")
    await ann.submit(opened_at_four, {"Pace": "1 hour a turn"})
    assert "Everyone gets a turn" in board(world).text
    await ann.submit(await ann.click("House rules"), {"Variants": []})
    assert "Everyone gets a turn" not in board(world).text and not table_at(world).rules.full_lap


async def test_pairs_with_five_gets_a_reason_and_changes_nothing(world, six):
    await open_lobby(world, *six[:5], pairs=True)
    before = table_at(world)
    assert "four or six seats" in (await six[0].click("Start")).text and table_at(world) == before
    await six[0].click("Fill with computers and start")
    assert all(badge in board(world).text for badge in "🔷🟧🟢")


async def test_defaults_rematches_threads_and_solo_carry_the_new_rules(world, ann, bob, admin):
    await admin.slash("kings-admin defaults")
    await admin.submit(await admin.click("Change"), {"Preset": "Chips"})
    await open_lobby(world, ann, full_lap=False)
    wanted = Options().amended("chips", full_lap=False)
    assert table_at(world).options == wanted
    await bob.slash("kings new", full_lap=False)
    await bob.click("Open it in a new thread")
    assert [table.options for table in world.bot.services.tables] == [wanted] * 2


async def test_draw_says_why_it_is_refused_while_a_king_is_held(world, ann, bob):
    deck = "KS 2C 2D 2H 2S 4C 4D | 6C 6D 6H 6S 8C 8D 8H | TS TC QS QC"
    await start_game(world, ann, bob, deck=deck, must_play_kings=True)
    assert "Kings must be played" in hand(ann).text
    for reply in (await ann.click("Draw", hand(ann)), await ann.slash("kings draw")):
        assert "you hold one while a corner is empty" in reply.text
    assert not table_at(world).round.moves


async def test_in_the_last_lap_everyone_sees_who_is_out_and_who_is_to_play(world, ann, bob, cat):
    hands = "9H 8S 7H 6S 5H 4S 3H | 9D 8C 7D 6C 5D 4C 3D | AS AC AD AH 2D 2H QH"
    await start_game(world, ann, bob, cat, deck=f"{hands} | TS TC QS QC", full_lap=True)
    for card in hands.split()[:7]:
        await ann.slash("kings play", move=f"{card}>N")
    for message in (board(world), *map(hand, (ann, bob, cat))):
        assert "Out: Ann. Still to play: Bob and Cat." in message.text
    assert "**Waiting** for the end of the round" in hand(ann).text
    for card in hands.split()[8:15]:
        await bob.slash("kings play", move=f"{card}>E")
    assert "Out: Ann and Bob. Still to play: Cat." in hand(ann).text
    await play_on(world, [cat])
    assert "Ann and Bob win!" in world.messages()[-1].text


async def test_a_sleeping_table_says_so_and_wakes_when_someone_acts(world, ann, bob):
    await start_game(world, ann, bob, pace="relaxed", draw="end")
    await world.advance(8 * 3600)
    assert "asleep" in board(world).text and "1 hour a turn" in board(world).text
    await world.restart()
    await ann.slash("kings hand")
    assert "asleep" not in board(world).text and "turn, ending" in board(world).text


@pytest.mark.parametrize("preset", Preset)
def test_each_preset_of_the_engine_is_offered(preset):
    options = Options(PRESETS[preset].rules, PRESETS[preset].target)
    assert rules_line(options, clocked=False).lower() == preset.replace("_", " ")
