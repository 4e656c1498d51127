"""What a calendar tells its admin and its channel. Every name given here is escaped already."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, tzinfo
from itertools import groupby

from bot.features.calendar.rules import SIGN_UP_SECONDS, Every, Part
from bot.features.puzzles.rules.attempts import DAY, TRIES, Outcome, start_of
from bot.features.puzzles.sentences import day_name, marks
from bot.features.puzzles.sql import Shared
from bot.tables.options import Options
from bot.text.house_rules import rules_line
from bot.text.language import Phrase, _, ngettext
from bot.text.panel import Panel, inline, length, lines, relative_time, sentences
from bot.text.times import time_name, timestamp

PARTS = {
    Part.NIGHT: Phrase("Weekly game night"),
    Part.SEASON: Phrase("Seasons"),
    Part.PUZZLE: Phrase("Daily puzzle"),
    Part.CHAMPION: Phrase("Champion's role"),
}
SIGNS = {Part.NIGHT: "🌙", Part.SEASON: "🏁", Part.PUZZLE: "🧩", Part.CHAMPION: "👑"}
EVERY = {Every.MONTH: Phrase("Every month"), Every.QUARTER: Phrase("Every quarter")}
NEVER = Phrase("Never")
_ROOM_FOR_NAMES = 340
"""For each kind of result, so that all of them fit in a message with no embed."""


def turned_off(part: Part) -> str:
    command = f"`/kings-calendar {part}`"
    return _("This is off. {command} turns it on.", command=command)


def zone_line(zone: tzinfo, now: float, *, chosen: bool) -> str:
    if not chosen:
        return _("I read times as UTC until you set `/kings-calendar timezone`.")
    local = time_name(datetime.fromtimestamp(now, zone).time())
    return _("I read times in `{zone}`, where it is now {time}.", zone=zone, time=local)


def next_night(start: float, *, is_open: bool) -> str:
    return lines(
        _("The next starts on {when}.", when=timestamp(start)),
        _("Its sign-up is open.")
        if is_open
        else _("Its sign-up is due {when}.", when=relative_time(start - SIGN_UP_SECONDS)),
    )


def night_rules(games: int, options: Options) -> str:
    return inline(ngettext("{count} game", "{count} games", games), rules_line(options))


def night_keeps_its_time(start: float) -> str:
    return _("People have joined the night on {when}, so it goes ahead.", when=timestamp(start))


def sign_up_is_open(start: float) -> str:
    return _("Sign-up is open for the game night on {when}.", when=timestamp(start))


def nights_stopped() -> str:
    return _(
        "Three game nights in a row had too few people, so I have stopped opening them. "
        "An admin can start them again with `/kings-calendar night`."
    )


def season_ends(at: float) -> str:
    return _("This season ends on {when}.", when=timestamp(at))


def next_post(due: float) -> str:
    return _("The next is posted on {when}.", when=timestamp(due))


def puzzles_change(day: date) -> str:
    return _("Each day's puzzle begins at {time}.", time=timestamp(start_of(day), "t"))


def role_goes(role: str, at: float | None) -> str:
    if at is None:
        return _("{role} goes to the winner whenever an admin ends a season.", role=role)
    return _("{role} goes to the season's winner on {when}.", role=role, when=timestamp(at))


def role_not_given() -> str:
    return _("I could not give the champion their role. `/kings-calendar show` tells an admin why.")


def role_refused() -> str:
    return _("Discord refused my last change to that role. I will keep trying.")


def wrong_date() -> str:
    return _(
        "The clock of the machine that I run on is wrong, so times will be off until the bot's "
        "owner corrects it. No season will end early."
    )


def checking_the_date() -> str:
    return _("One moment: I am checking the date.")


def shared_to_post(channel: str) -> str:
    return _("Your result is added to the puzzle's post in {channel}.", channel=channel)


def shared_to_coming_post(channel: str, due: float) -> str:
    return _(
        "Your result will be on the puzzle's post, which is due in {channel} {when}.",
        channel=channel,
        when=relative_time(due),
    )


def puzzle_panel(day: date, results: Sequence[Shared], names: Mapping[int, str]) -> Panel:
    """It names no card, place or number of moves."""
    body = lines(
        _("Can you play all your cards in one turn? You have three tries."),
        _("It counts until {when}.", when=timestamp(start_of(day + DAY), "f")),
    )
    kinds = groupby(results, key=lambda each: (each.solved, each.tries))
    sections = tuple(_kind_of_result(list(alike), names) for _kind, alike in kinds)
    footer = _("Press Share when you have finished, and your result appears here.")
    return Panel(inline(f"🧩 {PARTS[Part.PUZZLE]()}", day_name(day)), body, sections, footer)


def _kind_of_result(alike: Sequence[Shared], names: Mapping[int, str]) -> tuple[str, str]:
    first, named = alike[0], list[str]()
    for each in alike:
        name = sentences(names[each.player], f"🔥{each.streak}" if each.streak > 1 else None)
        if length(inline(*named, name)) > _ROOM_FOR_NAMES:
            break
        named.append(name)
    rest = first.alike - len(named)
    more = ngettext("…and {count} more.", "…and {count} more.", rest) if rest else None
    outcome = Outcome.SOLVED if first.solved else Outcome.FAILED
    score = f"{first.tries}/{TRIES}" if first.solved else _("Not solved.")
    return f"{marks(first.tries, outcome)} {score}", lines(inline(*named), more)
