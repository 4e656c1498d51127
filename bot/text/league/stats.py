"""One player's figures in words. Every name given here is safe already."""

from collections.abc import Mapping

from bot.storage.leaderboards import ESTABLISHED, Ranking
from bot.storage.results import Opponents
from bot.storage.stats import HeadToHead, RatingCourse, Tally
from bot.text.cards import count
from bot.text.league.leaderboard import OPPONENTS, PROVISIONAL, SCORINGS
from bot.text.panel import Panel, lines

Section = tuple[str, str]


def stats_panel(name: str, rating: str | None, sections: list[Section]) -> Panel:
    title = f"Stats · {name}"
    if not sections:
        return Panel(
            title,
            f"{name} has finished no game that counts in this server. `/kings new` opens a table.",
            footer="Friendly games, and games with a hint, show only in /history.",
        )
    return Panel(
        title, rating or "No rating yet: that takes a game of people only.", tuple(sections)
    )


def rating_line(course: RatingCourse, ranking: Ranking) -> str:
    place = f" · rank {ranking.own.rank} of {ranking.players}" if ranking.own else ""
    games = count(course.games, "rated game")
    return lines(
        f"**Rating {course.points[-1][1]}**{place}",
        f"Season {course.season} · {games}"
        + (f" · *{PROVISIONAL}*" if course.games < ESTABLISHED else ""),
        chart_in_words(course) if len(course.points) > 2 else None,
    )


def chart_in_words(course: RatingCourse) -> str:
    ratings = [rating for _, rating in course.points]
    span = f"Last {len(ratings) - 1} games: from" if course.games >= len(ratings) else "From"
    return f"{span} {ratings[0]} to {ratings[-1]}; low {min(ratings)}, high {max(ratings)}"


def chart_alt_text(course: RatingCourse) -> str:
    return f"A chart of the rating in season {course.season}. {chart_in_words(course)}."


def record_sections(
    all_time: Mapping[Opponents, Tally], this_season: Mapping[Opponents, Tally]
) -> list[Section]:
    return [
        (OPPONENTS[kind], _record(tally, this_season.get(kind))) for kind, tally in all_time.items()
    ]


def head_to_head_sections(name: str, viewer: str, score: HeadToHead) -> list[Section]:
    met = score.ahead or score.behind or score.level
    text = lines(
        f"{name} finished ahead in **{count(score.ahead, 'game')}**" if met else None,
        f"{viewer} finished ahead in **{count(score.behind, 'game')}**" if met else None,
        f"Level in {count(score.level, 'game')}" if score.level else None,
        f"As partners: {_wins(score.won_together, score.together)}" if score.together else None,
    )
    return [("Head to head", text or f"{name} and {viewer} have yet to play each other.")]


def _record(tally: Tally, season: Tally | None) -> str:
    this_season = _wins(season.wins, season.games) if season else "no games"
    forfeits = f" · {count(tally.forfeits, 'forfeit')}" if tally.forfeits else ""
    return lines(
        f"**{_wins(tally.wins, tally.games)}**{forfeits}",
        None if season == tally else f"This season: {this_season}",
        f"Winning streak: {tally.streak} now, {tally.best_streak} at best",
        f"Best turn: {count(tally.best_turn, 'card')}",
        *(
            f"Average penalty: {average:.1f}, {SCORINGS[scoring]}"
            for scoring, average in tally.penalties.items()
        ),
    )


def _wins(wins: int, games: int) -> str:
    return f"{count(wins, 'win')} in {count(games, 'game')} ({wins / games:.0%})"
