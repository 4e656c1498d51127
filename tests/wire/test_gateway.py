"""Shards, broken connections and repeated events."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.wire.players import answered, confirmed, offer_of
from tests.support.wire.stand_in import until


def interactions_sent_on(session):
    return [data for _, event, data in session.backlog if event == "INTERACTION_CREATE"]


@pytest.mark.parametrize("shards", [2])
async def test_press_in_a_dm_on_shard_0_moves_a_table_on_shard_1(discord, club):
    [party] = await club.seed(shard=1)
    async with club.bot():
        await club.play(moves=3)
        popup = party.glance(party.players[0], offer_of(party.board, "hand"))
        await answered(popup)

    first, second = map(interactions_sent_on, discord.gateway.sessions)
    assert len(first) >= 3 and not any("guild_id" in event for event in first)
    assert [event["id"] for event in second] == [str(popup.interaction.id)]
    assert await club.losses() == []


async def test_press_made_while_the_line_is_down_counts_once_on_resuming(discord, club):
    [party] = await club.seed()
    async with club.bot():
        for interrupt in (discord.gateway.cut, discord.gateway.ask_to_reconnect):
            await club.play(moves=1)
            await until(party.choices, "a hand to play from")
            interrupt()
            await confirmed(party.press_next())
    assert [session.resumes for session in discord.gateway.sessions] == [2]
    assert len(discord.requests_like("POST /interactions")) == len(party.presses)
    assert await club.losses() == []


async def test_play_goes_on_in_a_new_session_when_the_old_one_is_invalid(discord, club):
    await club.seed()
    async with club.bot():
        await club.play(moves=2)
        discord.gateway.invalidate()
        await until(lambda: len(discord.gateway.sessions) == 2, "a second identify")
        await club.play(moves=3)
    assert (await club.stored()).open_tables == 1 and await club.losses() == []


async def test_repeated_event_is_answered_once_and_moves_once(discord, club):
    [party] = await club.seed()
    async with club.bot():
        for _ in range(6):
            await until(party.choices, "a hand to play from")
            press = party.press_next()
            discord.deliver(press.interaction)
            await confirmed(press)
            discord.deliver(press.interaction)
    assert len(discord.requests_like("POST /interactions")) == 6
    assert await club.losses() == []


async def test_a_server_that_removed_the_bot_during_a_lost_session_is_gone(discord, club):
    await club.seed()
    kept = discord.add_guild()

    def removed():
        with closing(sqlite3.connect(club.data_dir / "kings.db")) as connection:
            return [id_ for (id_,) in connection.execute("SELECT id FROM guilds WHERE removed_at")]

    async with club.bot():
        await club.play(moves=1)
        gone = next(guild for guild in discord.guilds if guild is not kept)
        discord.guilds.remove(gone)
        discord.gateway.invalidate()
        assert await until(removed, "the server's 30 days to begin") == [gone.id]
    assert removed() == [gone.id] and (await club.stored()).open_tables == 0
