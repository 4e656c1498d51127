"""A game night's own message, its standings and its ending."""

import math
from collections.abc import Iterator, Mapping, Sequence

from bot.engine.scoring import match_is_over
from bot.features.nights.rules.model import (
    FEWEST_PEOPLE,
    FULL_SHARE,
    MOST_PEOPLE,
    CalledOff,
    Night,
    Stage,
)
from bot.features.nights.rules.scoring import Total, champions, standings
from bot.tables.model import Closure, TableFacts
from bot.text import seats
from bot.text.formats import FormatWords
from bot.text.house_rules import rules_explained, rules_line
from bot.text.language import Phrase, _, format_tenths, join_and, ngettext
from bot.text.names import escaped_names
from bot.text.panel import Panel, inline, lines, relative_time, sentences, text_suits
from bot.text.times import timestamp

NIGHT_OPENED = Phrase("A game night is open for sign-up in {channel}.")
ROWS_PER_PAGE = 10
MEDALS = "🥇🥈🥉"
_EMBED_ROOM, _TEXT_ROOM, _PODIUM_ROOM = 3800, 1700, 1300
"""For a body. The rest is for the title, the footer and the line that counts who is left out."""
MOST_MENTIONED = 16
"""Of those on the podium, which any number can share."""
_MOST_NAMED_CHAMPIONS = 4
_CALLED_OFF = {
    CalledOff.NOT_STARTED: Phrase("This game night did not start in time, so it is called off."),
    CalledOff.TOO_FEW: Phrase("This game night is called off, as fewer than {fewest} could play."),
    CalledOff.BOT_DOWN: Phrase("This game night is called off, as I was offline at its start."),
    CalledOff.CHANNEL_GONE: Phrase("This game night is called off, as its channel is gone."),
    CalledOff.OPENER_GONE: Phrase("This game night is called off, as its opener has left."),
    CalledOff.WITHDRAWN: Phrase("This game night is called off, as the plans have changed."),
    CalledOff.MADE_WAY: Phrase(
        "This game night is called off, as an admin has opened another here."
    ),
}


class NightWords(FormatWords):
    def after_ending(self, table: TableFacts) -> Iterator[str]:
        at_target = match_is_over(table.rules, table.totals, table.options.target)
        if table.closure == Closure.PLAYED_OUT and not at_target:
            yield _("Time was called, so that round was the last.")
        channel = f"<#{table.place.parent_id}>"
        yield _("The game night's standings are in {channel}.", channel=channel)
        if away := [seat for seat, held in enumerate(table.seats) if held.away]:
            who = seats.names(table, away)
            yield _("Dropped from the night, unless they join again: {names}.", names=who)


def sign_up_panel(night: Night, clock_behind: float, *, as_text: bool) -> Panel:
    names = _names(night)
    if night.starts_at or night.opener is None:
        when = _(
            "It starts by itself {when}, if at least {fewest} have joined.",
            when=relative_time(night.starts_at or 0),
            fewest=FEWEST_PEOPLE,
        )
        when = lines(f"📅 {timestamp(night.starts_at or 0)}", when)
    else:
        when = _(
            "{name} presses **Start** once at least {fewest} have joined, or it closes {when}.",
            name=names[night.opener],
            fewest=FEWEST_PEOPLE,
            when=relative_time((night.due_at or 0) + clock_behind),
        )
    length = ngettext(
        "Press **Join** to play {count} game at small tables. Hands come by DM.",
        "Press **Join** to play {count} games at small tables. Hands come by DM.",
        night.game_count,
    )
    count = _("Signed up ({taken} of {all})", taken=len(night.entrants), all=MOST_PEOPLE)
    head = lines(length, when, " ", rules_explained(night.options), " ", f"**{count}**")
    return Panel(_("Game night"), _with_rows(head, _rows(night), _room(as_text)))


def progress_panel(
    night: Night, threads: Mapping[int, int], clock_behind: float, *, as_text: bool
) -> Panel:
    """`threads` has the thread of each table that has one, by the table's id."""
    tables = (
        inline(
            table_name(table.table_id),
            f"<#{threads[table.table_id]}>" if table.table_id in threads else None,
            "✓" if table.scores is not None else None,
        )
        for table in night.tables
        if table.table_id
    )
    head = lines(_progress(night, clock_behind), *tables)
    if night.games:
        head = lines(head, " ", _("**Standings**"), _how_points_are_earned())
        head = _with_rows(head, _rows(night), _room(as_text))
    return Panel(_title(night), head, footer=rules_line(night.options))


def standings_panel(night: Night, page: int) -> Panel:
    rows = _rows(night)[page * ROWS_PER_PAGE : (page + 1) * ROWS_PER_PAGE]
    if night.ended:
        rows.insert(0, _how_it_ended(night))
    return Panel(_title(night), lines(*rows) or _("Nobody yet"), footer=_how_points_are_earned())


