"""Speed Kings at the table."""

import asyncio
import re

from tests.support.decks import QUICK, STUCK
from tests.support.play import board, hand, start_game, table_at

RACE = "8S KS 3C 2H 2D QH QD | 8C KH 6S 6C JH JD TH | 9H AS 4H AD"


async def start(world, *people, deck=RACE, **lobby):
    await start_game(world, *people, deck=deck, speed=True, wait=0, **lobby)
    await world.advance(5.5)


def moves(world):
    return " ".join(map(str, table_at(world).round.moves))


async def test_a_countdown_shows_the_cards_but_allows_no_move(world, ann, bob):
    await start_game(world, ann, bob, deck=RACE, speed=True, wait=1)
    assert "Get ready" in board(world).text and "8♠" in hand(ann).text
    assert hand(ann).labels == ["Replay"]
    assert "countdown" in (await ann.slash("kings play", move="8s n")).text
    await world.advance(3)
    assert "8♠ → N" in hand(ann).labels


async def test_the_first_in_a_race_wins_and_the_other_is_told_and_gets_a_fresh_hand(
    world, ann, bob
):
    await start(world, ann, bob)
    _, lost = await asyncio.gather(ann.click("8♠ → N"), bob.click("8♣ → N"))
    assert moves(world) == "0:8S>N"
    assert "Ann got to N first." in lost.text
    assert "8♣ → N" not in hand(bob).labels


async def test_someone_elses_move_never_voids_one_that_is_still_legal(world, ann, bob):
    await start(world, ann, bob)
    shown = hand(bob)
    await ann.click("K♠ → corner")
    await ann.click("3♣ → S")
    await bob.click("K♥ → corner", shown)
    await bob.click("8♣ → N", shown)
    assert moves(world) == "0:KS>NE 0:3C>S 1:KH>SE 1:8C>N"


async def test_draw_stands_after_anothers_move_but_not_twice(world, ann, bob):
    await start(
        world, ann, bob, deck="KS KH KD KC 2S 3S 4S | 2H 3H 4H 5H 6H 7H 8H | AS AH AD AC 9H"
    )
    draw = bob.button("Draw")
    await ann.click("K♠ → corner")
    await bob.click(draw)
    await bob.click(draw)
    assert moves(world) == "0:KS>NE 1:draw"


async def test_hands_keep_up_through_their_owners_tokens(world, ann, bob):
    await start(world, ann, bob)
    await bob.click("K♥ → corner")
    seen = len(world.gate.requests)
    await ann.click("8♠ → N")
    assert "**Ann** played 8♠" in hand(bob).text
    assert not any(request.uses_bot_token for request in world.gate.requests[seen:])


async def test_ten_quiet_seconds_bring_a_deal_across_a_restart_too(world, ann, bob):
    await start(world, ann, bob, deck=STUCK)
    await world.advance(4)
    await ann.click("K♠ → corner", wait=0)
    await world.advance(4)
    await world.restart(downtime=500)
    await world.advance(3)
    assert moves(world) == "0:KS>NE"
    await world.advance(4)
    assert moves(world) == "0:KS>NE deal"


async def results(world):
    async with world.bot.services.database.snapshot() as session:
        return [
            tuple(row) for row in await session.all("SELECT won, forfeit, counted FROM results")
        ]


async def test_someone_who_ignores_a_move_for_a_minute_is_warned_and_then_replaced(world, ann, bob):
    await start(world, ann, bob)
    await world.advance(50)
    assert not (ann.button("Still here") or bob.button("Still here"))
    await world.advance(10)
    assert "Are you still playing" in hand(bob).content and len(bob.dms) == 3
    assert re.search(r"computer takes your seat.*<t:\d+:R>", hand(bob).text)
    await ann.click("Still here")
    assert not ann.button("Still here")
    await world.advance(15)
    assert table_at(world).present == (0,) and bob.button("Take my seat back")
    await ann.click("Take the win")
    assert await results(world) == [(1, 0, 1), (0, 1, 1)]


async def test_never_pressing_is_a_loss(world, ann, bob):
    await start(world, ann, bob)
    await world.advance(80)
    assert await results(world) == [(0, 1, 1), (0, 1, 1)]


async def test_a_quiet_round_on_an_empty_stock_counts_down_and_is_scored(world, ann, bob, cat):
    await start(world, ann, bob, cat)
    while table_at(world).round.state.stock:
        for person in (ann, bob, cat):
            await person.click("My hand", wait=1)
        await world.advance(7)
    end = int(re.search(r"the round ends <t:(\d+):R>", hand(ann).text)[1])
    await world.advance(end - world.now - 1)
    assert table_at(world)
    await world.advance(3)
    ending = world.messages()[-1].text
    assert "Nobody moved for 30 seconds" in ending and "🏆" in ending


async def test_a_lost_race_is_noted_beside_the_buttons_for_a_few_seconds(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK, speed=True)
    await world.advance(5)
    late = bob.button("W → S")
    await ann.click("W → S")
    await bob.click(late)
    foot = hand(bob).embeds[-1].description
    assert all(words in foot for words in ("Ann got to S first", "the table deals <t:"))
    await world.advance(10)
    assert "got to" not in hand(bob).text


async def test_a_computer_plays_at_a_human_pace(world, ann):
    await start(world, ann, computers=1)
    await world.advance(2)
    assert moves(world) == ""
    await world.advance(5)
    assert len(table_at(world).round.moves) == 1
