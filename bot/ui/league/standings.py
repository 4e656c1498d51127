"""`/stats` and `/leaderboard`. Both are public; a press on a leaderboard opens a private copy."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from discord.app_commands import Choice

from bot.engine.rules import Scoring
from bot.league.standings import LeaderboardPage, NoSuchSeason
from bot.pictures.chart import rating_png
from bot.refusals import Refused
from bot.results.outcomes import Opponents
from bot.results.standings import Leaderboard, Measure
from bot.text.language import _, use_language
from bot.text.league import leaderboard as words
from bot.text.league.stats import chart_alt_text, own_stats_panel, stats_panel
from bot.text.typed.words import fold
from bot.ui.caller import User, names_of, scope_of, server_of
from bot.ui.calls import Call
from bot.ui.components import OPTIONS_PER_SELECT, Option, Row, Select, button_rows, paging_rows
from bot.ui.controls import Ack
from bot.ui.league import leaderboards
from bot.ui.league.leaderboards import OPEN, PICK, TURN_TO, Wanted, alternatives, season_argument
from bot.ui.pages import GOLD, Page, Picture
from bot.ui.router import route


async def stats(call: Call, user: User) -> None:
    scope = scope_of(call, own=user.id == call.user_id)
    figures = await call.services.standings.stats(scope, user.id, call.user_id)
    with use_language(call.public_locale if call.ack == Ack.PUBLIC else call.locale):
        chart = None
        if figures.rating:
            history = figures.rating[0]
            chart = Picture(partial(rating_png, history.points), chart_alt_text(history))
        names = names_of(call, user)
        if scope.guild_id:
            panel = stats_panel(figures, names[user.id], names[call.user_id], scope.guild_id)
        else:
            panel = own_stats_panel(figures)
        for section in call.services.stats_sections:
            added = await section(user.id, call.user_id, scope.guild_id)
            panel = replace(panel, sections=(*panel.sections, added))
    await call.show(Page(panel=panel, picture=chart, colour=GOLD))


async def leaderboard(call: Call, wanted: Wanted) -> None:
    guild_id = server_of(call)
    try:
        found = await call.services.standings.leaderboard(
            guild_id,
            call.user_id,
            by=wanted.by,
            season=words.read_season(wanted.season),
            opponents=wanted.opponents,
            scoring=wanted.scoring,
            page=wanted.page,
        )
    except NoSuchSeason as error:
        raise Refused(words.no_such_season(error.current)) from None
    public = call.ack == Ack.PUBLIC
    with use_language(call.public_locale if public else call.locale):
        text = "" if found.leaderboard.by == wanted.by else words.why_no_ratings(found.leaderboard)
        viewer = names_of(call, call.interaction.user)[call.user_id]
        shown = leaderboards.leaderboard_page(found, guild_id, viewer, text)
    await call.show(shown if public else replace(shown, rows=_private_rows(found)))


async def suggest_seasons(call: Call, typed: str) -> list[Choice[str]]:
    past = await call.services.servers.past_seasons(server_of(call))
    return [
        Choice(name=name, value=season_argument(season))
        for season, name in words.season_names(past).items()
        if fold(typed) in fold(name)
    ][:OPTIONS_PER_SELECT]


def _private_rows(found: LeaderboardPage) -> tuple[Row, ...]:
    shown, ranking, past = found.leaderboard, found.ranking, found.past_seasons

    def select(name: str, placeholder: str, offered: Mapping[str, Leaderboard]) -> Select:
        options = (
            Option(label, PICK.value(Wanted.of(each)), default=each == shown)
            for label, each in offered.items()
        )
        return Select(placeholder, PICK.id(name), tuple(options))

    season = shown.season or len(past) + 1
    rated = Leaderboard(Measure.RATING, season, Opponents.PEOPLE, shown.scoring)
    measures = {
        words.MEASURES[Measure.WINS](): replace(shown, by=Measure.WINS),
        words.MEASURES[Measure.RATING](): rated,
    } | {
        words.penalty_under(scoring): replace(shown, by=Measure.PENALTY, scoring=scoring)
        for scoring in Scoring
    }
    opponents = {name(): replace(shown, opponents=kind) for kind, name in words.OPPONENTS.items()}
    recent = list(words.season_names(past).items())[:OPTIONS_PER_SELECT]
    return (
        *paging_rows(lambda n: TURN_TO.id(Wanted.of(shown, n)), ranking.number, ranking.pages),
        *button_rows(alternatives(found, TURN_TO)),
        select("by", _("Rank by…"), measures),
        select("against", _("Opponents…"), opponents),
        select("season", _("Season…"), {name: replace(shown, season=s) for s, name in recent}),
    )


ROUTES = (
    route(OPEN, leaderboard),
    route(TURN_TO, leaderboard),
    route(PICK, lambda call, _menu, wanted: leaderboard(call, wanted)),
)
