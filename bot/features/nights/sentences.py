"""A game night's own message, its standings and its ending."""

import math
from collections.abc import Iterator, Mapping, Sequence

from babel.numbers import format_decimal

from bot.engine.scoring import match_is_over
from bot.features.nights.rules.model import FEWEST_PEOPLE, MOST_PEOPLE, Night, Stage
from bot.features.nights.rules.scoring import Total, champion, standings
from bot.tables.model import Closure, TableFacts
from bot.text import seats
from bot.text.formats import FormatWords
from bot.text.house_rules import rules_explained, rules_line
from bot.text.language import Phrase, _, current_language, format_tenths, ngettext
from bot.text.names import escaped_names
from bot.text.panel import Panel, inline, lines, relative_time, sentences, text_suits

NIGHT_OPENED = Phrase("A game night is open for sign-up in {channel}.")
ROWS_PER_PAGE = 10
MEDALS = "🥇🥈🥉"
_EMBED_ROOM, _TEXT_ROOM = 3800, 1700
"""For a body. The rest is for the title, the footer and the line that counts who is left out."""


class NightWords(FormatWords):
    def after_ending(self, table: TableFacts) -> Iterator[str]:
        at_target = match_is_over(table.rules, table.totals, table.options.target)
        if table.closure == Closure.PLAYED_OUT and not at_target:
            yield _("Time was called, so that deal was the last.")
        channel = f"<#{table.place.parent_id}>"
        yield _("The game night's standings are in {channel}.", channel=channel)
        if away := [seat for seat, held in enumerate(table.seats) if held.away]:
            who = seats.names(table, away)
            yield _("Dropped from the night, unless they join again: {names}.", names=who)


def sign_up_panel(night: Night, clock_behind: float, *, as_text: bool) -> Panel:
    names = _names(night)
    if night.starts_at:
        when = _(
            "It starts by itself {when}, if at least {fewest} have joined.",
            when=relative_time(night.starts_at),
            fewest=FEWEST_PEOPLE,
        )
    else:
        when = _(
            "{name} presses **Start** once at least {fewest} have joined, or it closes {when}.",
            name=names[night.opener],
            fewest=FEWEST_PEOPLE,
            when=relative_time((night.due_at or 0) + clock_behind),
        )
    length = ngettext(
        "Press **Join** to play {count} round at small tables. Hands come by DM.",
        "Press **Join** to play {count} rounds at small tables. Hands come by DM.",
        night.game_count,
    )
    count = _("Signed up ({taken} of {all})", taken=len(night.entrants), all=MOST_PEOPLE)
    head = lines(length, when, " ", rules_explained(night.options), " ", f"**{count}**")
    return Panel(_("Game night"), _with_rows(head, _rows(night), as_text=as_text))


def progress_panel(
    night: Night, threads: Mapping[int, int], clock_behind: float, *, as_text: bool
) -> Panel:
    """`threads` has the thread of each table that has one, by its place in the game."""
    tables = (
        inline(
            table_name(number),
            f"<#{threads[number]}>" if number in threads else None,
            "✓" if table.scores is not None else None,
        )
        for number, table in enumerate(night.tables)
    )
    head = lines(_progress(night, clock_behind), *tables)
    if night.games:
        head = lines(head, " ", _("**Standings**"), _how_points_are_earned())
        head = _with_rows(head, _rows(night), as_text=as_text)
    return Panel(_title(night), head, footer=rules_line(night.options))


def standings_panel(night: Night, page: int) -> Panel:
    rows = _rows(night)[page * ROWS_PER_PAGE : (page + 1) * ROWS_PER_PAGE]
    return Panel(_title(night), lines(*rows) or _("Nobody yet"), footer=_how_points_are_earned())


def page_count(night: Night) -> int:
    return max(math.ceil(len(night.entrants) / ROWS_PER_PAGE), 1)


def podium(night: Night) -> list[Total]:
    placed = standings(night)[: len(MEDALS)] if champion(night) else []
    return [total for total in placed if total.share]


