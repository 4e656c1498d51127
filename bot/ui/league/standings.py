"""`/stats` and `/leaderboard`. Both are public; a press on a leaderboard opens a private copy."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from discord.app_commands import Choice

from bot.engine.rules import Scoring
from bot.league.standings import LeaderboardPage, NoSuchSeason
from bot.pictures.chart import rating_png
from bot.refusals import Refusal, Refused
from bot.results.outcomes import Opponents
from bot.results.standings import Measure, SeasonDays
from bot.text.language import _, use_language
from bot.text.league import leaderboard as words
from bot.text.league.stats import chart_alt_text, own_stats_panel, stats_panel
from bot.text.panel import Panel, lines
from bot.text.typed.words import fold
from bot.ui.caller import User, names_of, scope_of, server_of
from bot.ui.calls import Call
from bot.ui.components import (
    OPTIONS_PER_SELECT,
    Button,
    Option,
    Row,
    Select,
    button_rows,
    paging_rows,
)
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
    if wanted.by in call.services.boards:
        return await _added_board(call, wanted)
    if wanted.by not in list(Measure):
        raise Refused(Refusal.RETIRED_CONTROL)
    found, public = await _read(call, wanted), call.ack == Ack.PUBLIC
    with use_language(call.public_locale if public else call.locale):
        text = "" if found.leaderboard.by == wanted.by else words.why_no_ratings(found.leaderboard)
        viewer = names_of(call, call.interaction.user)[call.user_id]
        shown = leaderboards.leaderboard_page(found, server_of(call), viewer, text)
    ranking, board = found.ranking, found.leaderboard
    rows = (
        *paging_rows(lambda n: TURN_TO.id(Wanted.of(board, n)), ranking.number, ranking.pages),
        *button_rows(alternatives(found, TURN_TO)),
        *_selects(call, found),
    )
    return await call.show(shown if public else replace(shown, rows=rows))


async def suggest_seasons(call: Call, typed: str) -> list[Choice[str]]:
    past = await call.services.servers.past_seasons(server_of(call))
    return [
        Choice(name=name, value=season_argument(season))
        for season, name in words.season_names(past, await _days(call)).items()
        if fold(typed) in fold(name)
    ][:OPTIONS_PER_SELECT]


async def _days(call: Call) -> dict[int, SeasonDays]:
    return await call.services.database.read(call.services.servers.season_days, server_of(call))


async def _read(call: Call, wanted: Wanted) -> LeaderboardPage:
    season = words.read_season(wanted.season)
    if season == words.NO_SEASON:
        season = words.season_by_dates(wanted.season, await _days(call)) or season
    try:
        return await call.services.standings.leaderboard(
            server_of(call),
            call.user_id,
            by=Measure(wanted.by),
            season=season,
            opponents=wanted.opponents,
            scoring=wanted.scoring,
            page=wanted.page,
        )
    except NoSuchSeason as error:
        raise Refused(words.no_such_season(error.current)) from None


async def _added_board(call: Call, wanted: Wanted) -> None:
    board, public = call.services.boards[wanted.by], call.ack == Ack.PUBLIC
    found = await _read(call, Wanted(Measure.WINS, wanted.season, Opponents.PEOPLE, None))
    first = Wanted.of(found.leaderboard)._replace(by=wanted.by)
    with use_language(call.public_locale if public else call.locale):
        page = await board.read(
            server_of(call), found.leaderboard.season, wanted.page, call.user_id
        )
        body = lines(words.season_end(found), f"{board.name()}\n", page.text)
        panel = Panel(words.leaderboard_title(found), body, footer=page.footer)
        onward = [Button(_("Next"), OPEN.id(first._replace(page=1)))] if page.pages > 1 else []
        rows: tuple[Row, ...] = ((*onward, Button(_("Other boards"), OPEN.id(first))),)
    if not public:
        paging = paging_rows(lambda n: TURN_TO.id(first._replace(page=n)), page.number, page.pages)
        rows = (*paging, *_selects(call, found, wanted.by))
    await call.show(Page(panel=panel, rows=rows, colour=GOLD))


def _selects(call: Call, found: LeaderboardPage, added: str | None = None) -> list[Select]:
    """For the board that was found or, in its place, an added one."""
    shown, past = found.leaderboard, found.past_seasons
    here = Wanted.of(shown)._replace(by=added or shown.by)

    def select(name: str, placeholder: str, offered: Mapping[str, Wanted]) -> Select:
        options = (
            Option(label, PICK.value(each), default=each == here) for label, each in offered.items()
        )
        return Select(placeholder, PICK.id(name), tuple(options))

    rated_season = season_argument(shown.season or len(past) + 1)
    measures = {
        words.MEASURES[Measure.WINS](): Wanted.of(replace(shown, by=Measure.WINS)),
        words.MEASURES[Measure.RATING](): Wanted(
            Measure.RATING, rated_season, Opponents.PEOPLE, None
        ),
    }
    for scoring in Scoring:
        measures[words.penalty_under(scoring)] = here._replace(by=Measure.PENALTY, scoring=scoring)
    for key, board in call.services.boards.items():
        measures[board.name()] = Wanted(key, here.season, Opponents.PEOPLE, None)
    opponents = {name(): here._replace(opponents=kind) for kind, name in words.OPPONENTS.items()}
    recent = list(words.season_names(past, found.days).items())[:OPTIONS_PER_SELECT]
    seasons = {name: here._replace(season=season_argument(season)) for season, name in recent}
    return [
        select("by", _("Rank by…"), measures),
        *([] if added else [select("against", _("Opponents…"), opponents)]),
        select("season", _("Season…"), seasons),
    ]


ROUTES = (
    route(OPEN, leaderboard),
    route(TURN_TO, leaderboard),
    route(PICK, lambda call, _menu, wanted: leaderboard(call, wanted)),
)
