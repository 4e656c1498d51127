"""What a server's admins read."""

import math
from collections.abc import Mapping, Sequence

from bot.tables.model import Phase, TableFacts
from bot.tables.options import Options
from bot.text.cards import count
from bot.text.house_rules import rules_explained
from bot.text.panel import Panel, lines
from bot.text.refusals import permission_names

ADMINS_ONLY = "That needs the **Manage Server** permission."
CHANGE, RESET, CANCEL = "Change", "Reset", "Cancel"
SEASON_GOES_ON = "The season goes on."
NO_TABLE_HERE = "There is no table in this channel. `/kings-admin status` lists this server's."
NO_SUCH_TABLE = "This server has no open table with that number. `/kings-admin status` lists them."
_MOST_TABLES, _MOST_CHANNELS = 12, 5


def defaults_panel(options: Options) -> Panel:
    return Panel(
        "This server's house rules",
        rules_explained(options),
        footer="New tables start with these, and each host may still change their own.",
    )


def start_season(number: int) -> str:
    return f"Start season {number}"


def season_panel(current: int) -> Panel:
    return Panel(
        f"End season {current}?",
        lines(
            f"- Season {current + 1} starts now, with empty leaderboards and fresh ratings.",
            f"- Nothing is deleted: `/leaderboard season:{current}` shows the final standings.",
            "- A game in progress counts in the season in which it ends.",
            "\n**This cannot be undone.**",
        ),
    )


def season_started(ended: int) -> str:
    return f"Season {ended + 1} has begun. `/leaderboard season:{ended}` shows the one before."


def season_over_already(season: int) -> str:
    return f"Season {season} had already ended, so nothing more has changed."


def table_ended(table: TableFacts) -> str:
    return f"Table {table.id} is ended, unscored, and <#{table.channel_id}> is free."


def health(uptime: float, latency: float, season: int) -> str:
    minutes = int(uptime // 60)
    units = {"day": minutes // 1440, "hour": minutes // 60 % 24, "minute": minutes % 60}
    up_for = ", ".join(count(n, unit) for unit, n in units.items() if n) or "under a minute"
    # discord.py reports no finite latency until the first heartbeat is answered.
    lag = f"{latency * 1000:.0f} ms" if math.isfinite(latency) else "not measured yet"
    return lines(f"**Uptime:** {up_for}", f"**Gateway latency:** {lag}", f"**Season:** {season}")


def status_panel(
    body: str, tables: Sequence[TableFacts], lacking: Mapping[int, Sequence[str]]
) -> Panel:
    """`lacking` has the permissions missing in each channel that misses any."""
    gaps = [f"<#{channel}> lacks {permission_names(flags)}." for channel, flags in lacking.items()]
    return Panel(
        "Kings Corner status",
        body,
        (
            (
                "Permissions",
                _first(gaps, _MOST_CHANNELS) or "None is missing, here or at any table.",
            ),
            (
                f"Open tables: {len(tables)}",
                _first([_table_line(table) for table in tables], _MOST_TABLES) or "None.",
            ),
        ),
    )


def _table_line(table: TableFacts) -> str:
    doing = "lobby" if table.phase == Phase.LOBBY else f"round {table.round_number}"
    return f"Table {table.id} · <#{table.channel_id}> · {doing} · {count(len(table.seats), 'seat')}"


def _first(rows: Sequence[str], most: int) -> str:
    return lines(*rows[:most], f"…and {len(rows) - most} more." if len(rows) > most else None)
