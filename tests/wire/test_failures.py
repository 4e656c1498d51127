"""Rate limits, server errors and dropped connections, through discord.py's own HTTP code."""

import time

from tests.support.wire.faults import DROP
from tests.support.wire.players import answered, confirmed
from tests.support.wire.stand_in import until

TROUBLES = (
    {"status": 429},
    {"status": 500},
    {"status": 503},
    {"status": DROP},
    {"status": 502, "carried_out": True},
    {"status": DROP, "carried_out": True},
)


async def test_each_board_and_turn_alert_gets_through_a_failure_once(discord, club):
    parties, faults = await club.seed(len(TROUBLES), sizes=(2,)), []
    for party, trouble in zip(parties, TROUBLES, strict=True):
        dms = "|".join(str(player.dm.id) for player in party.players)
        faults.append(discord.fail(f"PATCH /channels/{party.channel.id}/", **trouble))
        faults.append(discord.fail(f"POST /channels/({dms})/", **trouble))

    def play_the_first_turn():
        for party in parties:
            for player, offer in party.choices():
                if not party.presses or party.presses[0].user == player.user:
                    party.press(player, offer)
        return all(fault.hits for fault in faults)

    async with club.bot() as bot:
        await until(play_the_first_turn, "every fault to strike")
        await club.in_step()
        assert await bot.stop() == 0
    # The seeded hands, and one new message for the player whose turn it became.
    for party in parties:
        assert sorted(len(player.dm.messages) for player in party.players) == [1, 2]
    assert await club.losses() == [] and "Traceback" not in bot.output


async def test_move_stands_and_is_shown_when_its_answer_fails(discord, club):
    parties = await club.seed(2 * len(TROUBLES), sizes=(2,))
    cases = [(route, trouble) for route in ("callback", "messages") for trouble in TROUBLES]
    async with club.bot() as bot:
        presses = [party.press_next() for party in parties]
        faults = [
            discord.fail(f"{press.interaction.token}/{route}", **trouble)
            for press, (route, trouble) in zip(presses, cases, strict=True)
        ]
        await answered(*presses)
        stored = await club.in_step()
    assert all(fault.hits for fault in faults)
    assert all(table.round.moves for table in stored.tables.values())
    assert await club.losses() == [] and "Traceback" not in bot.output


async def test_presses_are_answered_during_a_global_429_and_the_tables_catch_up(discord, club):
    await club.seed(2)
    async with club.bot():
        pause = discord.fail("/channels/", 429, scope="global", times=None)
        await club.play_until(lambda: pause.hits, "the global 429")
        await confirmed(*club.presses)
        pause.times = 0
        await club.in_step()
    assert await club.losses() == []


async def test_channel_that_keeps_failing_stalls_no_other_table(discord, club):
    broken, sound = await club.seed(2, sizes=(2,))
    outage = discord.fail(f"/channels/{broken.channel.id}/", 503, times=None)
    async with club.bot():
        await club.play_until(lambda: outage.hits, "the outage")
        since = time.monotonic()
        await club.play_until(lambda: sound.board.changed_at > since, "the other board")
        await club.play_until(lambda: broken.presses[-1].interaction.sent_at > since)
        await confirmed(broken.presses[-1])
    assert await club.losses() == []
