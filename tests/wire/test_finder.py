"""`kill -9` between looking for a game and its deal."""

from tests.support.wire.finder import find_table, look, press_ready, ready_button
from tests.support.wire.stand_in import until
from tests.wire.test_night import stored


async def test_a_kill_while_people_are_being_asked_keeps_their_answers(discord, club):
    (pair,), (three,) = club.gather(sizes=(2,)), club.gather(sizes=(3,))
    ann, bob = pair.players
    async with club.bot():
        await find_table(discord, three.channel, three.players)
        await look(discord, pair.channel, pair.players)
        press_ready(discord, ann)
        await until(lambda: not ready_button(ann), "her answer to show")
    async with club.bot() as bot:
        await until(lambda: ready_button(bob), "his question")
        press_ready(discord, bob)
        await until(lambda: ann.moves or bob.moves, "the deal")
    assert "Traceback" not in bot.output
    assert stored(club, "SELECT json_array_length(facts, '$.seats') FROM tables") == [(3,), (2,)]
