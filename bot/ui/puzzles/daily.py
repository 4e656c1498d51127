"""`/kings daily`, and the controls of a puzzle."""

from collections.abc import Callable
from datetime import date

from discord import Thread
from discord.app_commands import Choice

from bot.engine.moves import parse_move
from bot.puzzles import attempts
from bot.puzzles.attempts import DAY, Attempt
from bot.puzzles.daily import PRACTICE_DAYS, Progress
from bot.puzzles.generator import Puzzle
from bot.tables.refusals import Refusal, Refused
from bot.text.language import _, use_language
from bot.text.names import escaped_names
from bot.text.panel import inline, lines
from bot.text.puzzles import daily as words
from bot.text.puzzles.days import day_name, read_day
from bot.ui.caller import names_of, server_of
from bot.ui.calls import Ack, Call, Declined
from bot.ui.components import OPTIONS_PER_SELECT
from bot.ui.pages import GOLD, Page, send_arguments
from bot.ui.puzzles.screens import puzzle_page, shared_page, solution_page
from bot.ui.router import Route


async def daily(call: Call, written: str | None = None) -> None:
    puzzles = call.services.puzzles
    day = read_day(written, puzzles.today) if written else puzzles.today
    if day is None:
        example = puzzles.today - DAY
        raise Declined(_("Write the day with its year first, as in `{day}`.", day=example))
    await _show(call, await puzzles.open(call.profile, day))


def suggest_days(call: Call, typed: str) -> list[Choice[str]]:
    today = call.services.puzzles.today
    meant, wanted = read_day(typed, today), typed.strip().casefold()
    days = [today - back * DAY for back in range(PRACTICE_DAYS + 1)]
    nearest = {today: _("Today"), today - DAY: _("Yesterday")}
    if meant:
        days = [meant] if meant in days else []
    choices = []
    for day in days:
        name = inline(nearest.get(day), day_name(day))
        if meant or wanted in f"{day} {name}".casefold():
            choices.append(Choice(name=name, value=str(day)))
        if len(choices) == OPTIONS_PER_SELECT:
            break
    return choices


def _day(argument: str) -> date:
    try:
        return date.fromisoformat(argument)
    except ValueError:
        raise Refused(Refusal.RETIRED_CONTROL) from None


def _shown(call: Call) -> Attempt:
    """The day, the kind and the version that a control was made for."""
    day, practice, version = call.arguments[:3]
    return Attempt(_day(day), practice == "1", version=int(version))


async def _show(call: Call, progress: Progress) -> None:
    await call.show(puzzle_page(progress, in_server=call.interaction.guild_id is not None))


async def _press(call: Call, change: Callable[[Attempt, Puzzle], Attempt]) -> None:
    await _show(call, await call.services.puzzles.press(call.profile, _shown(call), change))


async def _move(call: Call, written: str) -> None:
    move = parse_move(written)
    await _press(call, lambda attempt, puzzle: attempts.play(attempt, puzzle, move))


async def _restart(call: Call) -> None:
    await _press(call, lambda attempt, _puzzle: attempts.restart(attempt))


async def _result(call: Call) -> None:
    await _press(call, lambda attempt, _puzzle: attempt)


async def _solution(call: Call) -> None:
    progress = await call.services.puzzles.finished(call.user_id, _shown(call))
    await call.show(solution_page(progress, int(call.arguments[3])))


async def _share(call: Call) -> None:
    interaction, puzzles = call.interaction, call.services.puzzles
    day = _day(call.arguments[0])
    if interaction.guild_id is None:
        progress = await puzzles.finished(call.user_id, Attempt(day, practice=False))
        how = _("Copy this, or use `/kings daily` in a server and press **Share** there.")
        return await call.say(lines(how, words.shared_result(progress)))
    granted, in_thread = interaction.permissions, isinstance(interaction.channel, Thread)
    if not (granted.send_messages_in_threads if in_thread else granted.send_messages):
        raise Declined(_("You cannot post in this channel, so share your result in another."))
    async with puzzles.sharing(call.user_id, interaction.guild_id, day) as progress:
        with use_language(call.public_locale):
            page = shared_page(progress, names_of(call, interaction.user)[call.user_id])
        await interaction.followup.send(**send_arguments(page, None))
    return None


async def _results(call: Call) -> None:
    guild_id = server_of(call)
    results = await call.services.puzzles.results(guild_id, _day(call.arguments[0]))
    names = escaped_names(results.people.values(), guild_id)
    await call.show(Page(panel=words.results_panel(results, names), colour=GOLD))


_DAY = "2#-#-#"
_MOVE = "([2-9ATJQK][SHDC]|[NESW])>([NS]?[EW]|[NS])"
_TRY = f"{_DAY}:[01]:#"
ROUTES = {
    "daily": Route(daily, Ack.PRIVATE),
    "daily-on": Route(lambda call: daily(call, call.arguments[0]), Ack.PRIVATE, _DAY),
    "puzzle-move": Route(
        lambda call: _move(call, call.arguments[3]), Ack.UPDATE, f"{_TRY}:{_MOVE}"
    ),
    "puzzle-pick": Route(lambda call: _move(call, call.choice), Ack.UPDATE, _TRY, _MOVE),
    "puzzle-restart": Route(_restart, Ack.UPDATE, _TRY),
    "puzzle-result": Route(_result, Ack.UPDATE, _TRY),
    "puzzle-solution": Route(_solution, Ack.UPDATE, f"{_TRY}:#"),
    "puzzle-share": Route(_share, Ack.UPDATE, _DAY),
    "puzzle-results": Route(_results, Ack.PRIVATE, _DAY),
}
