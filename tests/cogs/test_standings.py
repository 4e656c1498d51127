"""/leaderboard and /stats on the real bot."""

import re

import pytest

from bot.engine.rules import Rules, Scoring
from bot.text.typed.words import simplified
from tests.support.decks import QUICK, QUICK_WIN
from tests.support.league import keys_of, league_in, seat
from tests.support.play import start_game


async def test_a_finished_game_shows_on_the_leaderboard_and_in_the_stats(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    for move in QUICK_WIN:
        await ann.slash("kings play", move=move)
    board = await bob.slash("leaderboard")
    assert not board.private
    assert "**1. Ann** · **1 win** · *provisional*\n1 game · penalty 0.0" in board.text
    assert "**2. Bob** · **0 wins** · *provisional* ◂\n1 game · penalty 68.0" in board.text
    stats = (await bob.slash("stats", player=ann)).text
    assert "1 win in 1 game (100%)" in stats
    assert "Best turn: 7 cards" in stats
    assert "Ann finished ahead in **1 game**\nBob finished ahead in **0 games**" in stats
    assert "No rating yet: the last game with other people ended before everyone had" in stats


async def test_the_rating_in_the_closing_summary_is_the_one_on_the_board(world, ann, bob):
    await start_game(world, ann, bob, deck=f"{QUICK} AH", draw="end")
    for person, move in [(ann, "draw"), (bob, "draw"), *((ann, m) for m in (*QUICK_WIN, "ah n"))]:
        await person.slash("kings play", move=move)
    assert "1000 → 1042" in world.messages()[-1].text
    assert "**rating 1042**" in (await ann.slash("leaderboard", by="rating")).text


async def test_an_empty_board_says_how_to_get_on_it_and_looking_stores_nobody(world, ann):
    assert "`/kings new`" in (await ann.slash("leaderboard")).text
    assert "everyone has a turn" in (await ann.slash("leaderboard", by="rating")).text
    assert "hard computers" in (await ann.slash("leaderboard", against="hard")).text
    assert "has finished no game" in (await ann.slash("stats")).text
    assert "has finished no round" in (await ann.slash("history")).text
    await ann.slash("kings-settings preferences")
    assert await league_in(world).count("players") == 0


async def test_a_win_against_a_computer_is_apart_but_one_press_away(world, ann):
    await league_in(world).play(*await keys_of(world, ann), "easy")
    assert "press **Against easy computers**" in (await ann.slash("leaderboard")).text
    assert "**1. Ann** · **1 win**" in (await ann.click("Against easy computers")).text
    assert "press **Against easy computers**" in (await ann.choose("Against hard computers")).text
    assert "**1. Ann** · **1 win**" in (await ann.click("Against easy computers")).text


@pytest.mark.parametrize(
    ("rival", "label"), [("bob", "Season 1"), ("hard", "Season 1 · Against hard computers")]
)
async def test_a_new_seasons_empty_board_points_to_the_last_with_games(
    world, ann, bob, admin, rival, label
):
    ann_key, bob_key = await keys_of(world, ann, bob)
    await league_in(world).play(ann_key, bob_key if rival == "bob" else rival)
    for season in (2, 3):
        await admin.slash("kings-admin season")
        await admin.click(f"Start season {season}")
    assert f"press **{label}**" in (await ann.slash("leaderboard")).text
    assert "**1. Ann** · **1 win**" in (await ann.click(label)).text


async def test_an_empty_board_by_rating_or_penalty_points_to_the_wins(world, ann, bob):
    await league_in(world).play(*await keys_of(world, ann, bob), rated=False)
    for options in ({"by": "rating"}, {"by": "penalty", "scoring": "kings"}):
        assert "press **Wins**" in (await ann.slash("leaderboard", **options)).text
        assert "**1. Ann** · **1 win**" in (await ann.click("Wins")).text


async def test_a_rating_board_heads_each_group_so_that_its_order_shows(world, ann):
    league = league_in(world)
    people = await league.people(6)
    for at, games in ((0, 1), (2, 2), (4, 5)):
        await league.play(*people[at : at + 2], times=games)
    board = (await ann.slash("leaderboard", by="rating")).text
    assert re.findall(r"__.+__|P\d", board) == [
        *("__5 games or more__", "P4", "P5", "__2 to 4 games__", "P2", "P3"),
        *("__One game__", "P0", "P1"),
    ]
    assert "__" not in (await ann.slash("leaderboard")).text


async def test_stats_give_the_true_reason_for_having_no_rating(world, ann, bob):
    league, (ann_key, bob_key) = league_in(world), await keys_of(world, ann, bob)
    await league.play(seat(ann_key, 1, counted=False), seat(bob_key, 2, forfeit=True))
    assert "did not count for this player" in (await ann.slash("stats")).text
    await league.play(ann_key, bob_key, listed=False)
    await league.play(ann_key, "easy")
    assert "was a friendly one" in (await ann.slash("stats")).text
    await league.play(ann_key, bob_key, rated=False)
    assert "before everyone had a turn" in (await ann.slash("stats")).text
    await league.play(ann_key, bob_key)
    assert "No rating" not in (await ann.slash("stats")).text


async def test_each_reader_pages_a_private_copy_with_their_own_row(world, ann, bob, cat):
    league = league_in(world)
    crowd, (ann_key, bob_key) = await league.people(22), await keys_of(world, ann, bob)
    for key in crowd:
        await league.play(key, ann_key)
    await league.play(crowd[0], bob_key)
    public = (await ann.slash("leaderboard")).message
    assert "**23. Ann**" in public.text
    assert "Bob" not in public.text

    await world.restart()
    copy = await bob.click("Next", public)
    assert copy.private
    assert "Page 2 of 3" in copy.text
    assert "**24. Bob**" in copy.text
    assert "Ann" not in copy.text
    last = await bob.click("Next", copy.message)
    assert last.message.id == copy.message.id
    assert last.message.labels == ["Previous"]
    assert last.text.count("Bob") == 1
    assert "Cat is not on this board" in (await cat.click("Next", public)).text
    assert (await ann.click("Next", public)).private
    assert world.messages() == [public]


async def test_every_board_can_be_reached_by_pressing(world, ann, bob):
    league, (ann_key, bob_key) = league_in(world), await keys_of(world, ann, bob)
    await league.play(ann_key, seat(bob_key, 2, penalty=40))
    await league.play(bob_key, seat(ann_key, 2, penalty=3), rules=Rules(scoring=Scoring.KINGS))
    await league.play(bob_key, "medium")
    await ann.slash("leaderboard")
    await ann.click("Other boards")
    face = (await ann.choose("Average penalty, face-value scoring")).text
    assert "**2. Bob** · **penalty 40.0**" in face
    kings = (await ann.choose("Average penalty, scoring by Kings")).text
    assert "**2. Ann** · **penalty 3.0**" in kings
    await ann.choose("Wins")
    assert "Ann is not on this board" in (await ann.choose("Against medium computers")).text
    assert "all time" in (await ann.choose("All time")).text
    rated = (await ann.choose("Rating")).text
    assert "season 1" in rated
    assert "Against people, by rating" in rated


async def test_a_board_that_has_no_ratings_says_why_and_ranks_by_wins(world, ann, bob):
    await league_in(world).play(*await keys_of(world, ann, bob))
    all_time = (await ann.slash("leaderboard", by="rating", season="All time")).text
    assert "Ratings belong to a season" in all_time
    assert "**1 win**" in all_time
    assert "not rated" in (await ann.slash("leaderboard", by="rating", against="easy")).text


async def test_a_season_that_does_not_exist_is_refused_privately(world, ann):
    for season in ("2", "0", "-1", "²", "9" * 500, "'; DROP TABLE results"):
        await ann.slash("leaderboard", season=season)
        assert "no such season" in ann.ephemerals[-1].text
    assert len(ann.ephemerals) == 6
    assert world.messages() == []


async def test_another_server_sees_nothing_of_this_one(world, ann, bob):
    await league_in(world).play(*await keys_of(world, ann, bob))
    server = world.add_server()
    server.add_member(ann.user)
    ann.channel = world.add_channel(server=server)
    assert "Nobody is on this board" in (await ann.slash("leaderboard", season="all")).text
    assert "has finished no game" in (await ann.slash("stats")).text
    assert "has finished no round" in (await ann.slash("history")).text


async def test_stats_give_the_rating_as_a_chart_and_in_words(world, ann, bob):
    league, (ann_key, bob_key) = league_in(world), await keys_of(world, ann, bob)
    await league.play(bob_key, ann_key)
    await league.play(ann_key, bob_key, times=4)
    await league.play("hard", ann_key)
    rating = (await league.board(viewer=ann_key)).own.rating
    shown = (await ann.slash("stats")).message
    assert f"**Rating {rating}** · rank 1 of 2" in shown.text
    assert f"From 1000 to {rating}; low 958, high {rating}" in shown.text
    assert "4 now, 4 at best" in shown.text
    assert "Against hard computers\n**0 wins in 1 game" in shown.text
    assert "Head to head" not in shown.text
    assert shown.files["kings.png"].startswith(b"\x89PNG")


@pytest.mark.parametrize("pictures", [True, False])
async def test_names_stay_text_and_the_longest_still_fit(world, ann, pictures):
    league, (ann_key,) = league_in(world), await keys_of(world, ann)
    rude = [await league.person(n, "@everyone <@1> [a](b)" + "*" * 40) for n in range(1, 13)]
    for at in range(0, 12, 3):
        await league.play(*rude[at : at + 3], ann_key, target=100, rounds=12, times=2)
    await ann.slash("kings-settings preferences", pictures=pictures)
    for command, title in (("leaderboard", "Leaderboard"), ("history", "History")):
        shown = (await ann.slash(command)).message
        words = shown.content or str(shown.embeds[0].to_dict())
        assert title in words
        assert not any("\\" in (embed.title or "") for embed in shown.embeds)
        assert not shown.pinged
        assert not any(markup in words for markup in ("@everyone", "<@1>", "[a](b)", "****"))


@pytest.mark.parametrize("locale", ["en-US", "de", "es-ES", "fr", "pt-BR", "ru"])
async def test_a_season_can_be_typed_as_its_list_shows_it(world, ann, locale):
    ann.locale = locale
    await world.as_bot(world.bot.services.servers.end_season(world.server.id, 1))
    listed = await ann.autocomplete("leaderboard", "season")
    assert len(listed) == 3
    for name, season in listed.items():
        assert await ann.autocomplete("leaderboard", "season", simplified(name)) == {name: season}
        wanted = (await ann.slash("leaderboard", season=season, wait=10)).text
        for typed in (name, simplified(name).partition("(")[0]):
            assert (await ann.slash("leaderboard", season=typed, wait=10)).text == wanted
    assert not ann.ephemerals


async def test_a_board_counts_only_the_games_that_its_measure_rests_on(world, ann, bob):
    league, keys = league_in(world), await keys_of(world, ann, bob)
    await league.play(*keys, times=4)
    await league.play(*keys, rules=Rules(scoring=Scoring.KINGS), rated=False)
    for by in ("penalty", "rating"):
        text = (await ann.slash("leaderboard", by=by)).text
        assert (
            "2 to 4 games" in text and text.count("*provisional*") == text.count("\n4 games") == 2
        )
        assert "5 games ·" not in text and "5 wins" not in text
