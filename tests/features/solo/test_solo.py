"""`/kings solo`, played by what is on the screen."""

import json
from itertools import groupby

import pytest

from tests.support.decks import QUICK, QUICK_WIN
from tests.support.play import hand, load_dice, press_next

DAY = 24 * 3600


def game_of(world, person):
    return next(iter(world.bot.services.tables.of_user(person.id)), None)


async def win(person, **where):
    for move in QUICK_WIN:
        await person.slash("kings play", move=move, wait=1, **where)


def rows_of(message):
    by_row = groupby(message.cells.items(), key=lambda cell: cell[0][0])
    return [[control.get("label") for _, control in cells] for _, cells in by_row]


async def rows(world, query):
    async with world.bot.services.database.snapshot() as session:
        return [tuple(row) for row in await session.all(query)]


@pytest.mark.parametrize("dms", ["open", "closed", "unwanted"])
async def test_a_solo_game_takes_no_channel_and_goes_on_after_a_restart(world, ann, bob, dms):
    if dms == "closed":
        ann.close_dms()
    await ann.slash("kings-settings preferences", hands="channel" if dms == "unwanted" else "dm")
    load_dice(world, seed=2)
    await ann.slash("kings solo")
    assert hand(ann).in_dm == (dms == "open") and not world.messages()
    await bob.slash("kings new")
    assert await press_next(ann)
    await world.restart()
    while game_of(world, ann):
        assert await press_next(ann)
    assert [("Ann" in message.text) for message in world.messages()] == [False]
    assert "Against easy computers" in (await ann.slash("stats")).text
    await ann.click("Play again")
    assert game_of(world, ann) and await press_next(ann)


async def test_the_last_choice_is_remembered_and_a_second_game_waits_for_the_first(world, ann):
    load_dice(world, deck=QUICK)
    await ann.slash("kings solo", level="medium", opponents=3, jokers=True, rated=False)
    first = game_of(world, ann)
    reply = await ann.slash("kings solo", level="hard")
    assert (
        "in hand" in reply.text
        and "Your cards" in reply.text
        and game_of(world, ann).id == first.id
    )
    question = (await ann.slash("kings leave")).text
    assert "Give up this game?" in question and "loss" not in question and game_of(world, ann)
    await ann.click("Give it up")
    assert await rows(world, "SELECT forfeit FROM results WHERE player") == [(1,)]
    await world.restart()
    load_dice(world, deck=QUICK)
    await ann.slash("kings solo", where=ann.dm, opponents=2)
    table = game_of(world, ann)
    assert [seat.level for seat in table.seats[1:]] == ["medium"] * 2
    assert table.options == first.options and table.rules.jokers


async def test_a_servers_pairs_and_speed_kings_are_left_out(world, admin):
    await admin.slash("kings-admin defaults")
    chosen = {"Variants": ["Kings Corners Pairs", "Speed Kings", "Queens in Middles"]}
    await admin.submit(await admin.click("Change"), chosen)
    load_dice(world, deck=QUICK)
    await admin.slash("kings solo")
    rules = game_of(world, admin).rules
    assert (rules.pairs, rules.speed, rules.queens) == (False, False, True)


async def test_a_game_begun_in_the_dm_is_on_the_persons_own_record_alone(world, ann, bob):
    assert "none to show" in (await ann.slash("stats", where=ann.dm)).text
    load_dice(world, deck=QUICK)
    await ann.slash("kings solo", where=ann.dm)
    await win(ann, where=ann.dm)
    assert "1 win in 1 game" in (await ann.slash("stats", where=ann.dm)).text
    assert "1 win" not in (await ann.slash("stats")).text
    (matches,) = (await ann.slash("history", where=ann.dm)).message.selects
    replay = (await ann.choose(next(iter(matches.options)), matches)).message
    assert "Move by move" in replay.text
    anchor = (await bob.slash("kings rules", where=bob.dm)).message
    for control in ("k1:history:1:0", "k1:record:1:1", "k1:step:1:0:1:1:0:a", "k1:solo-again:1"):
        reply = await bob.click_id(control, anchor)
        assert "Ann" not in reply.text and not game_of(world, bob)

    export = (await ann.slash("kings-settings export")).message
    data = json.loads(next(iter(export.files.values())))
    assert (
        data["results"][0]["server_id"] is None and data["solo"]["last_choice"]["level"] == "easy"
    )
    await ann.click("Play again")
    await ann.slash("kings-settings forget")
    await ann.click("Yes, forget me")
    for table in ("tables", "results", "standings", "players WHERE solo_choice NOTNULL"):
        assert not await rows(world, f"SELECT 1 FROM {table}")


