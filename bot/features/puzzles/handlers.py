"""`/kings daily`, and the controls of a puzzle."""

from collections.abc import Callable
from datetime import date
from itertools import islice

from discord.app_commands import Choice

from bot.engine.moves import DRAW, Move
from bot.features.puzzles import lesson, screens, sql
from bot.features.puzzles import sentences as words
from bot.features.puzzles.reminders import Reminders
from bot.features.puzzles.rules import attempts
from bot.features.puzzles.rules.attempts import DAY, Attempt
from bot.features.puzzles.rules.generator import Puzzle
from bot.features.puzzles.screens import Shown, puzzle_page, shared_page, solution_page
from bot.features.puzzles.sentences import read_day
from bot.features.puzzles.service import DailyPuzzles, Progress
from bot.refusals import Refusal, Refused
from bot.text.language import _, use_language
from bot.text.names import escaped_names
from bot.text.panel import lines
from bot.text.typed.words import fold
from bot.ui.caller import names_of, server_of
from bot.ui.calls import Call
from bot.ui.components import OPTIONS_PER_SELECT
from bot.ui.pages import GOLD, Page
from bot.ui.permissions import may_post
from bot.ui.router import Router, route
from bot.ui.screens.additions import MenuEntry, Spot, Visitor, add_button


def register(router: Router) -> Reminders:
    services = router.services
    puzzles = DailyPuzzles(services.database, services.people, services.tables.clock.wall)

    async def streak_section(user_id: int, viewer_id: int, guild_id: int | None) -> tuple[str, str]:
        days = await puzzles.streak(user_id, viewer_id, guild_id)
        return _("Daily puzzle"), "" if days is None else words.streak_text(days)

    async def menu_entry(visitor: Visitor) -> MenuEntry:
        line = words.menu_line(*await puzzles.todays_attempt(visitor.user_id))
        return MenuEntry(line, [screens.daily_button()], [lesson.lesson_button()])

    router.add(
        *lesson.ROUTES,
        route(screens.TODAY, daily),
        route(screens.ON_DAY, lambda call, day: daily(call, str(day))),
        route(screens.PLAY, _move),
        route(screens.PICK, _move),
        route(screens.RESTART, _restart),
        route(screens.RESULT, _result),
        route(screens.SOLUTION, _solution),
        route(screens.SHARE, _share),
        route(screens.SERVER_RESULTS, _results),
    )
    services.add(puzzles)
    services.kept.append(sql.KEPT)
    services.stats_sections.append(streak_section)
    services.menu_parts.append(menu_entry)
    services.on_stop.push_async_callback(puzzles.supply.close)
    add_button(Spot.LOBBY, lesson.lesson_button)
    add_button(Spot.HELP, lesson.lesson_button)
    add_button(Spot.HELP, screens.daily_button)
    return Reminders(services)


async def daily(call: Call, written: str | None = None) -> None:
    puzzles = call.services[DailyPuzzles]
    day = read_day(written, puzzles.today) if written else puzzles.today
    if day is None:
        example = puzzles.today - DAY
        raise Refused(_("Write the day with its year first, as in `{day}`.", day=example))
    await _show(call, await puzzles.open(call.profile, day))


def suggest_days(call: Call, typed: str) -> list[Choice[str]]:
    today = call.services[DailyPuzzles].today
    meant, wanted = read_day(typed, today), fold(typed)
    found = (
        Choice(name=name, value=str(day))
        for day, name in words.days_on_offer(today)
        if (day == meant if meant else wanted in fold(f"{day} {name}"))
    )
    return list(islice(found, OPTIONS_PER_SELECT))


async def _show(call: Call, progress: Progress) -> None:
    await call.show(puzzle_page(progress, in_server=call.interaction.guild_id is not None))


async def _press(call: Call, shown: Shown, change: Callable[[Attempt, Puzzle], Attempt]) -> None:
    await _show(call, await call.services[DailyPuzzles].press(call.profile, shown.attempt, change))


async def _move(call: Call, shown: Shown, move: Move) -> None:
    if move == DRAW:
        raise Refused(Refusal.RETIRED_CONTROL)
    await _press(call, shown, lambda attempt, puzzle: attempts.play(attempt, puzzle, move))


async def _restart(call: Call, shown: Shown) -> None:
    await _press(call, shown, lambda attempt, _puzzle: attempts.restart(attempt))


async def _result(call: Call, shown: Shown) -> None:
    await _press(call, shown, lambda attempt, _puzzle: attempt)


async def _solution(call: Call, shown: Shown, made: int) -> None:
    progress = await call.services[DailyPuzzles].finished(call.user_id, shown.attempt)
    await call.show(solution_page(progress, made))


async def _share(call: Call, day: date) -> None:
    interaction, puzzles = call.interaction, call.services[DailyPuzzles]
    if interaction.guild_id is None:
        progress = await puzzles.finished(call.user_id, Attempt(day, practice=False))
        how = _("Copy this, or use `/kings daily` in a server and press **Share** there.")
        return await call.say(lines(how, words.shared_result(progress)))
    guild_id = interaction.guild_id
    if where := next(filter(None, (each(guild_id, day) for each in puzzles.collectors)), None):
        async with puzzles.sharing(call.user_id, guild_id, day):
            puzzles.collected.tell(guild_id, call.user_id)
        return await call.say(where)
    if not may_post(interaction.permissions, interaction.channel):
        raise Refused(_("You cannot post in this channel, so share your result in another."))
    async with puzzles.sharing(call.user_id, guild_id, day) as progress:
        with use_language(call.public_locale):
            page = shared_page(progress, names_of(call, interaction.user)[call.user_id])
        await call.tell_channel(page)
    return None


async def _results(call: Call, day: date) -> None:
    guild_id = server_of(call)
    results = await call.services[DailyPuzzles].results(guild_id, day)
    names = escaped_names(results.people.values(), guild_id)
    await call.show(Page(panel=words.results_panel(results, names), colour=GOLD))
