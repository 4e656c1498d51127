"""`/kings learn`. Its controls hold all of its state, so nothing is stored."""

from dataclasses import replace

from discord import ButtonStyle

from bot.engine.legality import IllegalMove
from bot.engine.moves import parse_move
from bot.engine.views import seat_view
from bot.puzzles.lesson import LEARNER, STEPS
from bot.tables.refusals import Refusal, Refused
from bot.text.illegal import why_illegal
from bot.text.language import _
from bot.text.panel import inline, lines
from bot.text.puzzles.lesson import UNWISE, WORDS
from bot.ui.calls import Ack, Call
from bot.ui.components import Button, control_id
from bot.ui.pages import Page
from bot.ui.puzzles.position import move_button, position_page
from bot.ui.router import Route


async def learn(call: Call) -> None:
    await call.show(_page(0, 0))


async def _next(call: Call) -> None:
    number = int(call.arguments[0])
    if number >= len(STEPS):
        raise Refused(Refusal.RETIRED_CONTROL)
    await call.show(_page(number, 0))


async def _answer(call: Call) -> None:
    """Arguments: the step, how many of its questions were answered, and a move."""
    number, answered, written = *map(int, call.arguments[:2]), call.arguments[2]
    questions = STEPS[number].questions if number < len(STEPS) else ()
    if answered >= len(questions) or written not in map(str, questions[answered].choices):
        raise Refused(Refusal.RETIRED_CONTROL)
    move = parse_move(written)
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
    if answered < len(step.questions):
        choices = tuple(
            move_button(move, view.public.piles, control_id("learn-move", number, answered, move))
            for move in step.questions[answered].choices
        )
        caption = lines(words.questions[answered](), mistake and f"❌ {mistake}")
        return position_page(title, view, caption, [choices])
    view, done = replace(view, legal=()), f"✅ {words.done()}"
    if number + 1 < len(STEPS):
        onward = Button(_("Next"), control_id("learn-step", number + 1), ButtonStyle.primary)
        return position_page(title, view, done, [(onward,)])
    solo = Button(_("Play the easy computer"), control_id("solo", "easy"), ButtonStyle.success)
    return position_page(title, view, lines(done, _("**You are ready to play.**")), [(solo,)])


ROUTES = {
    "learn": Route(learn, Ack.PRIVATE),
    "learn-step": Route(_next, Ack.UPDATE, "#"),
    "learn-move": Route(_answer, Ack.UPDATE, "#:#:[^:]+"),
}
