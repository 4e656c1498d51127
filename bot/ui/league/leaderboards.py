"""A leaderboard as the channel sees it, and the ids of the controls that open one."""

from functools import partial

from bot.league.standings import LeaderboardPage
from bot.results.standings import ALL_TIME, Leaderboard, Measure
from bot.text.language import _
from bot.text.league import leaderboard as words
from bot.ui.components import Button, control_id
from bot.ui.pages import GOLD, Page


def leaderboard_page(
    found: LeaderboardPage, guild_id: int, viewer: str | None = None, text: str = ""
) -> Page:
    link = partial(control_id, "ranks")
    buttons = alternatives(found, "ranks")
    if found.ranking.pages > 1:
        buttons.append(Button(_("Next"), link(leaderboard_arguments(found.leaderboard, 1))))
    buttons.append(Button(_("Other boards"), link(leaderboard_arguments(found.leaderboard, 0))))
    panel = words.leaderboard_panel(found, guild_id, viewer)
    return Page(text, panel, rows=(tuple(buttons),), colour=GOLD)


def alternatives(found: LeaderboardPage, action: str) -> list[Button]:
    return [
        Button(
            words.other_leaderboard(found.leaderboard, other),
            control_id(action, leaderboard_arguments(other)),
        )
        for other in found.alternatives
    ]


def season_argument(season: int) -> str:
    return "all" if season == ALL_TIME else str(season)


def leaderboard_arguments(leaderboard: Leaderboard, page: int | None = None) -> str:
    """With no page, the board is newly chosen, and keeps its scoring only if it is by penalty."""
    scoring = leaderboard.scoring if page is not None or leaderboard.by == Measure.PENALTY else ""
    season = season_argument(leaderboard.season)
    return f"{leaderboard.by}:{season}:{leaderboard.opponents}:{scoring}:{page or 0}"
