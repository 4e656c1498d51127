"""One player's figures in words. Every name given here is escaped already."""

from bot.league.standings import PlayerStats
from bot.results.standings import ESTABLISHED, HeadToHead, NoRating, Ranking, RatingHistory, Tally
from bot.text.language import Phrase, _, format_percent, format_tenths, ngettext
from bot.text.league.corrections import exclude_notice
from bot.text.league.leaderboard import OPPONENTS, SCORINGS
from bot.text.names import escaped_names
from bot.text.panel import Panel, inline, lines

_NO_RATING = {
    NoRating.NO_GAME_OF_PEOPLE: Phrase("No rating yet: that takes a game of people only."),
    NoRating.UNLISTED: Phrase("No rating yet: the last game with other people was a friendly one."),
    NoRating.NOT_COUNTED: Phrase(
        "No rating yet: the last game with other people did not count for this player, "
        "because of a forfeit."
    ),
    NoRating.TOO_SHORT: Phrase(
        "No rating yet: the last game with other people ended before everyone had a turn."
    ),
}


NO_OWN_RECORD = Phrase(
    "Here I show your solo games, and there is none to show yet. `/kings solo` deals one."
)


def own_stats_panel(stats: PlayerStats) -> Panel:
    sections = tuple((OPPONENTS[kind](), _record(t, t)) for kind, t in stats.all_time.items())
    return Panel(_("Your own record"), "" if sections else NO_OWN_RECORD(), sections)


def stats_panel(stats: PlayerStats, name: str, viewer: str, guild_id: int) -> Panel:
    heading = _("**Stats · {name}**", name=name)
    if admin := stats.excluded_by:
        by = escaped_names([admin], guild_id)[admin.key]
        heading = lines(heading, exclude_notice(by, name, excluded=True))
    rating = _rating(*stats.rating) if stats.rating else _NO_RATING[stats.no_rating]()
    if not stats.all_time:
        no_games = _(
            "{name} has finished no game that counts in this server. `/kings new` opens a table.",
            name=name,
        )
        footer = _("Games that do not count, such as friendly ones, show only in /history.")
        return Panel("", lines(heading, no_games, rating), footer=footer)
    sections = [
        (OPPONENTS[kind](), _record(tally, stats.this_season.get(kind)))
        for kind, tally in stats.all_time.items()
    ]
    if stats.against_viewer:
        sections.append((_("Head to head"), _head_to_head(stats.against_viewer, name, viewer)))
    return Panel("", lines(heading, rating), tuple(sections))


def chart_alt_text(history: RatingHistory) -> str:
    chart = _("A chart of the rating in season {season}.", season=history.season)
    return f"{chart} {_chart_in_words(history)}."


def _rating(history: RatingHistory, ranking: Ranking) -> str:
    own, players = ranking.own, ranking.players
    rank = _("rank {rank} of {players}", rank=own.rank, players=players) if own else None
    return lines(
        inline(_("**Rating {rating}**", rating=history.points[-1][1]), rank),
        inline(
            _("Season {season}", season=history.season),
            ngettext("{count} rated game", "{count} rated games", history.games),
            _("*provisional*") if history.games < ESTABLISHED else None,
        ),
        _chart_in_words(history) if len(history.points) > 2 else None,
    )


def _chart_in_words(history: RatingHistory) -> str:
    ratings = [rating for _time, rating in history.points]
    figures = {"first": ratings[0], "last": ratings[-1], "low": min(ratings), "high": max(ratings)}
    if history.games < len(ratings):
        return _("From {first} to {last}; low {low}, high {high}", **figures)
    return ngettext(
        "Last {count} game: from {first} to {last}; low {low}, high {high}",
        "Last {count} games: from {first} to {last}; low {low}, high {high}",
        len(ratings) - 1,
        **figures,
    )


def _head_to_head(score: HeadToHead, name: str, viewer: str) -> str:
    rows = []
    if score.ahead or score.behind or score.level:
        rows += [
            ngettext(
                "{name} finished ahead in **{count} game**",
                "{name} finished ahead in **{count} games**",
                games,
                name=who,
            )
            for who, games in ((name, score.ahead), (viewer, score.behind))
        ]
    if score.level:
        # Translators: two players finished in the same place.
        rows.append(ngettext("Level in {count} game", "Level in {count} games", score.level))
    if score.together:
        rows.append(_("As partners: {record}", record=_wins(score.won_together, score.together)))
    return lines(*rows) or _(
        "{name} and {other} have yet to play each other.", name=name, other=viewer
    )


def _record(tally: Tally, season: Tally | None) -> str:
    forfeits = ngettext("{count} forfeit", "{count} forfeits", tally.forfeits)
    this_season = _("This season: no games")
    if season:
        this_season = _("This season: {record}", record=_wins(season.wins, season.games))
    return lines(
        inline(f"**{_wins(tally.wins, tally.games)}**", forfeits if tally.forfeits else None),
        None if season == tally else this_season,
        _("Winning streak: {now} now, {best} at best", now=tally.streak, best=tally.best_streak),
        ngettext("Best turn: {count} card", "Best turn: {count} cards", tally.best_turn),
        *(
            _(
                "Average penalty: {average}, {scoring}",
                average=format_tenths(average),
                scoring=SCORINGS[scoring](),
            )
            for scoring, average in tally.penalties.items()
        ),
    )


def _wins(wins: int, games: int) -> str:
    # Translators: {wins} is such as "3 wins". The whole fills each {record}.
    return ngettext(
        "{wins} in {count} game ({share})",
        "{wins} in {count} games ({share})",
        games,
        wins=ngettext("{count} win", "{count} wins", wins),
        share=format_percent(wins / games),
    )
