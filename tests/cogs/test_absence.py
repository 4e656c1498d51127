"""The turn clock, and people who leave or go quiet."""

import pytest

from tests.support.decks import QUICK, QUICK_WIN, STUCK
from tests.support.play import board, hand, play_on, start_game, table_at


async def results(world):
    """Each counted person's (won, forfeit), by name."""
    async with world.bot.services.database.snapshot() as session:
        rows = await session.all(
            "SELECT name, won, forfeit FROM results JOIN players ON id = player WHERE counted"
        )
    return {name: (bool(won), bool(forfeit)) for name, won, forfeit in rows}


def turn(world):
    return table_at(world).round.state.turn


async def two_turns_each(ann, bob):
    for person in (ann, bob, ann, bob):
        await person.click("Draw")


@pytest.mark.parametrize(("pace", "seconds"), [("live", 120), ("relaxed", 3600), ("daily", 86400)])
async def test_one_reminder_comes_and_then_the_turn_is_ended_whatever_moves_were_made(
    world, ann, bob, pace, seconds
):
    await start_game(world, ann, bob, deck=f"{QUICK} 2D", pace=pace, wait=0)
    deadline = world.now + seconds
    assert f"<t:{int(deadline)}:R>" in board(world).text
    await world.advance(seconds / 2)
    await ann.click("8♠ on 9♥ · N")
    await world.advance(deadline - world.now - 1)
    assert turn(world) == 0
    assert sum("Still your turn" in message.content for message in ann.dms) == 1
    await world.advance(3)
    assert list(map(str, table_at(world).round.moves)) == ["0:8S>N", "0:draw"]
    assert board(world).text.count("ran out of time") == 1
    assert "**You** ran out of time" in hand(ann).text
    assert {label for message in ann.dms for label in message.labels} == {"Replay"}


async def test_a_timeout_makes_the_moves_that_are_compulsory(world, ann, bob):
    await start_game(world, ann, bob, deck=f"{STUCK} QH 9D", must_play=True)
    await world.advance(120)
    made = [str(entry.move).split(">")[0] for entry in table_at(world).round.moves]
    assert (sorted(made[:2]), made[2:]) == (["KH", "KS"], ["draw", "QH", "draw"])


@pytest.mark.parametrize("early", [0.001, 0])
async def test_a_move_that_lands_with_the_timer_ends_the_turn_once(world, ann, bob, early):
    await start_game(world, ann, bob, deck=QUICK, draw="end", wait=0)
    await world.advance(100)
    draw = ann.button("Draw")
    await world.advance(20 - early)
    await ann.click(draw)
    assert list(map(str, table_at(world).round.moves)) == ["0:draw"]
    assert ("ran out of time" in board(world).text) == (not early)


async def test_two_timeouts_in_a_row_give_the_seat_to_a_computer_and_join_takes_it_back(
    world, ann, bob
):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    for _ in range(2):
        assert not table_at(world).seats[0].away
        await world.advance(120)
        shown = board(world).text
        await bob.click("Draw")
    assert "a computer took the seat" in shown
    assert turn(world) == 1
    assert "A computer has your seat" in (await ann.slash("kings draw")).text
    await ann.click("Take my seat back")
    await bob.click("Draw")
    assert turn(world) == 0 and "Draw" in hand(ann).labels


