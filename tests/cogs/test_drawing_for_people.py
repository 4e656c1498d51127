"""The preference `auto_draw` on the real bot."""

import json
import re

from bot.storage.people import people_by_key
from tests.support.play import board, hand, start_game, table_at
from tests.support.simulation.world import SimulatedDiscord

NO_MOVE = "2S 3S 4S 5S 6S 7S 8S | KD KC 2H 3H 4H 5H 6H | AS AH AD AC | 2D 3D 4D 5D 6D 7D"


def moves(world):
    return " ".join(map(str, table_at(world).round.moves))


async def test_it_is_offered_once_and_only_with_no_other_move(world, ann, bob):
    await start_game(world, ann, bob, deck=NO_MOVE)
    assert (
        hand(ann).labels == ["Draw", "Replay", "Auto-draw"] and "your only move" in hand(ann).text
    )
    await ann.click("Draw")
    assert "Auto-draw" not in hand(bob).labels
    await world.restart()
    await bob.click("Draw")
    await world.advance(10)
    assert hand(ann).labels == ["Draw", "Replay"] and moves(world) == "0:draw 1:draw"


async def test_once_accepted_it_is_kept_exported_and_forgotten(world, ann, bob):
    await start_game(world, ann, bob, deck=NO_MOVE)
    await ann.click("Auto-draw", wait=1)
    assert "draw for you in a moment" in hand(ann).text and moves(world) == ""
    await world.restart()
    await world.advance(6)
    assert moves(world) == "0:draw" and "drew 2♦" in hand(ann).text
    export = (await ann.slash("kings-settings export")).message.files["kings-corner-data.json"]
    assert json.loads(export)["settings"]["auto_draw"] is True

    await ann.slash("kings-settings preferences")
    await bob.click("Draw", wait=1)
    await ann.click("Draw by hand", wait=10)
    assert moves(world) == "0:draw 1:draw" and hand(ann).labels == ["Draw", "Replay"]

    await ann.click("Auto-draw", wait=0.5)
    key = table_at(world).key_at(0)
    await ann.slash("kings-settings forget")
    await ann.click("Yes, forget me")
    erased = (await world.bot.services.database.read(people_by_key, [key]))[key]
    assert not (erased.auto_draw or erased.auto_draw_offered)


async def test_the_others_see_just_what_a_pressed_draw_shows():
    async def seen_by_bob(*, automatic):
        async with SimulatedDiscord() as world:
            ann, bob = world.add_member("Ann"), world.add_member("Bob")
            await ann.slash("kings-settings preferences", auto_draw=automatic)
            await start_game(world, ann, bob, deck=NO_MOVE, wait=1)
            for person in (ann, bob, ann):
                await (world.advance(7) if automatic and person is ann else person.click("Draw"))
            await world.advance(5)
            assert moves(world) == "0:draw 1:draw 0:draw" and board(world).files
            return [
                (re.sub(r"<[t#@][^>]*>", "", m.text), m.labels, m.silent, list(m.files.values()))
                for m in (*world.messages(), *bob.dms)
            ]

    assert await seen_by_bob(automatic=True) == await seen_by_bob(automatic=False)