def ending_panel(night: Night) -> Panel:
    names, winner = _names(night), champion(night)
    headline = _("No table had a winner, so there is no champion.")
    if winner:
        headline = _("🏆 **{name}** is the champion!", name=names[winner])
    early = len(night.games) < night.game_count
    rows = (
        inline(f"{medal} {names[total.player]}", *_figures(total))
        for medal, total in zip(MEDALS, podium(night), strict=False)
    )
    too_few = _("Too few players were left for another round.") if early else None
    return Panel(_("The game night is over"), lines(headline, *rows, too_few))


def table_name(number: int) -> str:
    return _("Table {table}", table=number + 1)


def thread_name(night: Night, number: int) -> str:
    return inline(_("Game night {number}", number=night.id), table_name(number))


def joined_reply(night: Night) -> str:
    news = _("You are in from the next round.") if night.games else _("You are signed up.")
    return lines(news, rules_line(night.options))


def titles_section(titles: int) -> tuple[str, str]:
    won = ngettext("🏆 {count} title", "🏆 {count} titles", titles) if titles else ""
    return _("Game night"), won


def _how_points_are_earned() -> str:
    return _("A seat earns the share of its opponents that it beat. Lower penalties break ties.")


def _title(night: Night) -> str:
    progress = _("Round {number} of {all}", number=len(night.games), all=night.game_count)
    return inline(_("Game night"), progress if night.games else None)


def _progress(night: Night, clock_behind: float) -> str:
    if night.stage == Stage.PLAYING:
        when = relative_time((night.last_deal_at or 0) + clock_behind)
        return _("Time runs out {when}. Each table then finishes its deal and stops.", when=when)
    if night.stage == Stage.BREAK:
        when = relative_time((night.due_at or 0) + clock_behind)
        return _("The next round starts {when}.", when=when)
    if night.stage == Stage.OVER:
        return _("This game night is over.")
    news = _("This game night did not start in time, so it is called off.")
    if night.cancelled_by:
        news = _("{name} cancelled this game night.", name=_names(night)[night.cancelled_by])
    playing = any(table.scores is None for table in night.tables)
    return sentences(news, _("Tables already dealt finish and count.") if playing else None)


def _names(night: Night) -> dict[int, str]:
    return escaped_names(night.people.values(), night.guild_id)


def _rows(night: Night) -> list[str]:
    names = _names(night)
    if not any(table.scores for tables in night.games for table in tables):  # Nobody leads yet.
        return [inline(names[each.player], _status(night, each.player)) for each in night.entrants]
    return [
        inline(f"`{rank}` {names[total.player]}", *_figures(total), _status(night, total.player))
        for rank, total in enumerate(standings(night), 1)
    ]


def _figures(total: Total) -> list[str]:
    points = f"**{format_decimal(total.points, '0.00', current_language().formats)}**"
    if total.penalty is None:
        return [points]
    return [points, _("penalty {average}", average=format_tenths(total.penalty))]


def _status(night: Night, player: int) -> str | None:
    entrant, number = night.entrant(player), night.number_of(player)
    if number is not None and night.tables[number].scores is None:
        return table_name(number)
    if entrant and entrant.dropped:
        return _("dropped out")
    return None if night.ended or player in night.to_seat else _("yet to agree")


def _with_rows(head: str, rows: Sequence[str], *, as_text: bool) -> str:
    """As many rows as Discord has room for."""
    room = (_TEXT_ROOM if as_text else _EMBED_ROOM) - _length(head)
    for shown, row in enumerate(rows):
        if (room := room - _length(row) - 1) < 0:
            rest = ngettext(
                "`/kings-night standings` shows {count} more.",
                "`/kings-night standings` shows {count} more.",
                len(rows) - shown,
            )
            return lines(head, *rows[:shown], rest)
    return lines(head, *rows)


def _length(text: str) -> int:
    """In UTF-16, where an emoji counts twice."""
    return len(text_suits(text).encode("utf-16-le", "replace")) // 2