async def test_three_timeouts_in_a_round_give_the_seat_away_too(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    for _ in range(2):
        await world.advance(120)
        for person in (bob, ann, bob):
            await person.click("Draw")
    assert not table_at(world).seats[0].away
    await world.advance(120)
    assert table_at(world).seats[0].away


async def test_when_everyone_walks_away_the_table_closes_and_leaves_memory(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    await world.advance(4 * 120 + 5)
    assert "Time ran out for Bob" in world.messages()[-1].text
    assert await results(world) == {"Ann": (False, True), "Bob": (False, True)}
    assert len(world.bot.services.tables) == 0 and not world.bot.services.publisher._displays
    assert "seated" in (await ann.slash("kings new")).text


async def test_leaving_on_ones_own_turn_hands_the_cards_to_a_computer(world, ann, bob, cat):
    await start_game(world, ann, bob, cat, deck="KS 2S 3S 4S 5S 6S 7S", draw="end")
    await ann.slash("kings leave")
    assert turn(world) == 1
    assert "**Ann** left" in board(world).text and "played K♠" in board(world).text
    assert "Take the win" not in board(world).labels
    await play_on(world, [bob, cat])
    assert (await results(world))["Ann"] == (False, True)


async def test_abandoning_a_game_against_computers_closes_it_as_a_loss(world, ann):
    await start_game(world, ann, computers=2, deck="KS")
    await ann.slash("kings leave")
    assert table_at(world) is None
    assert await results(world) == {"Ann": (False, True)}
    assert "penalty 31.0" in (await ann.slash("leaderboard", against="easy")).text


async def test_someone_left_alone_may_take_the_win(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    await two_turns_each(ann, bob)
    await bob.slash("kings leave")
    assert "A computer has your seat" in (await bob.click("Take the win", board(world))).text
    await ann.click("Take the win", hand(ann))
    assert "Ann wins by forfeit" in world.messages()[-1].text
    assert await results(world) == {"Ann": (True, False), "Bob": (False, True)}


async def test_a_forfeit_before_everyones_second_turn_credits_nobody(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK, draw="end")
    await bob.slash("kings leave")
    for _ in range(3):  # Playing on for a while does not make the forfeit a later one.
        await ann.click("Draw")
    await ann.click("End the game")
    assert "no winner" in world.messages()[-1].text
    assert await results(world) == {"Bob": (False, True)}


async def test_a_leaver_loses_even_if_the_substitute_goes_out(world, ann, bob):
    await start_game(world, ann, bob, deck=f"{QUICK} AH 2C 4D 3C", draw="end")
    await two_turns_each(ann, bob)
    await ann.slash("kings leave")
    assert "Bob wins" in world.messages()[-1].text
    assert await results(world) == {"Ann": (False, True), "Bob": (True, False)}


async def test_leaving_just_before_losing_is_a_loss_and_changes_no_other_score(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    for move in QUICK_WIN[:-1]:
        await ann.slash("kings play", move=move)
    await bob.slash("kings leave")
    await ann.slash("kings play", move=QUICK_WIN[-1])
    assert await results(world) == {"Ann": (True, False), "Bob": (False, True)}
    assert "Ann · 0 points" in world.messages()[-1].text


async def test_leaving_and_coming_back_does_not_renew_the_clock(world, ann, bob):
    await start_game(world, ann, bob, deck=STUCK)
    alarms = table_at(world).alarms
    await bob.slash("kings leave")
    await bob.slash("kings join")
    assert table_at(world).alarms == alarms and table_at(world).present == (0, 1)


async def test_deadlines_survive_a_restart_and_are_extended_by_the_downtime(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK, draw="end", wait=0)
    await world.advance(50)
    await world.restart(downtime=86400)
    shown = int(board(world).text.split("<t:")[1].split(":")[0])
    assert shown - world.now == pytest.approx(70, abs=4)
    await world.advance(shown - world.now - 1)
    assert turn(world) == 0
    await world.advance(3)
    assert turn(world) == 1


async def test_the_pause_between_rounds_ends_by_itself_if_someone_is_not_ready(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK, target=100)
    for move in QUICK_WIN:
        await ann.slash("kings play", move=move)
    assert "K♦ Q♣ J♦ J♥ 10♦ 9♣ 9♠" in world.messages()[-1].text
    await ann.click("Ready")
    assert "Waiting for Bob" in world.messages()[-1].text
    await world.advance(60)
    assert table_at(world).round_number == 2 and turn(world) == 1
    assert [m.labels for m in world.messages()] == [
        ["Review", "Replay"],
        ["My hand", "How to play", "Replay"],
    ]


async def test_a_win_by_forfeit_is_no_win_against_the_computers_at_the_table(world, ann, bob):
    await start_game(
        world,
        ann,
        bob,
        computers=1,
        deck=STUCK.replace("| AS", "| 7S 8S 9S 7H 8H 9H TH | AS"),
        draw="end",
    )
    await two_turns_each(ann, bob)
    await bob.slash("kings leave")
    await ann.click("Take the win")
    assert "Ann wins by forfeit" in world.messages()[-1].text
    assert await results(world) == {"Bob": (False, True)}
