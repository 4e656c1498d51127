"""`/stats` and `/leaderboard`. Both are public; a press on a leaderboard opens a private copy."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from discord.app_commands import Choice

from bot.engine.rules import Scoring
from bot.league.standings import LeaderboardPage, NoSuchSeason
from bot.pictures.chart import rating_png
from bot.results.outcomes import Opponents
from bot.results.standings import Leaderboard, Measure
from bot.tables.venue import NO_SERVER
from bot.text.language import _, use_language
from bot.text.league import leaderboard as words
from bot.text.league.stats import chart_alt_text, own_stats_panel, stats_panel
from bot.text.nights.panels import with_titles
from bot.ui.caller import User, league_of, names_of, server_of
from bot.ui.calls import Ack, Call, Declined
from bot.ui.components import (
    OPTIONS_PER_SELECT,
    Option,
    Row,
    Select,
    button_rows,
    control_id,
    paging_rows,
)
from bot.ui.league.leaderboards import (
    alternatives,
    leaderboard_arguments,
    leaderboard_page,
    season_argument,
)
from bot.ui.pages import GOLD, Page, Picture
from bot.ui.puzzles.offers import with_streak
from bot.ui.router import Route


async def stats(call: Call, user: User) -> None:
    league = league_of(call, own=user.id == call.user_id)
    figures = await call.services.standings.stats(league, user.id, call.user_id)
    titles = await call.services.nights.titles(league, user.id)
    streak = await call.services.puzzles.streak(user.id, call.user_id, call.interaction.guild_id)
    with use_language(call.public_locale):
        chart = None
        if figures.rating:
            history = figures.rating[0]
            chart = Picture(partial(rating_png, history.points), chart_alt_text(history))
        names = names_of(call, user)
        panel = stats_panel(figures, names[user.id], names[call.user_id], league)
        panel = own_stats_panel(figures) if league == NO_SERVER else panel
        page = Page(
            panel=with_streak(with_titles(panel, titles), streak), picture=chart, colour=GOLD
        )
    await call.show(page)


async def leaderboard(
    call: Call, by: str, season: str, opponents: str, scoring: str, page: str = "0"
) -> None:
    """The arguments are as a command or a control's id gives them."""
    guild_id = server_of(call)
    try:
        found = await call.services.standings.leaderboard(
            guild_id,
            call.user_id,
            by=Measure(by),
            season=words.read_season(season),
            opponents=Opponents(opponents),
            scoring=Scoring(scoring) if scoring else None,
            page=int(page),
        )
    except NoSuchSeason as error:
        raise Declined(words.no_such_season(error.current)) from None
    public = call.ack == Ack.PUBLIC
    with use_language(call.public_locale if public else call.locale):
        text = "" if found.leaderboard.by == by else words.why_no_ratings(found.leaderboard)
        viewer = names_of(call, call.interaction.user)[call.user_id]
        shown = leaderboard_page(found, guild_id, viewer, text)
    await call.show(shown if public else replace(shown, rows=_private_rows(found)))


async def suggest_seasons(call: Call, typed: str) -> list[Choice[str]]:
    past = await call.services.servers.past_seasons(call.interaction.guild_id or 0)
    return [
        Choice(name=name, value=season_argument(season))
        for season, name in words.season_names(past).items()
        if typed.strip().casefold() in name.casefold()
    ][:OPTIONS_PER_SELECT]


def _private_rows(found: LeaderboardPage) -> tuple[Row, ...]:
    leaderboard, ranking, past = found.leaderboard, found.ranking, found.past_seasons

    def select(name: str, placeholder: str, leaderboards: Mapping[str, Leaderboard]) -> Select:
        options = (
            Option(label, leaderboard_arguments(b), default=b == leaderboard)
            for label, b in leaderboards.items()
        )
        return Select(placeholder, control_id("ranks-pick", name), tuple(options))

    rated = Leaderboard(
        Measure.RATING, leaderboard.season or len(past) + 1, Opponents.PEOPLE, leaderboard.scoring
    )
    measures = {
        words.MEASURES[Measure.WINS](): replace(leaderboard, by=Measure.WINS),
        words.MEASURES[Measure.RATING](): rated,
    } | {
        words.penalty_under(scoring): replace(leaderboard, by=Measure.PENALTY, scoring=scoring)
        for scoring in Scoring
    }
    opponents = {
        name(): replace(leaderboard, opponents=kind) for kind, name in words.OPPONENTS.items()
    }
    recent = list(words.season_names(past).items())[:OPTIONS_PER_SELECT]
    paging = paging_rows(
        lambda n: control_id("ranks-page", leaderboard_arguments(leaderboard, n)),
        ranking.number,
        ranking.pages,
    )
    return (
        *paging,
        *button_rows(alternatives(found, "ranks-page")),
        select("by", _("Rank by…"), measures),
        select("against", _("Opponents…"), opponents),
        select(
            "season", _("Season…"), {name: replace(leaderboard, season=s) for s, name in recent}
        ),
    )


_BOARD = "({}):(all|#):({}):({})?:#".format(*map("|".join, (Measure, Opponents, Scoring)))
ROUTES = {
    "ranks": Route(lambda call: leaderboard(call, *call.arguments), Ack.PRIVATE, _BOARD),
    "ranks-page": Route(lambda call: leaderboard(call, *call.arguments), Ack.UPDATE, _BOARD),
    "ranks-pick": Route(
        lambda call: leaderboard(call, *call.choice.split(":")), Ack.UPDATE, "[a-z]+", _BOARD
    ),
}
