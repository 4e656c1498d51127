"""The real process, with only the permissions that the invite link asks for."""

import discord as library

from tests.support.wire.club import Club
from tests.support.wire.limits import Allowance
from tests.support.wire.stand_in import PATIENCE, StandIn, until


def has_its_file(message):
    return [file["filename"] for file in message.attachments] == ["kings-check.txt"]


async def test_nothing_fails_and_only_the_answer_is_left(tmp_path):
    async with StandIn(deadline=PATIENCE, per_channel=Allowance(5, 0.5)) as discord:
        channel = discord.add_channel(guild := discord.add_guild())
        admin = discord.add_user("Mod", permissions=library.Permissions(manage_guild=True).value)
        async with Club(discord, tmp_path).bot() as bot:
            asked = discord.command(admin, channel, "kings-admin check")
            await until(lambda: asked.original and has_its_file(asked.original), "the answer")
    answer, [thread] = asked.original, guild.threads
    assert answer.text.startswith("No check failed."), answer.text
    assert answer.text.count("✅") == 11 and answer.text.count("Read Message History") == 2
    assert answer.only_for is admin and list(channel.messages.values()) == [answer]
    assert thread.archived and not thread.messages and not discord.dms[admin.id].messages
    assert not discord.strays and "Traceback" not in bot.output
