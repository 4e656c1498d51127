"""`/kings daily`, played by what is on screen."""

import asyncio
import json
import multiprocessing

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.features.puzzles.supply import encode
from bot.text.cards import card_name
from bot.text.typed.words import simplified
from tests.support.databases import query, steps_taken
from tests.support.league import keys_of, league_in
from tests.support.play import CARD
from tests.support.puzzles import (
    FIRST_DAY,
    fail,
    get_stuck,
    offered,
    press_move,
    puzzle,
    shown,
    solve,
    store_puzzles,
    whole_puzzle,
)

HOUR, DAY = 3600, 86400


@pytest.fixture(autouse=True)
def stored(world):
    store_puzzles(world)


def rows(world, sql):
    return query(world.data_dir / "kings.db", sql)


async def open_and_solve(person, **where):
    await person.slash("kings daily", **where)
    await solve(person)


@pytest.mark.parametrize("in_dm", [False, True], ids=["pictures in a channel", "text in the DM"])
async def test_a_puzzle_is_solved_across_a_restart_and_shows_no_unseen_card(world, ann, in_dm):
    if in_dm:
        await ann.slash("kings-settings preferences", pictures=False)
    await ann.slash("kings daily", where=ann.dm if in_dm else None)
    assert "Try 1 of 3" in shown(ann).text and bool(shown(ann).files) != in_dm
    assert ("The south side is empty." in shown(ann).text) == in_dm
    assert ("5 of diamonds and 4 of hearts" in shown(ann).text) == in_dm
    assert "Draw" not in shown(ann).labels and "Undo" not in shown(ann).labels
    await press_move(ann, puzzle().solution[0])
    await world.restart()
    await solve(ann, start=1)
    assert "Solved in 1 try!" in shown(ann).text and "streak: 1 day" in shown(ann).text
    assert not world.messages()
    assert "streak: 1 day" in (await ann.slash("stats", where=ann.dm if in_dm else None)).text
    view = puzzle().view_after(())
    seen = {*view.hand, *(card for pile in view.public.piles for card in pile)}
    for message in world.gate.versions:
        assert set(CARD.findall(message.text)) <= set(map(card_name, seen))


async def test_three_dead_ends_fail_it_and_then_the_solution_can_be_stepped_through(ann):
    await ann.slash("kings daily")
    for number in (1, 2):
        await get_stuck(ann)
        assert f"Try {number} of 3. **No move is left.**" in shown(ann).text
        await ann.click("Try again")
    await get_stuck(ann)
    assert "Not solved" in shown(ann).text
    assert "Not solved" in (await ann.slash("kings daily")).text
    await ann.click("Solution")
    moves = len(puzzle().solution)
    for number in range(1, moves + 1):
        assert f"Move {number} of {moves}" in shown(ann).text
        await ann.click("Next")
    assert "Every card is played" in shown(ann).text
    assert "Not solved" in (await ann.click("Back to the result")).text


async def test_no_solution_or_share_while_a_try_is_left(world, ann, bob):
    await open_and_solve(bob)
    ids = [b.custom_id for b in shown(bob).buttons if b.label in ("Solution", "Share")]
    mine = (await ann.slash("kings daily")).message
    for control in ids:
        assert (await ann.click_id(control, mine)).text == "Finish the puzzle first."
    practice = ids[0].replace(":0:", ":1:", 1)
    assert "no longer open" in (await ann.click_id(practice, mine)).text
    assert len(ids) == 2 and not world.messages()


async def test_old_buttons_double_taps_and_a_second_device_act_once(world, ann):
    in_dm = (await ann.slash("kings daily", where=ann.dm)).message
    start = (await ann.slash("kings daily")).message
    first, other = puzzle().solution[0], list(offered(start))[-1]
    await asyncio.gather(press_move(ann, first, start), press_move(ann, first, start))
    moved = shown(ann)
    for old in (start, in_dm):
        reply = await press_move(ann, other, old)
        assert offered(reply.message).keys() == offered(moved).keys() != offered(start).keys()
    await asyncio.gather(*(ann.click("Restart (uses a try)", moved) for _ in range(2)))
    await press_move(ann, other, start)
    assert rows(world, "SELECT tries FROM puzzle_attempts") == [(json.dumps([[str(first)], []]),)]
    assert "Try 2 of 3" in shown(ann).text and "Restart (uses a try)" not in shown(ann).labels


