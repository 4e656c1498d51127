"""`/kings learn`, and that each of its positions teaches what it says."""

import pytest

from bot.engine.legality import legal_moves
from bot.engine.moves import Entry, Play, parse_entry
from bot.features.puzzles.lesson_sentences import WORDS
from bot.features.puzzles.rules.lesson import LEARNER, STEPS, Idea
from tests.support.puzzles import offered, press_move, shown


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.idea.name)
def test_only_the_answer_is_legal_until_the_last_step(step):
    words = WORDS[step.idea]
    for answered, question in enumerate(step.questions):
        legal = set(question.choices) & set(legal_moves(step.after(answered).state, LEARNER))
        assert len(question.choices) > 1 and len(words.questions) == len(step.questions)
        assert legal == set(question.choices if step.idea == Idea.HOLD_BACK else [question.answer])


def test_holding_the_king_back_is_what_stops_the_opponent():
    def opponent_can_go_out(round_):
        assert round_.state.turn == 1 and len(round_.state.hands[1]) == 1
        return any(isinstance(move, Play) for move in legal_moves(round_.state, 1))

    step = STEPS[-1]
    careless = step.start.after(parse_entry("0:KS>NE")).after(parse_entry("0:draw"))
    assert opponent_can_go_out(careless)
    assert not opponent_can_go_out(step.start.after(Entry(LEARNER, step.questions[0].answer)))


@pytest.mark.parametrize("in_dm", [False, True], ids=["pictures in a channel", "text in the DM"])
async def test_the_lesson_explains_each_wrong_press_and_outlives_a_restart(world, ann, in_dm):
    if in_dm:
        await ann.slash("kings-settings preferences", pictures=False)
    await ann.slash("kings learn", where=ann.dm if in_dm else None)
    reasons = set()
    for number, step in enumerate(STEPS, 1):
        assert f"Step {number} of 6" in shown(ann).text
        assert bool(shown(ann).files) != in_dm
        for question in step.questions:
            for wrong in set(question.choices) - {question.answer}:
                reply = await press_move(ann, wrong)
                reasons.add(reply.text.partition("❌ ")[2].splitlines()[0])
                assert set(offered(shown(ann))) == set(map(str, question.choices))
            assert "❌" not in (await press_move(ann, question.answer)).text
        if number == 3:
            await world.restart()
        if number < len(STEPS):
            await ann.click("Next")
    assert any("needs a red 8; N shows 8" in reason for reason in reasons) and len(reasons) == 13
    (first_game,) = shown(ann).labels
    await ann.click(first_game)
    (table,) = world.bot.services.tables.of_user(ann.id)
    assert [seat.level for seat in table.seats if seat.player is None] == ["easy"]
    assert "Your cards" in ann.dms[-1].text
    assert not world.messages()


async def test_help_and_the_lobby_offer_the_lesson_and_it_stores_nobody(world, ann, bob):
    await ann.slash("kings new")
    lobby = world.messages()[-1]
    for offer in (lobby, (await bob.slash("kings help")).message):
        reply = await bob.click("Learn to play", offer)
        assert reply.private and "Step 1 of 6" in reply.text
    assert world.messages() == [lobby]
    assert "keep nothing" in (await bob.slash("kings-settings export")).text


@pytest.mark.parametrize(
    "rest", ["step:6", "step:-1", "move:0:1:7H>N", "move:9:0:draw", "move:0:0:x"]
)
async def test_a_button_of_another_lesson_is_refused(ann, rest):
    first = (await ann.slash("kings learn")).message
    reply = await ann.click_id(f"k1:learn-{rest}", first)
    assert reply.private and "Step" not in reply.text


async def test_a_second_tap_on_an_answer_neither_skips_on_nor_deals_a_game(world, ann):
    await ann.slash("kings learn")
    for step in STEPS:
        for question in step.questions:
            asked = shown(ann)
            await press_move(ann, question.answer)
        done = shown(ann)
        assert len(done.raw.components) == len(asked.raw.components)
        assert done.cells and not done.cells.keys() & asked.cells.keys()
        await ann.click(done.labels[0])
