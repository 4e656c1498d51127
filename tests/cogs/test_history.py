"""/history on the real bot: finished rounds, and only those."""

import json
import re

from click.testing import CliRunner

from bot.cli.replay import replay
from bot.engine.rules import Rules, Scoring
from tests.support.decks import QUICK, QUICK_WIN
from tests.support.league import League, keys_of, league_in, seat
from tests.support.play import CARD, load_dice, play_on, start_game, table_at, type_next


async def win_a_round(ann):
    for move in QUICK_WIN:
        await ann.slash("kings play", move=move, wait=None if move == QUICK_WIN[-1] else 0)


async def test_a_finished_round_is_stepped_through_privately_across_a_restart(world, ann, bob, cat):
    await start_game(world, ann, bob, deck=QUICK)
    await win_a_round(ann)
    public = world.messages()
    listing = await cat.slash("history", player=bob)
    assert listing.private
    assert "Table 1 · Lost\nAnn: **0** · Bob: **68**" in listing.text
    deal = (await cat.choose("Table 1 · Lost")).message
    assert "**Ann** begins" in deal.text
    assert "‹ Move" not in deal.labels

    await world.restart()
    first = (await cat.click("Move ›")).message
    assert first.id == listing.message.id
    assert "move 1 of 7\n**Ann** played 8♠ on 9♥ (N)." in first.text
    assert first.embeds[0].image and "**Ann** played 8♠" in first.embeds[-1].description
    assert not (first.embeds[-1].image or first.embeds[-1].fields)
    assert first.files["kings.png"] != deal.files["kings.png"]
    end = (await cat.click("Last")).message
    assert "The round goes to Ann" in end.text
    assert "· 68 points" in end.text
    assert "Move ›" not in end.labels
    assert "History · Bob" in (await cat.click("Back")).text
    assert world.messages() == public


async def test_turn_by_turn_reaches_the_end_and_the_download_replays(world, ann, tmp_path):
    await start_game(world, ann, computers=1, draw="end", deck=f"{QUICK} AH")
    await ann.slash("kings draw", wait=30)
    await play_on(world, [ann], type_next)
    played = (await world.bot.services.tables.recall(1)).round
    await ann.slash("history")
    await ann.choose("1")
    turns = 0
    while ann.button("Turn »"):
        shown, turns = await ann.click("Turn »"), turns + 1
    assert turns == played.state.turn_number + 1 > 1
    assert f"move {len(played.moves)} of {len(played.moves)}" in shown.text

    download = await ann.click("Download")
    assert download.private
    ((name, data),) = download.message.files.items()
    assert json.loads(data)["names"] == ["Ann", "Computer (easy)"]
    (tmp_path / name).write_bytes(data)
    replayed = CliRunner().invoke(replay, ["--json", str(tmp_path / name)])
    assert json.loads(replayed.output)["result"]["penalties"] == list(played.state.result.penalties)


async def test_a_match_under_way_shows_its_finished_rounds_and_never_the_one_in_play(
    world, ann, bob, admin
):
    await start_game(world, ann, bob, deck=QUICK, target=100)
    assert "has finished no round" in (await bob.slash("history")).text
    await win_a_round(ann)
    await ann.click("Ready")
    await bob.click("Ready")
    assert table_at(world).round_number == 2

    async def round_two_is_refused(label):
        await bob.slash("history")
        shown = (await bob.choose(label)).message
        assert "round 1" in shown.text
        assert not shown.selects
        for control in ("k1:step:2:0:1:2:0:a", "k1:record:1:2"):
            refusal = await bob.click_id(control, shown)
            assert "no such finished round" in refusal.text
            assert not CARD.search(refusal.text)
            assert not refusal.message.files

    await round_two_is_refused("Table 1 · Still playing")
    await admin.slash("kings-admin end")
    await admin.click("End it")
    await round_two_is_refused("Table 1 · Not scored")


async def test_a_match_that_an_admin_ended_has_its_date_opponents_and_place(world, ann, bob, admin):
    league, keys = league_in(world), await keys_of(world, ann, bob)
    await league.play(*keys, ended_at=world.now)
    await world.restart(downtime=5000)
    await start_game(world, ann, bob, deck=QUICK, target=100)
    await win_a_round(ann)
    await admin.slash("kings-admin end")
    ended_at = int(world.now)
    await admin.click("End it")
    await league_in(world).play(*keys, ended_at=world.now)
    text = (await ann.slash("history")).text
    assert text.index("Table 3") < text.index("Table 2") < text.index("Table 1")
    assert f"Not scored\nAnn: **0** · Bob: **68**\n<t:{ended_at}:R> · 1 round finished" in text
    assert text.count("Against Bob") == 3


async def test_each_round_of_a_match_can_be_picked(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK, draw="end", target=100)
    await win_a_round(ann)
    await world.advance(60)
    await bob.slash("kings draw")
    await win_a_round(ann)
    await ann.slash("history")
    assert "match to 100 in 2 rounds" in ann.ephemerals[-1].text
    await ann.choose("1")
    assert "round 2 · the deal" in (await ann.choose("Round 2")).text
    assert "kings-table-1-round-2.json" in (await ann.click("Download")).message.files