async def test_a_streak_grows_by_the_day_and_ends_on_a_miss_or_a_failure(world, ann):
    async def streak():
        text = (await ann.slash("stats")).text
        return int(text.partition("Puzzle streak: ")[2].split()[0])

    assert "Puzzle streak" not in (await ann.slash("stats")).text
    for days in (1, 2):
        await open_and_solve(ann)
        await world.restart(DAY)
        assert await streak() == days
    await world.restart(DAY)
    await open_and_solve(ann, date="yesterday")
    assert "Practice" in shown(ann).text and await streak() == 0
    await open_and_solve(ann)
    await world.restart(DAY)
    await ann.slash("kings daily")
    assert await streak() == 1
    await fail(ann)
    assert await streak() == 0


async def test_a_try_that_crosses_midnight_counts_for_an_hour(world, ann, bob, cat):
    await world.restart(DAY - 300)
    for person in (ann, bob):
        await person.slash("kings daily")
        await press_move(person, puzzle().solution[0])
    await world.advance(600)
    await open_and_solve(ann)
    assert "Practice" not in (await ann.slash("kings daily", date="2026-01-01")).text
    await solve(ann, start=1)
    assert "streak: 2 days" in shown(ann).text
    assert "Practice" in (await cat.slash("kings daily", date="2026-01-01")).text
    await world.advance(HOUR)
    assert "day is over" in (await press_move(bob, puzzle().solution[1])).text
    assert "Solved by 1 of 2" in (await ann.click("Server's results")).text
    assert "Practice" in (await bob.slash("kings daily", date="2026-01-01")).text


async def test_practice_can_be_played_again_and_is_in_no_result(world, ann):
    await open_and_solve(ann)
    await ann.click("Practise the day before")
    assert "Practice puzzle · 31 Dec 2025" in shown(ann).text
    await fail(ann)
    assert "Share" not in shown(ann).labels
    await ann.click("Try again")
    await solve(ann)
    assert "Solved in 1 try" in shown(ann).text
    assert rows(world, "SELECT day FROM puzzle_entries") == [("2026-01-01",)]
    assert "streak: 1 day" in (await ann.click("Today's puzzle")).text


async def test_days_that_cannot_be_played_are_refused_and_store_nobody(world, ann):
    for day, reason in {
        "2026-01-02": "has not come yet",
        "9999-12-31": "has not come yet",
        "0001-01-01": "goes back one year",
        "2025-02-30": "year first",
        "12/31/2025": "year first",
    }.items():
        assert reason in (await ann.slash("kings daily", date=day)).text
    assert not rows(world, "SELECT * FROM players")
    days = list((await ann.autocomplete("kings daily", "date")).values())
    assert days[:2] == ["2026-01-01", "2025-12-31"] and len(days) == 25
    assert await ann.autocomplete("kings daily", "date", "25 dec") == {"25 Dec 2025": "2025-12-25"}
    assert not await ann.autocomplete("kings daily", "date", "2026-01-02")


async def test_a_malformed_or_illegal_move_changes_nothing(world, ann):
    start = (await ann.slash("kings daily")).message
    for rest in ("01-01:0:0:draw", "01-01:0:0:7X>N", "02-30:0:0:6C>S", "01-01:0:0:AS>S"):
        reply = await ann.click_id(f"k1:puzzle-move:2026-{rest}", start)
        assert reply.private and "Try 1" not in reply.text
    assert rows(world, "SELECT tries, version FROM puzzle_attempts") == [("[[]]", 0)]


async def test_one_person_cannot_open_puzzle_after_puzzle(ann):
    replies = [await ann.slash("kings daily", wait=0) for _ in range(11)]
    assert ["too often" in reply.text for reply in replies] == [False] * 10 + [True]


async def test_share_needs_the_players_own_right_to_post(world, ann):
    await open_and_solve(ann)
    denied = discord.Permissions(send_messages=True).value
    world.env.backend.set_overwrite(
        world.channel.id, Overwrite(ann.id, OverwriteType.MEMBER, deny=denied)
    )
    assert "cannot post" in (await ann.click("Share")).text and not world.messages()


