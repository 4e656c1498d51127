"""`/kings learn`. Its controls hold all of its state, so nothing is stored."""

from dataclasses import replace

from discord import ButtonStyle

from bot.engine.legality import IllegalMove
from bot.engine.moves import Move
from bot.engine.views import seat_view
from bot.features.puzzles.lesson_sentences import UNWISE, WORDS
from bot.features.puzzles.rules.lesson import LEARNER, STEPS
from bot.features.puzzles.screens import move_button, position_page
from bot.refusals import Refusal, Refused
from bot.text.illegal import why_illegal
from bot.text.language import _
from bot.text.panel import inline, lines
from bot.ui.calls import Call
from bot.ui.components import Button, button_rows
from bot.ui.controls import Ack, Control
from bot.ui.pages import Page
from bot.ui.router import route
from bot.ui.screens.additions import Spot, buttons_at

_BEGIN = Control[()]("learn")
_STEP = Control[int]("learn-step", Ack.UPDATE)
_ANSWER = Control[int, int, Move]("learn-move", Ack.UPDATE)


def lesson_button() -> Button:
    return Button(_("Learn to play"), _BEGIN.id())


async def learn(call: Call) -> None:
    await call.show(_page(0, 0))


async def _next(call: Call, number: int) -> None:
    if number >= len(STEPS):
        raise Refused(Refusal.RETIRED_CONTROL)
    await call.show(_page(number, 0))


async def _answer(call: Call, number: int, answered: int, move: Move) -> None:
    """`answered` is how many of the step's questions had been."""
    questions = STEPS[number].questions if number < len(STEPS) else ()
    if answered >= len(questions) or move not in questions[answered].choices:
        raise Refused(Refusal.RETIRED_CONTROL)
    try:
        mistake = None if STEPS[number].is_right(answered, move) else UNWISE()
    except IllegalMove as refusal:
        mistake = why_illegal(refusal)
    await call.show(_page(number, answered, mistake) if mistake else _page(number, answered + 1))


def _page(number: int, answered: int, mistake: str | None = None) -> Page:
    step = STEPS[number]
    words, view = WORDS[step.idea], seat_view(step.after(answered), LEARNER)
    place = _("Step {number} of {steps}", number=number + 1, steps=len(STEPS))
    title = inline(place, words.title())
    # Both rows are always there, so a second tap on an answer cannot skip on, or deal a game.
    is_done, is_last = answered == len(step.questions), number + 1 == len(STEPS)
    asked = min(answered, len(step.questions) - 1)
    piles = seat_view(step.after(asked), LEARNER).public.piles
    choices = tuple(
        replace(move_button(move, piles, _ANSWER.id(number, asked, move)), disabled=is_done)
        for move in step.questions[asked].choices
    )
    following = Button(_("Next"), _STEP.id(number + 1), ButtonStyle.primary)
    onward = buttons_at(Spot.FIRST_GAME)[-1:] if is_last else [following]
    rows = [choices, *button_rows([replace(each, disabled=not is_done) for each in onward])]
    if not is_done:
        caption = lines(words.questions[answered](), mistake and f"❌ {mistake}")
        return position_page(title, view, caption, rows)
    caption = lines(f"✅ {words.done()}", _("**You are ready to play.**") if is_last else None)
    return position_page(title, replace(view, legal=()), caption, rows)


ROUTES = (route(_BEGIN, learn), route(_STEP, _next), route(_ANSWER, _answer))
