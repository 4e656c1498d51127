"""/kings-admin on the real bot."""

from bot.tables.options import Options, Pace
from tests.support.league import keys_of, league_in
from tests.support.play import open_lobby, start_game, table_at


async def test_manage_server_is_checked_even_when_discord_lets_someone_through(world, ann, admin):
    await open_lobby(world, ann)
    await admin.slash("kings-admin defaults")
    form = await admin.click("Change")
    await admin.submit(form, {"Pace": "1 day a turn"})
    await admin.slash("kings-admin season")
    buttons = [admin.button(label) for label in ("Change", "Reset", "Start season 2")]
    form = await admin.click("Change")

    backend = world.env.backend
    backend.edit_member(world.server.id, admin.id, {"role_ids": []})
    (command,) = (
        c for c in await world.as_bot(world.bot.tree.fetch_commands()) if c.name == "kings-admin"
    )
    world.server.set_command_permissions(command.id, {admin.user: True})
    replies = [await admin.click(button) for button in buttons]
    replies.append(await admin.submit(form, {"Pace": "2 minutes a turn"}))
    for name in ("defaults", "season", "status", "end", "export", "announce", "language"):
        replies.append(await admin.slash(f"kings-admin {name}"))
    replies.append(await admin.slash("kings-admin void", table=1))
    replies.append(await admin.slash("kings-admin exclude", player=ann))
    for link in ("void:1:1", "exclude:1:1", "announce-here", "announce-off"):
        replies.append(await admin.click_id(f"k1:{link}", buttons[0].message))
    assert all(reply.private and "Manage Server" in reply.text for reply in replies)
    assert table_at(world)
    assert await league_in(world).count("season_ends") == 0
    ann.channel = world.add_channel()
    await open_lobby(world, ann)
    assert table_at(world, ann.channel).options.pace == Pace.DAILY


async def test_defaults_reach_new_tables_of_this_server_and_give_way_to_the_host(world, ann, admin):
    await admin.slash("kings-admin defaults")
    form = await admin.click("Change")
    await world.restart()
    answers = {"Pace": "1 hour a turn", "Scoring and length": "face 50", "Variants": ["Joker Wild"]}
    assert "Joker Wild" in (await admin.submit(form, answers)).text
    await open_lobby(world, ann, target=0)
    assert table_at(world).options == Options(pace=Pace.RELAXED).amended(jokers=True)

    stranger = world.add_member("Eve", world.add_channel(server=world.add_server()))
    await open_lobby(world, stranger)
    assert table_at(world, stranger.channel).options == Options()
    assert "Joker Wild" not in (await admin.click("Reset")).text


async def test_a_new_season_asks_first_begins_once_and_leaves_the_old_viewable(
    world, ann, bob, admin
):
    await league_in(world).play(*await keys_of(world, ann, bob))
    await admin.slash("kings-admin season")
    start, cancel = admin.button("Start season 2"), admin.button("Cancel")
    assert "goes on" in (await admin.click(cancel)).text
    assert "**1. Ann**" in (await ann.slash("leaderboard")).text
    assert "Season 2 has begun" in (await admin.click(start)).text
    for late in (start, cancel):
        assert "Season 2 has begun" in (await admin.click(late)).text

    assert "is empty. To see games, press **Season 1**" in (await ann.slash("leaderboard")).text
    seasons = await ann.autocomplete("leaderboard", "season")
    assert seasons == {
        "Season 2 (this one)": "2",
        "All time": "all",
        "Season 1 (ended 1 Jan 2026)": "1",
    }
    assert "**rating 1042**" in (await ann.slash("leaderboard", season="1", by="rating")).text
    assert "**1 win**" in (await ann.slash("leaderboard", season="all")).text
    stats = (await ann.slash("stats")).text
    assert "Season 1 · 1 rated game" in stats
    assert "This season: no games" in stats


async def test_ending_a_table_frees_the_channel_and_scores_nothing(world, ann, bob, admin):
    assert "no table in this channel" in (await admin.slash("kings-admin end")).text
    await start_game(world, ann, bob)
    question = await admin.slash("kings-admin end")
    assert "End table 1?" in question.text and "Ann and Bob" in question.text
    assert "not ended" in (await admin.click("Cancel")).text and table_at(world)
    await admin.slash("kings-admin end")
    assert "is free" in (await admin.click("End it")).text
    assert "Mod, a server admin, ended this table" in world.messages()[-1].text
    assert await league_in(world).count("results") == 0
    await open_lobby(world, bob)
    assert table_at(world).id == 2


async def test_a_table_can_be_ended_by_its_number_but_only_in_its_own_server(world, ann, admin):
    await open_lobby(world, ann)
    stranger = world.add_member("Eve", world.add_channel(server=world.add_server()), admin=True)
    assert "no open table" in (await stranger.slash("kings-admin end", table=1)).text
    assert "Open tables: 0" in (await stranger.slash("kings-admin status")).text
    assert table_at(world)
    assert not await stranger.autocomplete("kings-admin end", "table")
    assert not await admin.autocomplete("kings-admin end", "table", "bob")
    assert await admin.autocomplete("kings-admin end", "table", "ann") == {"Table 1 · Ann": 1}
    question = await admin.slash("kings-admin end", table=1, where=world.add_channel())
    await admin.click("End it", question.message)
    assert table_at(world) is None


async def test_status_shows_uptime_latency_tables_and_what_is_missing(world, ann, admin):
    await world.advance(3 * 3600 + 120)
    ann.channel = world.add_channel()
    await open_lobby(world, ann)
    status = await admin.slash("kings-admin status")
    assert status.private
    assert "**Uptime:** 3 hours, 2 minutes" in status.text
    assert "Gateway latency" in status.text
    assert f"Table 1 · <#{ann.channel.id}> · lobby" in status.text
    assert "None is missing" in status.text

    world.deny("attach_files")
    world.deny("embed_links", "send_messages", where=ann.channel)
    await world.advance(0)
    text = (await admin.slash("kings-admin status")).text
    assert f"<#{world.channel.id}> lacks **Attach Files**." in text
    assert f"<#{ann.channel.id}> lacks **Send Messages**" in text


async def test_an_admin_who_chose_text_only_gets_no_embed(admin):
    await admin.slash("kings-settings preferences", pictures=False)
    for name, words in (
        ("defaults", "house rules"),
        ("season", "End season"),
        ("status", "Uptime"),
    ):
        answer = (await admin.slash(f"kings-admin {name}")).message
        assert words in answer.content and not answer.embeds