async def test_share_posts_once_with_no_spoiler_and_no_ping(world, bob):
    loud = world.add_member("@everyone **x**")
    await loud.slash("kings daily")
    await get_stuck(loud)
    await loud.click("Try again")
    await solve(loud)
    result = shown(loud)
    await asyncio.gather(*(loud.click("Share", result) for _ in range(3)))
    await world.restart()
    assert "already shared" in (await loud.click("Share", result)).text
    (post,) = world.messages()
    assert "❌✅⬜ Solved in 2 tries!" in post.content and "**x**" not in post.content
    assert not (CARD.search(post.text) or post.files or post.pinged)
    reply = await bob.click("Today's puzzle", post)
    assert reply.private and "Try 1 of 3" in reply.text


async def test_a_share_that_discord_refused_can_be_made_again(world, ann):
    await open_and_solve(ann)
    world.fail("POST", "/webhooks/*", status=403, code=50013)
    await ann.click("Share")
    assert not world.messages()
    await ann.click("Share")
    assert len(world.messages()) == 1


async def test_share_in_the_dm_gives_text_to_copy(world, ann):
    await open_and_solve(ann, where=ann.dm)
    assert "Server's results" not in shown(ann).labels
    reply = await ann.click("Share")
    assert reply.private and "✅⬜⬜" in reply.text and not world.messages()


async def test_results_and_streaks_show_only_in_a_server_where_they_were_played(world, ann, bob):
    elsewhere = world.add_member("Eve", world.add_channel("far", world.add_server()))
    await open_and_solve(elsewhere)
    await open_and_solve(bob, where=bob.dm)
    await ann.slash("kings daily")
    await fail(ann)
    results = (await ann.click("Server's results")).text
    assert "0 of 1 player" in results and "Eve" not in results and "Bob" not in results
    assert "Puzzle streak" not in (await ann.slash("stats", player=bob)).text
    await bob.slash("kings daily")
    assert "✅⬜⬜ Bob" in (await ann.click("Server's results")).text
    assert "streak: 1 day" in (await ann.slash("stats", player=bob)).text


async def test_an_excluded_player_is_left_out_of_the_servers_results(world, ann, bob, admin):
    await league_in(world).play(*await keys_of(world, ann, bob))
    await open_and_solve(ann)
    await open_and_solve(bob)
    await admin.slash("kings-admin exclude", player=ann)
    await admin.click("Exclude them")
    results = (await bob.click("Server's results")).text
    assert "1 of 1 player" in results and "Bob" in results and "Ann" not in results


async def test_results_are_exported_and_forgotten(world, ann, bob):
    await open_and_solve(ann)
    await open_and_solve(bob)
    result = shown(ann)
    (file,) = (await ann.slash("kings-settings export")).message.files.values()
    assert json.loads(file)["puzzles"] == [
        {
            "day": "2026-01-01",
            "practice": False,
            "outcome": "solved",
            "streak": 1,
            "tries": [list(map(str, puzzle().solution))],
            "servers": [{"server_id": str(world.server.id), "shared": False}],
        }
    ]
    await ann.slash("kings-settings forget")
    await ann.click("Yes, forget me")
    assert "no longer open" in (await ann.click("Share", result)).text
    assert "1 of 1 player" in (await bob.click("Server's results")).text
    for table in ("puzzle_attempts", "puzzle_entries"):
        assert len(rows(world, f"SELECT * FROM {table}")) == 1


async def test_a_stored_puzzle_stands_and_the_next_is_made_ahead_by_a_process_that_ends(world, ann):
    rows(world, "DELETE FROM puzzles WHERE day != '2026-01-01'")
    others = set(multiprocessing.active_children())
    await ann.slash("kings daily")
    await solve(ann)  # It is not the puzzle that this release makes for the day.
    assert "Solved" in shown(ann).text
    assert dict(rows(world, "SELECT * FROM puzzles")) == {
        str(FIRST_DAY): encode(puzzle()),
        "2026-01-02": encode(whole_puzzle()),
    }
    assert set(multiprocessing.active_children()) <= others


async def test_people_who_ask_at_once_get_the_same_new_puzzle(world, ann, bob):
    replies = await asyncio.gather(*(p.slash("kings daily", date="2025-12-20") for p in (ann, bob)))
    assert replies[0].text == replies[1].text and "Try 1 of 3" in replies[0].text