async def test_play_again_in_the_dm_counts_where_the_last_game_did(world, ann):
    load_dice(world, deck=QUICK)
    await ann.slash("kings solo")
    await win(ann)
    await ann.click("Play again", ann.dms[-1])
    assert game_of(world, ann).guild_id == world.server.id


async def test_a_win_offers_the_next_level_with_the_same_rules(world, ann):
    load_dice(world, deck=QUICK)
    await ann.slash("kings solo", must_play_kings=True)
    for level in ("medium", "hard"):
        await win(ann)
        await ann.click(f"Next level: {level}", ann.dms[-1])
        table = game_of(world, ann)
        assert table.seats[1].level == level and table.rules.must_play_kings
        assert table.guild_id == world.server.id
    await win(ann)
    assert rows_of(ann.dms[-1])[-1] == ["Play again", "Share"]
    await ann.slash("kings solo")
    assert game_of(world, ann).seats[1].level == "hard"


@pytest.mark.parametrize("restart", [False, True])
async def test_an_untouched_game_has_no_clock_leaves_memory_and_wakes_at_a_press(
    world, ann, restart
):
    load_dice(world, deck=QUICK)
    await ann.slash("kings solo", target=100)
    await world.advance(3 * 3600)
    if restart:
        await world.restart()
    services = world.bot.services
    assert len(services.tables) == 0 and not services.publisher._displays
    assert "8♠ on 9♥ · N" in await ann.autocomplete("kings play", "move")
    await world.advance(3 * 3600)
    await ann.click("8♠ on 9♥ · N")
    assert len(ann.dms) == 1 and "7♥ on 8♠ · N" in ann.dms[0].labels
    await win(ann)
    await world.advance(3600)
    assert "30 days" in (await ann.slash("kings pause")).text
    await ann.click("Ready")
    assert game_of(world, ann).round_number == 2


async def test_after_30_days_it_closes_as_a_loss_with_no_message(world, ann, monkeypatch):
    monkeypatch.setattr("cogs.upkeep._CHORE_SECONDS", DAY)
    load_dice(world, deck=QUICK)
    await ann.slash("kings solo", must_play=True)
    await world.advance(3 * DAY)
    assert "until you cannot" in (await ann.slash("kings rules")).text
    await ann.slash("kings solo")
    seen = len(world.gate.requests)
    await world.advance(29 * DAY)
    assert not await rows(world, "SELECT 1 FROM results")
    await world.advance(2 * DAY)
    assert await rows(world, "SELECT won, counted FROM results WHERE player") == [(0, 1)]
    assert not world.gate.requests[seen:] and not world.bot.services.publisher._displays
    assert "dealt" in (await ann.slash("kings solo")).text


async def test_a_seat_in_a_lobby_does_not_hide_the_solo_game(world, ann):
    await ann.slash("kings solo")
    await ann.slash("kings new")
    assert "Your cards" in (await ann.slash("kings hand")).text
    await ann.click("Add computer")
    await ann.click("Start")
    choice = await ann.slash("kings hand", where=ann.dm)
    assert ["solo" in label.lower() for label in choice.message.labels] == [True, False]


async def test_giving_up_is_apart_from_the_moves_and_shows_the_result_once(world, ann):
    await ann.slash("kings solo", rated=False)
    assert rows_of(hand(ann))[-1] == ["Give up"]
    await ann.click("Give up")
    answer = await ann.click("Give it up")
    assert "Game over" not in answer.text
    assert [label for message in ann.dms for label in message.labels] == ["Replay", "Play again"]
    assert sum("Game over" in message.text for message in ann.dms) == 1


async def test_the_person_moves_first_against_five_computers(world, ann):
    for seed in range(3):
        load_dice(world, seed=seed)
        await ann.slash("kings solo", opponents=5, preset="chips")
        table = game_of(world, ann)
        assert len(table.seats) == 6 and table.round.state.turn == 0 and not table.round.moves
        await ann.slash("kings leave")
        await ann.click("Give it up")


async def test_text_only_gets_the_result_in_words_and_no_deal_under_the_last_press(world, ann):
    await ann.slash("kings-settings preferences", pictures=False)
    load_dice(world, deck=QUICK)
    await ann.slash("kings solo")
    await win(ann)
    ending = ann.dms[-1]
    assert " of hearts" in ending.text and not set("♠♥♦♣") & set(ending.text)
    assert rows_of(ending)[0] == ["Review", "Replay"]
