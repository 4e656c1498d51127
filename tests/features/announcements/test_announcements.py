"""A server's announcement channel, on the real bot."""

import pytest

from bot.features.announcements.sql import KEPT
from bot.storage.retention import sweep
from tests.support.league import keys_of, league_in, seat
from tests.support.play import open_lobby, play_on, start_game


@pytest.fixture
async def played(world, ann, bob):
    """Ann has beaten Bob, at table 1."""
    keys = await keys_of(world, ann, bob)
    await league_in(world).play(*keys)
    return keys


@pytest.fixture
def news(world):
    return world.add_channel("news")


def requests_to(world, channel):
    return [r for r in world.gate.requests if r.path.startswith(f"/channels/{channel.id}/")]


async def test_the_announced_leaderboard_keeps_itself_right(world, ann, bob, admin, news):
    await admin.slash("kings-admin announce", channel=news)
    await start_game(world, ann, bob)
    await play_on(world, [ann, bob])
    await world.advance(60)
    (board,) = world.messages(news)
    assert "Ann" in board.text and "Bob" in board.text
    await world.restart()
    await world.advance(4000)
    assert [request.method for request in requests_to(world, news)] == ["POST", "PATCH"]

    world.delete(board)
    await admin.slash("kings-admin exclude", player=ann)
    await admin.click("Exclude them")
    (board,) = (message for message in world.messages(news) if "Leaderboard" in message.text)
    assert "Ann" not in board.text and "Bob" in board.text

    world.deny("send_messages", where=news)
    made = len(requests_to(world, news))
    await bob.slash("kings-settings forget")
    await bob.click("Yes, forget me")
    await world.advance(300)
    assert len(requests_to(world, news)) == made
    assert "Send Messages" in (await admin.slash("kings-admin announce")).text
    world.fail("PATCH", f"/channels/{news.id}/*")
    world.deny("embed_links", where=news)
    await world.advance(130)
    (board,) = (message for message in world.messages(news) if "Leaderboard" in message.content)
    assert "Bob" not in board.text

    await admin.click("Stop announcing")
    assert not any("Leaderboard" in message.text for message in world.messages(news))


async def test_a_forgotten_person_leaves_the_board_at_once(world, played, ann, admin, news):
    await admin.slash("kings-admin announce", channel=news)
    await ann.slash("kings-settings forget")
    await ann.click("Yes, forget me")
    (board,) = world.messages(news)
    assert "1. Bob" in board.text and "Ann" not in board.text
    world.delete(news)
    await world.restart()
    assert "cannot announce" in (await admin.slash("kings-admin announce")).text


async def test_each_podium_is_posted_once_even_if_discord_fails(world, played, admin, news):
    async def end_season(number):
        await admin.slash("kings-admin season")
        await admin.click(f"Start season {number + 1}")

    await end_season(1)
    await league_in(world).play(*played[::-1], times=2)
    await league_in(world).play(*played)
    await admin.slash("kings-admin announce", channel=news)
    fault = world.fail("POST", f"/channels/{news.id}/messages", times=None)
    await end_season(2)
    async with world.stopped():
        fault.clear()
    await world.restart(downtime=3600)
    await end_season(3)
    board, podium = world.messages(news)
    assert "season 4" in board.text
    assert "season 2" in podium.text and "🥇 **Bob**" in podium.text and "🥈 **Ann**" in podium.text


async def test_the_role_is_pinged_at_most_once_an_hour(world, ann, admin, news):
    quiet = world.server.create_role("Quiet")
    world.deny("mention_everyone", where=news)
    refusal = await admin.slash("kings-admin announce", channel=news, role=quiet)
    assert "Allow anyone to @mention this role" in refusal.text and not world.messages(news)
    role = world.server.create_role("Kings", mentionable=True)
    await admin.slash("kings-admin announce", channel=news, role=role)

    async def pings_after_a_lobby():
        ann.channel = world.add_channel()
        await open_lobby(world, ann)
        return [message for message in world.messages(news) if message.pinged]

    (ping,) = await pings_after_a_lobby()
    assert ping.pinged == {role.id} and f"<#{ann.channel.id}>" in ping.text
    await world.restart(downtime=3500)
    await admin.click("Stop announcing")
    await admin.slash("kings-admin announce", channel=news, role=role)
    assert len(await pings_after_a_lobby()) == 1
    await world.advance(100)
    assert len(await pings_after_a_lobby()) == 2


async def test_a_server_that_has_gone_leaves_nothing_of_this(world, played, ann, admin, news):
    await admin.slash("kings-admin announce", channel=news)
    await admin.slash("kings-admin void", table=1)
    await admin.click("Void it")
    await admin.slash("kings-admin exclude", player=ann)
    await admin.click("Exclude them")
    league = league_in(world)
    kept = ("announcements", "voids", "exclusions", "notes WHERE key LIKE '%leaderboard%'")
    assert [await league.count(rows) for rows in kept] == [1, 1, 1, 1]
    world.delete(world.server)
    await world.advance(2)
    await world.as_bot(sweep(league.database, world.now + 31 * 86400, [KEPT]))
    assert not any([await league.count(rows) for rows in kept])


async def test_there_is_no_medal_without_a_win(world, played, admin, news):
    await admin.slash("kings-admin announce", channel=news)
    for season in (2, 3):
        await admin.slash("kings-admin season")
        await admin.click(f"Start season {season}")
        await league_in(world).play(seat(played[0], 1, counted=False), played[1])
    _board, podium = world.messages(news)
    assert "season 1" in podium.text and "🥇 **Ann**" in podium.text and "Bob" not in podium.text


async def test_a_double_tap_turns_announcements_on_or_off_once(world, admin):
    await admin.slash("kings-admin announce")
    assert "podiums go to" in (await admin.double_tap("Use this channel")).text
    assert sum(request.method == "POST" for request in requests_to(world, world.channel)) == 1
    assert "Announcements are off" in (await admin.double_tap("Stop announcing")).text
