"""A leaderboard in words, and a season as it is typed."""

import re
from collections.abc import Mapping
from itertools import groupby

from bot.engine.rules import Scoring
from bot.league.standings import LeaderboardPage
from bot.results.outcomes import Opponents
from bot.results.standings import (
    ALL_TIME,
    ESTABLISHED,
    Leaderboard,
    Measure,
    SeasonDays,
    Standing,
)
from bot.text.language import Phrase, _, format_day, format_tenths, join_or, ngettext
from bot.text.names import escaped_names
from bot.text.panel import Panel, inline, lines, sentences
from bot.text.times import days_name, timestamp
from bot.text.typed.words import fold, simplified

MEASURES = {
    Measure.WINS: Phrase("Wins"),
    Measure.RATING: Phrase("Rating"),
    Measure.PENALTY: Phrase("Average penalty"),
}
OPPONENTS = {
    Opponents.PEOPLE: Phrase("Against people"),
    Opponents.EASY: Phrase("Against easy computers"),
    Opponents.MEDIUM: Phrase("Against medium computers"),
    Opponents.HARD: Phrase("Against hard computers"),
}
# Translators: the name of a scoring rule. It stands alone, and fills each {scoring}.
SCORINGS = {Scoring.FACE: Phrase("face-value scoring"), Scoring.KINGS: Phrase("scoring by Kings")}
SCORINGS[Scoring.CHIPS] = Phrase("scoring in chips")
_HEADINGS = {
    # Translators: {opponents} is a board's name, such as "Against people".
    Measure.WINS: Phrase("{opponents}, by wins"),
    Measure.RATING: Phrase("{opponents}, by rating"),
    Measure.PENALTY: Phrase("{opponents}, by average penalty"),
}
_HOW_TO_GET_ON = {
    Opponents.PEOPLE: Phrase(
        "Finish a game with someone. Games against computers have their own boards."
    ),
    Opponents.EASY: Phrase("Finish a game against easy computers, without a hint."),
    Opponents.MEDIUM: Phrase("Finish a game against medium computers, without a hint."),
    Opponents.HARD: Phrase("Finish a game against hard computers, without a hint."),
}
_NUMBER = re.compile(r"(?<![-\d])[0-9]{1,6}")
NO_SEASON = -1


def read_season(typed: str) -> int | None:
    """None for the current season. Text that names no season gives a number that none has."""
    text = fold(typed.partition("(")[0])  # The list adds a remark in brackets.
    if text in ("", "this", "this season", "current"):
        return None
    if text in ("all", "all time", fold(_("All time"))):
        return ALL_TIME
    if not (number := _NUMBER.search(simplified(typed))):
        return NO_SEASON
    name = text.replace(number[0], "").strip()
    is_season = name in ("", "season", fold(_("Season {season}", season="")))
    return int(number[0]) if is_season and int(number[0]) else NO_SEASON


def season_names(past: Mapping[int, float], days: Mapping[int, SeasonDays]) -> dict[int, str]:
    def name(season: int) -> str:
        if season in days:
            dates = days_name(days[season].first, days[season].last)
            return _("Season {season} ({dates})", season=season, dates=dates)
        if season in past:
            return _("Season {season} (ended {day})", season=season, day=format_day(past[season]))
        return _("Season {season} (this one)", season=season)

    current = len(past) + 1
    earlier = {season: name(season) for season in sorted(past, reverse=True)}
    return {current: name(current), ALL_TIME: _("All time")} | earlier


def season_by_dates(typed: str, days: Mapping[int, SeasonDays]) -> int | None:
    named = {fold(days_name(each.first, each.last)): season for season, each in days.items()}
    return named.get(fold(typed))


def with_dates(title: str, found: LeaderboardPage) -> str:
    days = found.days.get(found.leaderboard.season)
    return f"{title} ({days_name(days.first, days.last)})" if days else title


def leaderboard_title(found: LeaderboardPage) -> str:
    if found.leaderboard.season == ALL_TIME:
        return _("Leaderboard · all time")
    return with_dates(_("Leaderboard · season {season}", season=found.leaderboard.season), found)


def season_end(found: LeaderboardPage) -> str:
    days = found.days.get(found.leaderboard.season)
    if days is None or days.ends_at is None:
        return ""
    return _("This season ends on {when}.", when=timestamp(days.ends_at))


def no_such_season(current: int) -> str:
    if current == 1:
        return _("This server has no such season. For `season`, give 1, or `all`.")
    return _(
        "This server has no such season. For `season`, give a number from 1 to {last}, or `all`.",
        last=current,
    )


