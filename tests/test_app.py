"""The factory, as someone would use it with nothing of ours around it."""

import simcord

from bot.app import create_bot


async def test_the_bot_needs_no_token_and_can_be_closed_unstarted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    bot = create_bot()
    assert [name for name, wanted in bot.intents if wanted] == ["guilds"]
    await bot.close()
    assert not list(tmp_path.iterdir())


async def test_closing_from_outside_keeps_a_tables_deadline(tmp_path, monkeypatch, errors):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KINGS_DATA_DIR", str(tmp_path))
    env = simcord.Env(create_bot(), shard_count=1)
    await env.start()
    try:
        server = env.create_guild()
        channel = server.create_text_channel("cards")
        await server.add_member(env.create_user("Ann")).slash(channel, "kings new")
        await env.advance_time(10 * 60)
        await env.bot.close()
        await env.restart_bot(create_bot())
        await env.advance_time(4 * 60 + 50)
        assert len(env.bot.services.tables) == 1
        await env.advance_time(20)
        assert len(env.bot.services.tables) == 0
    finally:
        await env.bot.close()
        await env.shutdown()
