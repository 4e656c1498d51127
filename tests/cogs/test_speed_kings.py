"""Speed Kings at the table."""

import asyncio

from tests.support.decks import STUCK
from tests.support.play import board, hand, start_game, table_at

RACE = "8S KS 3C 2H 2D QH QD | 8C KH 6S 6C JH JD TH | 9H AS 4H AD"


async def start(world, *people, deck=RACE, **lobby):
    await start_game(world, *people, deck=deck, speed=True, wait=0, **lobby)
    await world.advance(5.5)


def moves(world):
    return " ".join(map(str, table_at(world).round.moves))


async def test_a_countdown_shows_the_cards_but_allows_no_move(world, ann, bob):
    await start_game(world, ann, bob, deck=RACE, speed=True, wait=1)
    assert "Get ready" in board(world).text and "8♠" in hand(ann).text and not hand(ann).labels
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
    paid = [request.path for request in world.gate.requests[seen:] if request.uses_bot_token]
    assert paid == [f"/channels/{world.channel.id}/messages/{board(world).id}"]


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


async def test_a_minute_with_no_press_closes_the_table_unscored(world, ann, bob):
    await start(world, ann, bob)
    await world.advance(50)
    await ann.slash("kings play", move="2h n")
    await world.advance(50)
    assert table_at(world)
    await world.advance(10)
    assert "unscored" in world.messages()[-1].text
    async with world.bot.services.database.snapshot() as session:
        assert not await session.all("SELECT 1 FROM results")


async def test_a_round_that_blocks_sooner_is_scored(world, ann, bob, cat, dan):
    await start(world, ann, bob, cat, dan)
    await world.advance(45)
    await ann.click("My hand")
    await world.advance(40)
    assert "Nobody can move" in world.messages()[-1].text and "🏆" in world.messages()[-1].text


async def test_a_computer_plays_at_a_human_pace(world, ann):
    await start(world, ann, computers=1)
    await world.advance(2)
    assert moves(world) == ""
    await world.advance(5)
    assert len(table_at(world).round.moves) == 1