def why_no_ratings(shown: Leaderboard) -> str:
    if shown.opponents != Opponents.PEOPLE:
        return _("Games against computers are not rated, so this is by wins.")
    return _("Ratings belong to a season, so all time is by wins.")


def penalty_under(scoring: Scoring) -> str:
    return _("Average penalty, {scoring}", scoring=SCORINGS[scoring]())


def other_leaderboard(shown: Leaderboard, other: Leaderboard) -> str:
    """Names `other`, which is by wins, by how it differs from `board`."""
    season = _("Season {season}", season=other.season) if other.season != shown.season else None
    opponents = OPPONENTS[other.opponents]() if other.opponents != shown.opponents else None
    return inline(season, opponents) or MEASURES[other.by]()


def leaderboard_panel(found: LeaderboardPage, guild_id: int, viewer: str | None) -> Panel:
    """`viewer` is the reader's name, escaped already."""
    shown, ranking = found.leaderboard, found.ranking
    title = leaderboard_title(found)
    heading = _HEADINGS[shown.by](opponents=OPPONENTS[shown.opponents]())
    if not ranking.rows:
        return Panel(title, season_end(found), sections=((heading, _why_empty(found)),))

    names = escaped_names(found.people.values(), guild_id)
    listed, rows = list(ranking.rows), []
    if ranking.own and ranking.own not in listed:
        listed.append(ranking.own)
    for group, members in groupby(listed, key=lambda row: _group(shown, row)):
        rows.append(group)
        for row in members:
            rows.append("" if row in ranking.rows else "…")
            rows.append(_row(shown, row, names[row.player], own=row == ranking.own))
    if viewer and ranking.own is None:
        rows.append("\n" + _("{name} is not on this board.", name=viewer))
    footer = [
        ngettext(
            "Page {page} of {pages}, {count} player.",
            "Page {page} of {pages}, {count} players.",
            ranking.players,
            page=ranking.number + 1,
            pages=ranking.pages,
        ),
        _(
            "Penalty is the average for a round, under {scoring}.",
            scoring=SCORINGS[shown.scoring](),
        ),
    ]
    if any(row.provisional for row in listed):
        footer.append(_("Provisional is fewer than {count} games.", count=ESTABLISHED))
    return Panel(title, lines(season_end(found), f"{heading}\n", *rows), footer=" ".join(footer))


def _group(shown: Leaderboard, row: Standing) -> str:
    """Ratings and penalties are ranked within groups, so each group has a heading."""
    if shown.by == Measure.WINS:
        return ""
    if not row.provisional:
        return _("__{count} games or more__", count=ESTABLISHED)
    if row.ranked_games > 1:
        return _("__2 to {count} games__", count=ESTABLISHED - 1)
    return _("__One game__")


def _row(shown: Leaderboard, row: Standing, name: str, *, own: bool) -> str:
    """Two short lines, as one long one would wrap anywhere on a phone."""
    figures: dict[Measure | None, str] = {}
    if row.ranked_games == row.games:  # Wins are out of every game, so suit no smaller count.
        figures[Measure.WINS] = ngettext("{count} win", "{count} wins", row.wins)
    figures[None] = ngettext("{count} game", "{count} games", row.ranked_games)
    if row.penalty is not None:
        figures[Measure.PENALTY] = _("penalty {average}", average=format_tenths(row.penalty))
    if row.rating is not None:
        figures[Measure.RATING] = _("rating {rating}", rating=row.rating)
    lead = [f"**{row.rank}. {name}**", f"**{figures.pop(shown.by)}**"]
    if row.provisional:
        # Translators: said of a rank or a rating that rests on only a few games.
        lead.append(_("*provisional*"))
    return lines(" · ".join(lead) + (" ◂" if own else ""), " · ".join(figures.values()))


def _why_empty(found: LeaderboardPage) -> str:
    shown = found.leaderboard
    others = join_or(f"**{other_leaderboard(shown, other)}**" for other in found.alternatives)
    pointer = others and _("This board is empty. To see games, press {boards}.", boards=others)
    if shown.season in found.past_seasons:
        return pointer or _("Nobody was on this board.")
    scoring = _("Only rounds under {scoring} count here.", scoring=SCORINGS[shown.scoring]())
    return sentences(
        pointer or _("Nobody is on this board yet."),
        _("Finish a game of people only, in which everyone has a turn, to get a rating.")
        if shown.by == Measure.RATING
        else _HOW_TO_GET_ON[shown.opponents](),
        scoring if shown.by == Measure.PENALTY else None,
        _("`/kings new` opens a table."),
    )
