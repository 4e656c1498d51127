"""What a server's admins read."""

import math
from collections.abc import Mapping, Sequence

from bot.tables.model import Phase, TableFacts
from bot.tables.options import Options
from bot.text import seats
from bot.text.house_rules import rules_explained
from bot.text.language import _, ngettext
from bot.text.names import clip
from bot.text.panel import Panel, inline, lines
from bot.text.refusals import permission_names

_MOST_TABLES, _MOST_CHANNELS = 12, 5
_LONGEST_CHOICE = 100


def defaults_panel(options: Options) -> Panel:
    footer = _("New tables start with these, and each host may still change their own.")
    return Panel(_("This server's house rules"), rules_explained(options), footer=footer)


def season_panel(season: int) -> Panel:
    body = _(
        "- Season {next} starts now, with empty leaderboards and fresh ratings.\n"
        "- Nothing is deleted: `/leaderboard season:{season}` shows the final standings.\n"
        "- A game in progress counts in the season in which it ends.\n\n"
        "**This cannot be undone.**",
        season=season,
        next=season + 1,
    )
    return Panel(_("End season {season}?", season=season), body)


def season_state(asked_about: int, current: int) -> str:
    """What is true after either answer to the question, however often it was pressed."""
    if current <= asked_about:
        return _("The season goes on.")
    return _(
        "Season {next} has begun. `/leaderboard season:{season}` shows the one before.",
        season=current - 1,
        next=current,
    )


def no_table(*, by_number: bool) -> str:
    if not by_number:
        return _("There is no table in this channel. `/kings-admin status` lists this server's.")
    return _("This server has no open table with that number. `/kings-admin status` lists them.")


def end_question(table: TableFacts) -> Panel:
    body = lines(
        _table_line(table),
        seats.names(table, range(len(table.seats))),
        _("It will not be scored, and this cannot be undone."),
    )
    return Panel(_("End table {table}?", table=table.id), body)


def table_choice(table: TableFacts) -> str:
    players = ", ".join(seats.bare_name(table, seat) for seat in range(len(table.seats)))
    return clip(inline(_("Table {table}", table=table.id), players), _LONGEST_CHOICE)


def table_ended(table: TableFacts) -> str:
    if table.channel_id is None:
        return _("Table {table} is ended, unscored.", table=table.id)
    channel = _link(table.channel_id)
    return _(
        "Table {table} is ended, unscored, and {channel} is free.", table=table.id, channel=channel
    )


def health(uptime: float, latency: float, season: int) -> str:
    days, seconds = divmod(int(uptime), 86400)
    hours, minutes = divmod(seconds // 60, 60)
    parts = (
        days and ngettext("{count} day", "{count} days", days),
        hours and ngettext("{count} hour", "{count} hours", hours),
        minutes and ngettext("{count} minute", "{count} minutes", minutes),
    )
    time = ", ".join(part for part in parts if part)
    return lines(
        _("**Uptime:** {time}", time=time) if time else _("**Uptime:** under a minute"),
        # discord.py reports no finite latency until the first heartbeat is answered.
        _("**Gateway latency:** {milliseconds} ms", milliseconds=round(latency * 1000))
        if math.isfinite(latency)
        else _("**Gateway latency:** not measured yet"),
        _("**Season:** {season}", season=season),
    )


def status_panel(
    body: str,
    tables: Sequence[TableFacts],
    lacking: Mapping[int, Sequence[str]],
    obstacle: str | None,
) -> Panel:
    """`lacking` has the permissions missing in each channel that misses any."""
    gaps = [
        _("{channel} lacks {permissions}.", channel=_link(id_), permissions=permission_names(f))
        for id_, f in lacking.items()
    ]
    permissions = lines(obstacle, _first(gaps, _MOST_CHANNELS)) or _(
        "None is missing, here or at any table."
    )
    # Translators: there are no open tables.
    listing = _first([_table_line(table) for table in tables], _MOST_TABLES) or _("None.")
    heading = _("Open tables: {count}", count=len(tables))
    sections = ((_("Permissions"), permissions), (heading, listing))
    return Panel(_("Kings Corner status"), body, sections)


def _table_line(table: TableFacts) -> str:
    return inline(
        _("Table {table}", table=table.id),
        _link(table.channel_id) if table.channel_id else _("by DM"),
        _("lobby") if table.phase == Phase.LOBBY else _("round {n}", n=table.round_number),
        ngettext("{count} seat", "{count} seats", len(table.seats)),
    )


def _first(rows: Sequence[str], most: int) -> str:
    rest = ngettext("…and {count} more.", "…and {count} more.", len(rows) - most)
    return lines(*rows[:most], rest if len(rows) > most else None)


def _link(channel_id: int | None) -> str:
    return f"<#{channel_id}>"