async def test_another_servers_round_is_never_shown(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    await win_a_round(ann)
    await ann.slash("history")
    controls = (await ann.choose("1")).message.buttons
    stranger = world.add_member("Eve", world.add_channel(server=world.add_server()))
    foothold = (await stranger.slash("history")).message
    for button in controls:
        answer = await stranger.click_id(button.custom_id, foothold)
        assert re.search(
            "no such finished round|has finished no round|Only someone who", answer.text
        )
        assert "Ann" not in answer.text
        assert not answer.message.files


async def test_history_pages_and_shows_friendly_games_too(world, ann, bob):
    league, keys = league_in(world), await keys_of(world, ann, bob)
    await league.play(*keys, listed=False)
    await league.play(*keys, times=5)
    newest = (await ann.slash("history")).text
    assert "Table 6 · Won" in newest
    assert "rating 1042 (+42)" in newest
    oldest = (await ann.click("Next")).text
    assert "Table 1 · Won" in oldest
    assert "on no leaderboard" in oldest


async def test_a_round_of_speed_pairs_steps_through_the_tables_own_deal(world, ann, bob, cat, dan):
    others = "KS KH KC QS QH QD JS | 2H 2D 2C 3S 3D 3C JK"
    first, second, sides = QUICK.split("|")
    deck = f"{first} {second} {others} {sides} AH"
    await start_game(world, ann, bob, cat, dan, deck=deck, speed=True, pairs=True, jokers=True)
    await world.advance(15)
    await win_a_round(ann)
    await ann.slash("kings play", move="ah n")
    assert "Table 1 · Won" in (await cat.slash("history")).text
    assert "Everyone plays at once" in (await cat.choose("1")).text
    dealt = (await cat.click("Move ›")).text
    assert "The table dealt a card each." in dealt
    assert "A♥" in dealt
    assert "Joker" in dealt.split("Hands")[1].split("Board")[0]
    assert "The round goes to Ann and Cat" in (await cat.click("Last")).text


async def test_those_who_played_a_round_can_review_it_from_its_replay(world, ann, bob, cat):
    await start_game(world, ann, bob, deck=QUICK, target=100)
    await win_a_round(ann)
    for person in (ann, bob):
        await person.click("Ready")
    await cat.slash("history", player=ann)
    assert "Review" not in (await cat.choose("1")).message.labels
    await ann.slash("history")
    review = await ann.click("Review", (await ann.choose("1")).message)
    assert review.private and "Review" in review.text and "round 1" in review.text.lower()


async def test_a_replay_in_text_only_is_all_in_words(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    await win_a_round(ann)
    await bob.slash("kings-settings preferences", pictures=False)
    await bob.slash("history")
    steps = [await bob.choose("1"), await bob.click("Move ›"), await bob.click("Last")]
    assert "played 8 of spades on 9 of hearts (north)" in steps[1].text
    assert not any(CARD.search(step.text) or "pictured" in step.text for step in steps)


async def test_a_persons_own_view_has_all_their_solo_games_and_no_others(world, ann, bob):
    await start_game(world, ann, computers=1, deck=QUICK)
    await win_a_round(ann)
    load_dice(world, deck=QUICK)
    await ann.slash("kings solo", where=ann.dm)
    await ann.slash("kings leave")
    await ann.click("Give it up")
    for where in (ann.channel, ann.dm):
        load_dice(world, deck=QUICK)
        await ann.slash("kings solo", where=where)
        await win_a_round(ann)
    load_dice(world, deck=QUICK)
    await ann.slash("kings solo", target=100)
    await win_a_round(ann)

    stats = (await ann.slash("stats", where=ann.dm)).text
    assert "2 wins in 3 games" in stats and "2 now, 2 at best" in stats
    (matches,) = (await ann.slash("history", where=ann.dm)).message.selects
    assert list(matches.options.values())[:3] == ["5", "4", "3"]
    assert "Table 2" in matches.message.text and "Table 1" not in matches.message.text
    replay = (await ann.choose("3", matches)).message
    assert "Move by move" in replay.text
    assert "no such finished round" in (await ann.click_id("k1:record:1:1", replay)).text
    anchor = (await bob.slash("kings rules", where=bob.dm)).message
    assert "no such finished round" in (await bob.click_id("k1:record:3:1", anchor)).text


async def test_the_own_view_adds_up_as_a_servers_stats_do(world, ann):
    (key,) = await keys_of(world, ann)
    for league in (league_in(world), League(world.bot.services.database, None)):
        await league.play(key, "hard", times=3)
        await league.play("hard", seat(key, 2, forfeit=True, given_up=30))
        await league.play(key, "hard", rules=Rules(scoring=Scoring.KINGS))
        await league.play("easy", key)
        await league.play(key, "easy", listed=False)
    own, servers = [(await ann.slash("stats", where=at)).message for at in (ann.dm, ann.channel)]
    assert len(own.embeds[0].fields) == 2
    assert own.raw.embeds[0]["fields"] == servers.raw.embeds[0]["fields"]
