"""Someone who is banned, gone or timed out does not play in that server through their DMs."""

import pytest

from bot.tables.model import Phase
from bot.ui.membership import A_MOMENT, A_WHILE
from tests.support.decks import QUICK, QUICK_WIN, STUCK
from tests.support.play import board, hand, open_lobby, press_next, start_game, table_at
from tests.ui.test_membership import look_ups

REFUSED = "timed out or not a member"


@pytest.fixture(params=["ban", "time_out"])
def bar(request, world):
    async def bar(person):
        getattr(world, request.param)(person)
        await world.advance(A_WHILE + 1)

    return bar


async def win_a_round(winner):
    for move in QUICK_WIN:
        await winner.slash("kings play", move=move, wait=0.5)


async def test_start_unseats_a_barred_guest_and_tells_both(world, bar, ann, bob, cat):
    await open_lobby(world, ann, bob, cat)
    await bar(bob)
    assert "lost their seats: Bob." in (await ann.click("Start", board(world))).text
    assert "no longer have a seat" in bob.dms[-1].text and bob.dms[-1].silent
    await ann.click("Start", board(world))
    assert table_at(world).under_way and table_at(world).user_ids == [ann.id, cat.id]
    assert len(look_ups(world)) == 2


async def test_a_barred_host_cannot_start_from_their_dm(world, bar, ann, bob):
    await open_lobby(world, ann, bob)
    await bar(ann)
    assert REFUSED in (await ann.click("Start", ann.dms[-1])).text
    assert table_at(world).phase == Phase.LOBBY and table_at(world).user_ids == [bob.id]


async def test_a_prompt_opening_and_its_moves_ask_about_nobody(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    for person in (ann, bob) * 3:
        await person.click("Draw")
    assert not look_ups(world)


async def test_a_long_game_asks_about_each_player_once_in_a_while(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    for person in (ann, bob) * 8:
        await person.click("Draw", wait=A_WHILE / 10)
    assert len(look_ups(world)) == 2


@pytest.mark.parametrize("command", [None, "draw", "pause", "resume", "undo", "hint"])
async def test_a_barred_player_loses_the_seat_at_their_next_act(world, bar, ann, bob, command):
    await start_game(world, ann, bob, deck=STUCK, draw="end", pace="daily")
    await bar(ann)
    act = ann.slash(f"kings {command}", where=ann.dm) if command else ann.click("Draw")
    assert REFUSED in (await act).text
    table = table_at(world)
    assert table.present == (1,) and table.was_away(0, 1, 0) and not table.seats[0].wants_pause
    assert "cannot play in this server" in board(world).text

    posted = world.messages()
    assert REFUSED in (await ann.click("Take my seat back")).text
    assert REFUSED in (await ann.slash("kings join", where=ann.dm)).text
    await ann.slash("kings board", where=ann.dm)
    assert world.messages() == posted and table_at(world).present == (1,)


async def test_the_seat_can_be_taken_back_after_a_timeout(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end", pace="daily")
    world.time_out(ann, 600)
    await world.advance(A_WHILE + 1)
    await ann.click("Draw")
    await world.advance(600)
    await ann.click("Take my seat back")
    assert table_at(world).present == (0, 1)


async def test_a_table_whose_only_person_is_barred_closes_with_the_reason(world, bar, ann):
    await start_game(world, ann, computers=1, deck=STUCK, pace="daily")
    await bar(ann)
    assert REFUSED in (await ann.slash("kings draw", where=ann.dm)).text
    assert "Ann cannot play in this server" in world.messages()[-1].text


@pytest.mark.parametrize("dealt_by", ["Ready", "the clock"])
async def test_the_next_round_is_not_dealt_to_them(world, bar, ann, bob, dealt_by):
    await start_game(world, ann, bob, deck=QUICK, target=100, pace="daily")
    await win_a_round(ann)
    await ann.click("Ready", hand(ann))
    await bar(ann)
    if dealt_by == "Ready":
        await bob.click("Ready")
    while table_at(world).round_number == 1:
        assert dealt_by == "the clock"
        await world.advance(600)
    assert table_at(world).present == (1,) and table_at(world).was_away(0, 2, 0)


async def test_a_rematch_neither_calls_them_nor_comes_from_them(world, bar, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    await win_a_round(ann)
    await bar(bob)
    await bob.click("Rematch", bob.dms[-1])
    assert table_at(world) is None
    await ann.click("Rematch", world.messages()[-1])
    assert "held" not in board(world).text and not any(m.pinged for m in world.messages())


async def test_a_solo_game_that_counts_there_waits_and_the_next_is_their_own(world, bar, ann):
    tables = world.bot.services.tables
    await ann.slash("kings solo")
    await bar(ann)
    (before,) = tables
    assert await press_next(ann) and REFUSED in ann.dms[-1].text
    assert tables.get(before.id).round == before.round
    await ann.slash("kings leave", where=ann.dm)
    await ann.click("Give it up")
    await world.advance(A_MOMENT)
    await ann.click("Play again")
    assert [table.guild_id for table in tables] == [None]
