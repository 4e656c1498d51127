"""Reviews, as a player reads them."""

import asyncio

import pytest

from bot.players.thinker import Thinker
from bot.refusals import Refused
from tests.support.decks import CARELESS, CARELESS_MOVES, QUICK, QUICK_WIN
from tests.support.play import play_on, press_next, start_game, table_at


@pytest.fixture
def worked_out(monkeypatch):
    """The seat of each review that has been worked out."""
    seats, real = [], Thinker.review

    def review(self, record, seat, *rest):
        seats.append(seat)
        return real(self, record, seat, *rest)

    monkeypatch.setattr(Thinker, "review", review)
    return seats


async def play_careless(world, *people):
    await start_game(world, *people, deck=CARELESS)
    entries = CARELESS_MOVES.split()
    while table := table_at(world):  # A drawn card with one place is played for them.
        seat, move = entries[len(table.round.moves)].split(":")
        await people[int(seat)].slash("kings play", move=move)


async def test_a_review_shows_each_turn_on_which_the_player_could_have_gone_out(
    world, ann, bob, cat
):
    await start_game(world, ann, bob, deck=f"{QUICK} AH 2C AD 3C", draw="end")
    for _ in range(2):
        await ann.click("Draw")
        await bob.click("Draw")
    await ann.slash("kings play", move="w s")
    await ann.slash("kings play", move="ad w")
    for move in [*QUICK_WIN, "ah n"]:
        await ann.slash("kings play", move=move)
    assert table_at(world) is None and not await press_next(ann)

    assert "2 chances" in (await ann.click("Review", world.messages()[-1])).text
    first = await ann.click("Next")
    assert first.private and first.message.files and "8♠" in first.text and "A♥" not in first.text
    assert "A♥" in (await ann.click("Next")).text
    assert "A♥" not in (await ann.click_id("k1:missed:1:1:0", ann.ephemerals[-1])).text
    assert "A♥" in (await ann.click_id("k1:missed:1:1:1", ann.ephemerals[-1])).text
    assert "missed no chance" in (await bob.click("Review")).text
    assert "Only someone who played" in (await cat.click("Review")).text


async def test_a_review_is_paged_without_more_work_and_outlives_a_restart(
    world, ann, bob, worked_out
):
    await play_careless(world, ann, bob)
    overview = await bob.click("Review", world.messages()[-1])
    assert overview.private and "costliest turn: 1" in overview.text and overview.message.files
    first_page = overview.text
    turn = await bob.click("Next")
    assert "Keep your Q♦ back" in turn.text and "K♦ Q♦ 10♦" in turn.text and turn.message.files
    assert (await bob.click_id("k1:reviewed:1:1:99", turn.message)).text == turn.text
    assert worked_out == [1]
    await world.restart()
    assert (await bob.click("Previous")).text == first_page


async def test_a_review_reads_as_text_in_the_dm(world, ann, bob):
    await play_careless(world, ann, bob)
    await bob.slash("kings-settings preferences", pictures=False)
    overview = await bob.click("Review", next(m for m in bob.dms if "Review" in m.labels))
    assert "%" in overview.text and "You lost." in overview.text and not overview.message.files
    turn = await bob.click("Next")
    assert "Jack of clubs" in turn.text and "Better" in turn.text and not turn.message.files


async def test_a_turn_lost_to_the_clock_is_not_a_missed_chance(world, ann, bob):
    await start_game(world, ann, bob, deck=f"{QUICK} AH 2C", draw="end")
    await world.advance(121)
    await bob.click("Draw")
    for move in [*QUICK_WIN, "ah n"]:
        await ann.slash("kings play", move=move)
    await world.restart()
    said = (await ann.click("Review", world.messages()[-1])).text
    assert "missed no chance" in said and "not judged. Turns: 1." in said


async def test_a_substitutes_turns_are_not_the_players_mistakes(world, ann, bob):
    await start_game(world, ann, bob, deck=CARELESS)
    await bob.slash("kings leave")
    entries = CARELESS_MOVES.split()
    while table := table_at(world):  # The substitute plays just as carelessly.
        await ann.slash("kings play", move=entries[len(table.round.moves)].removeprefix("0:"))
    said = (await bob.click("Review", world.messages()[-1])).text
    assert "not judged. Turns: 1 and 2." in said
    assert "costliest" not in said and "down to the cards" not in said


async def test_a_hint_and_a_review_in_text_only_are_all_in_words(world, ann, bob):
    await ann.slash("kings-settings preferences", pictures=False)
    await start_game(world, ann, bob, deck=f"{QUICK} AH 2C", draw="end", rated=False)
    hint = await ann.slash("kings hint")
    await ann.click("Draw")
    await bob.slash("kings leave")
    await play_on(world, [ann])
    await ann.click("Review", world.messages()[-1])
    for text in (hint.text, (await ann.click("Next")).text):
        assert "8 of spades" in text and not set("♠♥♦♣") & set(text)


async def test_a_person_has_one_review_worked_out_at_a_time(world, ann, bob):
    await start_game(world, ann, bob, deck=QUICK)
    for move in QUICK_WIN:
        await ann.slash("kings play", move=move)

    async def ask():
        asked = (world.bot.services.coaching.review(1, 1, who.id) for who in (ann, ann, bob))
        return await asyncio.gather(*asked, return_exceptions=True)

    *anns, bobs = await world.as_bot(ask())
    assert sum(isinstance(answer, Refused) for answer in anns) == 1
    assert bobs[0].down_to_cards
    assert "You won." in (await ann.click("Review", world.messages()[-1])).text
