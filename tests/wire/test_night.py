"""`kill -9` in the middle of a game night."""

import json
import sqlite3
from contextlib import closing

from bot.storage.database import FILE_NAME
from tests.support.wire.night import Crowd
from tests.support.wire.stand_in import until


def stored(club, sql):
    with closing(sqlite3.connect(club.data_dir / FILE_NAME)) as connection:
        return connection.execute(sql).fetchall()


def rewrite(club, *statements):
    with closing(sqlite3.connect(club.data_dir / FILE_NAME)) as connection, connection:
        for statement in statements:
            connection.execute(statement)


def assert_consistent(club):
    """The night knows of every table, and has the result of each that has ended."""
    ((facts,),) = stored(club, "SELECT facts FROM nights")
    seated = [table for tables in json.loads(facts)["games"] for table in tables]
    known = {t["table_id"]: t["scores"] is not None for t in seated if t["table_id"]}
    assert known == dict(stored(club, "SELECT id, status = 'ended' FROM tables"))


async def test_kills_while_dealing_making_a_thread_and_playing_lose_and_repeat_nothing(
    discord, club
):
    crowd = Crowd(discord, 5)

    async def play_until(condition):
        for player in crowd.players:
            player.awaiting = None
        # Played flat out, a game could end before its thread was made.
        homeless = "SELECT 1 FROM tables WHERE channel_id IS NULL"
        await until(lambda: condition() or (not stored(club, homeless) and crowd.press_next()))

    def ended():
        return len(stored(club, "SELECT 1 FROM tables WHERE status = 'ended'"))

    async with club.bot():
        await crowd.sign_up(rounds=2)
    rewrite(
        club,
        "UPDATE players SET pictures = 0",
        "UPDATE nights SET facts = json_set(facts, '$.options.target', 0)",
        # The second table cannot be saved, so the kill finds the game half dealt.
        """
        CREATE TRIGGER only_one BEFORE INSERT ON tables WHEN EXISTS (SELECT 1 FROM tables)
        BEGIN SELECT raise(ABORT, 'held back'); END
        """,
    )
    # Discord makes the first thread, and the bot hears only that it should wait.
    discord.fail("POST .*/threads", 429, carried_out=True, retry_after=300)
    async with club.bot():
        crowd.start()
        await until(lambda: crowd.guild.threads, "a thread")
        await until(lambda: sum(bool(crowd.hand_of(p)) for p in crowd.players) == 3, "three hands")
    assert stored(club, "SELECT channel_id FROM tables") == [(None,)]
    assert_consistent(club)

    rewrite(club, "DROP TRIGGER only_one")
    async with club.bot():
        await crowd.dealt()
        threads = crowd.guild.threads
        await until(lambda: len(threads) > 1 and all(t.messages for t in threads), "the boards")
        await play_until(ended)
    assert_consistent(club)

    async with club.bot():
        await play_until(lambda: ended() == 2)
    assert_consistent(club)

    rewrite(club, "UPDATE nights SET facts = json_set(facts, '$.due_at', 1)")  # No break.
    async with club.bot() as bot:
        await play_until(lambda: crowd.said("The game night is over"))
    assert "Traceback" not in bot.output
    assert_consistent(club)
    homes = [(thread.id,) for thread in crowd.guild.threads]
    assert stored(club, "SELECT channel_id FROM tables ORDER BY id") == homes
    assert stored(club, "SELECT count(*) FROM matches") == [(4,)]
    assert len(crowd.said("🏆")) == len(crowd.said("Game night")) == 1
