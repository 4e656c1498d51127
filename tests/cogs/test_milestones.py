"""The ending's line about a winning streak or a personal best."""

from dataclasses import replace

from bot.results.outcomes import Milestone
from bot.results.people import Person
from bot.results.scope import Scope
from bot.text.endings import notable
from tests.support.decks import QUICK, QUICK_WIN
from tests.support.play import load_dice, start_game
from tests.ui.test_pictures import won_by_ann


async def play_out(person):
    for move in QUICK_WIN:
        await person.slash("kings play", move=move, wait=1)
    return person.dms[-1]


async def win_alone(world, person, **options):
    load_dice(world, deck=QUICK)
    await person.slash("kings solo", **options)
    return await play_out(person)


async def give_up(person, **options):
    await person.slash("kings solo", **options)
    await person.slash("kings leave")
    await person.click("Give it up")


async def test_a_streak_is_told_from_the_third_win_that_counts_and_stays_as_it_was(world, ann, bob):
    for rated in (True, True, False):
        await start_game(world, ann, bob, deck=QUICK, rated=rated)
        assert "in a row" not in (await play_out(ann)).text
    assert "in a row" not in (await win_alone(world, ann)).text
    await start_game(world, ann, bob, deck=QUICK)
    await play_out(ann)
    line = "🔥 Ann has 3 wins in a row against people in this server."
    assert all(line in each.text for each in (world.messages()[-1], ann.dms[-1], bob.dms[-1]))
    await start_game(world, bob, ann, deck=QUICK)
    assert "in a row" not in (await play_out(bob)).text

    async def redrawn():
        return notable(await world.as_bot(world.bot.services.tables.recall(5)))

    await world.restart()
    assert await redrawn() == line
    await ann.slash("kings-settings forget")
    await ann.click("Yes, forget me")
    assert await redrawn() == "✨ Former player played 7 cards in one turn."


async def test_a_best_takes_a_record_to_beat_and_is_told_once(world, ann):
    for _ in range(3):
        await give_up(ann)
    best = "Ann played 7 cards in one turn, a personal best in this server."
    assert best in (await win_alone(world, ann)).text
    assert "best" not in (await win_alone(world, ann)).text
    assert "3 wins in a row against computers (easy)" in (await win_alone(world, ann)).text


async def test_an_own_record_is_not_shared_or_mixed_into_a_servers(world, ann):
    for _ in range(3):
        ending = await win_alone(world, ann, where=ann.dm)
    assert "Your own record has 3 wins in a row against computers (easy)" in ending.text
    assert "3 now" in (await ann.slash("stats", where=ann.dm)).text
    await ann.click_id("k1:solo-share:3", (await ann.slash("kings help")).message)
    assert "won against" in world.messages()[-1].text and "row" not in world.messages()[-1].text
    assert "in a row" not in (await win_alone(world, ann)).text


def test_an_own_record_is_kept_from_the_others_at_the_table():
    milestones = (Milestone(0, streak=4), Milestone(1, is_best_turn=True))
    table = replace(
        won_by_ann().with_seat(1, best_turn=5), scope=Scope(None), milestones=milestones
    )
    assert notable(table, 0) == "🔥 Your own record has 4 wins in a row against people."
    assert notable(table, 1) == "✨ You played 5 cards in one turn, the best on your own record."
    assert notable(table) == "✨ Ann played 7 cards in one turn."
    key = table.key_at(1)
    forgotten = replace(table, people={**table.people, key: Person(key, None, "")})
    assert notable(forgotten, 1) == notable(table)