async def test_a_shared_result_gives_the_streak_of_its_own_day(world, ann, bob):
    await ann.slash("kings daily")
    await fail(ann)
    await open_and_solve(bob)
    yesterdays = {person: person.button("Share") for person in (ann, bob)}
    await world.restart(DAY)
    for person, share in yesterdays.items():
        await open_and_solve(person)
        await person.click(share)
    failed, solved = (post.text for post in world.messages())
    assert "Not solved" in failed and "streak" not in failed
    assert "streak: 1 day" in solved


@pytest.mark.parametrize("day", ["today", "yesterday"])
async def test_no_redraw_puts_anything_public_or_final_under_the_finger(world, ann, day):
    rows(world, f"UPDATE puzzles SET puzzle = '{encode(whole_puzzle())}'")
    await ann.slash("kings daily", date=day)
    await get_stuck(ann)
    await ann.click("Try again")
    await press_move(ann, whole_puzzle().solution[0])
    await ann.click("Restart (uses a try)")
    for move in whole_puzzle().solution:
        await press_move(ann, move)
    assert "Solved in 3 tries" in shown(ann).text

    def rows_of(*actions):
        return {
            row
            for version in world.gate.versions
            for (row, _place), control in version.cells.items()
            if control["custom_id"].split(":")[1] in actions
        }

    assert max(rows_of("puzzle-move")) < min(rows_of("puzzle-restart", "puzzle-share"))


async def test_a_double_tap_on_giving_up_posts_nothing(world, ann):
    await ann.slash("kings daily")
    for _ in range(2):
        await press_move(ann, puzzle().solution[0])
        await ann.click("Restart (uses a try)")
    await press_move(ann, puzzle().solution[0])
    assert "Not solved" in (await ann.double_tap("Give up")).text and not world.messages()


@pytest.mark.parametrize("locale", ["en-US", "de", "es-ES", "fr", "pt-BR", "ru"])
async def test_a_day_can_be_typed_as_its_list_shows_it(ann, locale):
    ann.locale = locale
    listed = await ann.autocomplete("kings daily", "date")
    for name, day in list(listed.items())[:3]:
        for typed in (name, simplified(name), name.split(" · ")[-1]):
            assert await ann.autocomplete("kings daily", "date", typed) == {name: day}
    assert name in (await ann.slash("kings daily", date=simplified(name))).text


async def test_other_servers_exclusions_and_voids_cost_this_one_nothing(world, ann, bob):
    await league_in(world).play(*await keys_of(world, ann, bob))
    await open_and_solve(ann)

    async def look():
        assert "1 of 1 player" in (await ann.click("Server's results")).text
        await ann.slash("stats", player=bob)
        await ann.slash("leaderboard")
        await ann.slash("history")

    def correct_elsewhere(first, last):
        each = f"WITH RECURSIVE n(i) AS (SELECT {first} UNION SELECT i + 1 FROM n WHERE i < {last})"
        rows(world, f"{each} INSERT INTO exclusions SELECT i, 1, 2 FROM n")
        rows(world, f"{each} INSERT INTO voids SELECT i, 2 FROM n")

    correct_elsewhere(10, 10)
    few = await steps_taken(world.bot.services.database, look())
    correct_elsewhere(11, 1000)
    assert 0 < await steps_taken(world.bot.services.database, look()) < few + 100


async def test_being_forgotten_gives_no_second_go_at_todays_puzzle(world, ann, bob):
    await ann.slash("kings daily")
    await fail(ann)
    share = ann.button("Share")
    await ann.click(share)
    await bob.slash("kings daily")
    for person in (ann, bob):
        assert "count a second time" in (await person.slash("kings-settings forget")).text
        await person.click("Yes, forget me")
    await world.restart()
    await open_and_solve(ann)
    assert "only practice" in shown(ann).text and "Share" not in shown(ann).labels
    assert "no longer open" in (await ann.click(share)).text and len(world.messages()) == 1
    await open_and_solve(bob)  # He had only looked.
    assert "Solved by 1 of 1" in (await bob.click("Server's results")).text
    await world.restart(DAY)
    await open_and_solve(ann)
    assert "streak: 1 day" in shown(ann).text
    assert len(rows(world, "SELECT * FROM tallies")) == 1


async def test_the_solution_in_text_only_names_its_move_in_words(ann):
    await ann.slash("kings-settings preferences", pictures=False)
    await open_and_solve(ann)
    step = (await ann.click("Solution")).text
    assert "Move 1 of 5" in step and not CARD.search(step)