def page_count(night: Night) -> int:
    return max(math.ceil(len(night.entrants) / ROWS_PER_PAGE), 1)


def podium(night: Night) -> list[Total]:
    """First place is for champions alone."""
    winners = champions(night)
    placed = (total for total in standings(night) if winners and total.points)
    return [total for total in placed if total.player in winners or total.place in (2, 3)]


def ending_panel(night: Night) -> Panel:
    names = _names(night)
    rows = [
        inline(f"{MEDALS[total.place - 1]} {names[total.player]}", *_figures(total))
        for total in podium(night)
        if total.place
    ]
    early = len(night.games) < night.game_count
    too_few = _("Too few players were left for another game.") if early else None
    body = lines(_with_rows(_verdict(night), rows, _PODIUM_ROOM), too_few)
    return Panel(_("The game night is over"), body)


def why_cancelled(night: Night) -> str:
    if night.cancelled_by:
        news = _("{name} cancelled this game night.", name=_names(night)[night.cancelled_by])
    else:
        news = _CALLED_OFF[night.called_off](fewest=FEWEST_PEOPLE)
    playing = any(table.scores is None for table in night.tables)
    return sentences(news, _("Tables already dealt finish and count.") if playing else None)


def table_name(table_id: int) -> str:
    return _("Table {table}", table=table_id)


def thread_name(night: Night, table_id: int) -> str:
    return inline(_("Game night {number}", number=night.id), table_name(table_id))


def joined_reply(night: Night, player: int) -> str:
    news = _("You are in from the next game.") if night.games else _("You are signed up.")
    if night.is_playing(player):
        news = _("You are back in the game night.")
    return lines(news, rules_line(night.options))


def titles_section(titles: int) -> tuple[str, str]:
    won = ngettext("🏆 {count} title", "🏆 {count} titles", titles) if titles else ""
    return _("Game night"), won


def _how_points_are_earned() -> str:
    return _(
        "A game earns up to {most} points, by the share of opponents beaten. "
        "Lower penalties break ties.",
        most=FULL_SHARE,
    )


def _title(night: Night) -> str:
    progress = _("Game {number} of {all}", number=len(night.games), all=night.game_count)
    return inline(_("Game night"), progress if night.games else None)


def _progress(night: Night, clock_behind: float) -> str:
    if night.stage == Stage.PLAYING:
        when = relative_time((night.last_deal_at or 0) + clock_behind)
        return _("Time runs out {when}. Each table then finishes its round and stops.", when=when)
    if night.stage == Stage.BREAK:
        when = relative_time((night.due_at or 0) + clock_behind)
        return _("The next game starts {when}.", when=when)
    return _how_it_ended(night)


def _how_it_ended(night: Night) -> str:
    return _("This game night is over.") if night.stage == Stage.OVER else why_cancelled(night)


def _verdict(night: Night) -> str:
    names = _names(night)
    winners = [f"**{names[player]}**" for player in champions(night)]
    if len(winners) > _MOST_NAMED_CHAMPIONS:
        return ngettext(
            "🏆 {count} player shares the title!",
            "🏆 {count} players share the title!",
            len(winners),
        )
    if len(winners) > 1:
        return _("🏆 {names} share the title!", names=join_and(winners))
    if winners:
        return _("🏆 {name} is the champion!", name=winners[0])
    return _("There is no champion: that takes first place, and a game that the cards decided.")


def _names(night: Night) -> dict[int, str]:
    return escaped_names(night.people.values(), night.guild_id)


def _rows(night: Night) -> list[str]:
    names = _names(night)
    if not any(table.scores for tables in night.games for table in tables):  # Nobody leads yet.
        return [inline(names[each.player], _status(night, each.player)) for each in night.entrants]
    return [
        inline(
            f"`{total.place or '–'}` {names[total.player]}",
            *_figures(total),
            _status(night, total.player),
        )
        for total in standings(night)
    ]


def _figures(total: Total) -> list[str]:
    points = f"**{total.points}**"
    if total.penalty is None:
        return [points]
    return [points, _("penalty {average}", average=format_tenths(total.penalty))]


def _status(night: Night, player: int) -> str | None:
    entrant, number = night.entrant(player), night.number_of(player)
    table = None if number is None else night.tables[number]
    if entrant and entrant.removed:
        return _("removed")
    if table and table.table_id and table.scores is None:
        return table_name(table.table_id)
    if entrant and entrant.dropped:
        return _("dropped out")
    return None if night.ended or player in night.to_seat else _("yet to agree")


def _room(as_text: bool) -> int:
    return _TEXT_ROOM if as_text else _EMBED_ROOM


def _with_rows(head: str, rows: Sequence[str], room: int) -> str:
    """As many rows as Discord has room for."""
    room -= _length(head)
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
