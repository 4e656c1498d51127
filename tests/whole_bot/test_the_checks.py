"""Each check of the whole bot fails when a fault is planted, and a run can be repeated."""

import logging
from dataclasses import replace

import pytest

from bot.tables import deadlines
from bot.text import guide
from bot.text.cards import WORDS, card_list, card_name
from bot.text.language import use_language
from bot.ui.calls import Call
from bot.ui.components import Button
from bot.ui.router import Router
from bot.ui.screens import public
from tests.support.play import table_at
from tests.whole_bot.recount import check_sums
from tests.whole_bot.run import running


@pytest.fixture
async def run(errors):
    async with running(1, errors) as run:
        yield run


async def deal(run):
    ann, bob, *_ = run.town.people
    await ann.slash("kings new", target=0)
    await bob.slash("kings join")
    await ann.slash("kings start")
    await run.world.advance(5)
    run.check()
    return table_at(run.world)


async def ask_for_help(run):
    await run.town.people[0].slash("kings help")
    await run.world.advance(120)


async def say_nothing(*_):
    pass


async def test_an_error_in_the_log_is_reported_with_the_seed_and_the_actions(errors, monkeypatch):
    monkeypatch.setattr(guide, "help_panel", lambda: 1 / 0)
    with pytest.raises(AssertionError, match="ZeroDivisionError") as failure:
        async with running(7, errors) as run:
            await run.crowd.run("kings help")
            run.check()
    assert "Seed 7" in failure.value.__notes__[0] and "/kings help" in failure.value.__notes__[0]


async def test_an_interaction_with_no_answer(run, monkeypatch):
    monkeypatch.setattr(Call, "show", say_nothing)
    await ask_for_help(run)
    with pytest.raises(AssertionError, match="thinking"):
        run.check()

    monkeypatch.setattr(Router, "_serve", say_nothing)
    await ask_for_help(run)
    with pytest.raises(AssertionError, match="Never acknowledged"):
        run.check()


async def test_a_hidden_card_that_is_shown(run, monkeypatch):
    table, board_page = await deal(run), public._board_page
    hand = table.round.state.hands[1]
    with use_language("ru"):
        in_words = WORDS.card(hand[0])
    leaks = (
        lambda page: replace(page, content=card_name(hand[0])),
        lambda page: replace(page, picture=replace(page.picture, alt=in_words)),
        lambda page: replace(page, rows=((Button("Go", f"k1:go:{hand[0]}"),),)),
    )
    for leak in leaks:
        monkeypatch.setattr(public, "_board_page", lambda *a, leak=leak: leak(board_page(*a)))
        await run.town.people[0].slash("kings board")
        await run.world.advance(20)
        with pytest.raises(AssertionError, match=rf"shows \['{hand[0]}'\] to all"):
            run.check()

    panel = replace(guide.help_panel(), body=card_list(hand))
    monkeypatch.setattr(guide, "help_panel", lambda: panel)
    await run.town.people[0].slash("kings help")
    with pytest.raises(AssertionError, match="A hidden hand is shown"):
        run.check()

    logging.getLogger("bot.tables").debug("drew %s", hand[0])
    with pytest.raises(AssertionError, match="The log names a card"):
        run.check()


async def test_a_table_that_never_ends(run, monkeypatch):
    monkeypatch.setattr(deadlines, "next_due", lambda table: None)
    await deal(run)
    with pytest.raises(AssertionError, match=r"Never ended: \['table"):
        await run.leave_alone(days=2)


async def test_sums_that_differ_from_the_results(run):
    await deal(run)
    await run.leave_alone()  # Both time out, which is a rated game with a round given up.
    for table, column in (("standings", "wins"), ("penalties", "points"), ("ratings", "mu")):
        run.database.execute(f"UPDATE {table} SET {column} = {column} + 1")
        with pytest.raises(AssertionError, match=f"The {table} have"):
            check_sums(run.database)
        run.database.rollback()


async def test_a_seed_gives_the_same_run_again(errors):
    trails = []
    for _ in range(2):
        async with running(3, errors) as run:
            while run.actions < 40:
                await run.act()
            trails.append(list(run.trail))
    assert trails[0] == trails[1]
