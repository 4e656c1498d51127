"""A leaderboard as the channel sees it, and the controls that open one."""

from typing import NamedTuple

from bot.engine.rules import Scoring
from bot.league.standings import LeaderboardPage
from bot.results.outcomes import Opponents
from bot.results.standings import ALL_TIME, Leaderboard, Measure
from bot.text.language import _
from bot.text.league import leaderboard as words
from bot.ui.components import Button
from bot.ui.controls import Ack, Control, Menu
from bot.ui.pages import GOLD, Page


class Wanted(NamedTuple):
    """A page of a leaderboard, as a command or a control asks for it."""

    by: str
    """A `Measure`, or a board that a feature has added."""
    season: str
    opponents: Opponents
    scoring: Scoring | None
    page: int = 0

    @classmethod
    def of(cls, shown: Leaderboard, page: int | None = None) -> "Wanted":
        """With no page it is newly chosen, and keeps its scoring only if it is by penalty."""
        scoring = shown.scoring if page is not None or shown.by == Measure.PENALTY else None
        return cls(shown.by, season_argument(shown.season), shown.opponents, scoring, page or 0)


OPEN = Control[Wanted]("ranks")
TURN_TO = Control[Wanted]("ranks-page", Ack.UPDATE)
PICK = Menu[str, Wanted]("ranks-pick", Ack.UPDATE)


def leaderboard_page(
    found: LeaderboardPage, guild_id: int, viewer: str | None = None, text: str = ""
) -> Page:
    buttons = alternatives(found, OPEN)
    if found.ranking.pages > 1:
        buttons.append(Button(_("Next"), OPEN.id(Wanted.of(found.leaderboard, 1))))
    buttons.append(Button(_("Other boards"), OPEN.id(Wanted.of(found.leaderboard, 0))))
    panel = words.leaderboard_panel(found, guild_id, viewer)
    return Page(text, panel, rows=(tuple(buttons),), colour=GOLD)


def alternatives(found: LeaderboardPage, control: Control[Wanted]) -> list[Button]:
    return [
        Button(words.other_leaderboard(found.leaderboard, other), control.id(Wanted.of(other)))
        for other in found.alternatives
    ]


def season_argument(season: int) -> str:
    return "all" if season == ALL_TIME else str(season)
