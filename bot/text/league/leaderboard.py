"""A leaderboard in words."""

from collections.abc import Mapping
from datetime import UTC, datetime

from bot.engine.rules import Scoring
from bot.storage.leaderboards import ESTABLISHED, Board, Measure, Ranking, Standing
from bot.storage.results import Opponents
from bot.storage.seasons import ALL_TIME
from bot.text.cards import count
from bot.text.panel import Panel, lines

MEASURES = {Measure.WINS: "Wins", Measure.RATING: "Rating", Measure.PENALTY: "Average penalty"}
OPPONENTS = {
    opponents: f"Against {opponents}{'' if opponents == Opponents.PEOPLE else ' computers'}"
    for opponents in Opponents
}
SCORINGS = {Scoring.FACE: "face-value scoring", Scoring.KINGS: "Kings scoring"}
OTHER_BOARDS = "Other boards"
PICK_MEASURE, PICK_OPPONENTS, PICK_SEASON = "Rank by…", "Opponents…", "Season…"
PROVISIONAL = "provisional"
_HOW_TO_BE_RATED = "Finish a game of people only, in which everyone has a turn, to get a rating."


def penalty_under(scoring: Scoring) -> str:
    return f"{MEASURES[Measure.PENALTY]}, {SCORINGS[scoring]}"


def season_name(season: int, ended_at: float | None) -> str:
    if season == ALL_TIME:
        return "All time"
    if ended_at is None:
        return f"Season {season} (this one)"
    ended = datetime.fromtimestamp(ended_at, UTC)
    return f"Season {season} (ended {ended.day} {ended:%b %Y})"


def no_such_season(current: int) -> str:
    seasons = "1" if current == 1 else f"a number from 1 to {current}"
    return f"This server has no such season. For `season`, give {seasons}, or `all`."


def why_no_ratings(board: Board) -> str:
    if board.opponents != Opponents.PEOPLE:
        return "Games against computers are not rated, so this is by wins."
    return "Ratings belong to a season, so all time is by wins."


def leaderboard_panel(
    board: Board, ranking: Ranking, names: Mapping[int, str], viewer: str, *, archived: bool
) -> Panel:
    """`names`, by player, and `viewer` are safe already."""
    span = "all time" if board.season == ALL_TIME else f"season {board.season}"
    title = f"Leaderboard · {span}"
    heading = f"{OPPONENTS[board.opponents]}, by {MEASURES[board.by].lower()}"
    if not ranking.rows:
        empty = "Nobody was on this board." if archived else _how_to_get_on(board)
        return Panel(title, sections=((heading, empty),))
    shown = list(ranking.rows)
    rows = [_row(board, row, names[row.player], own=row == ranking.own) for row in shown]
    if ranking.own is None:
        rows.append(f"\n{viewer} is not on this board.")
    elif ranking.own not in shown:
        shown.append(ranking.own)
        rows += ["…", _row(board, ranking.own, names[ranking.own.player], own=True)]
    footer = (
        f"Page {ranking.number + 1} of {ranking.pages}, {count(ranking.players, 'player')}. "
        f"Penalty is the average for a round, under {SCORINGS[board.scoring]}."
    )
    if any(row.provisional for row in shown):
        footer += f" Provisional is fewer than {ESTABLISHED} games."
    return Panel(title, lines(f"{heading}\n", *rows), footer=footer)


def _row(board: Board, row: Standing, name: str, *, own: bool) -> str:
    """Two short lines, as one long one would wrap anywhere on a phone."""
    figures = {
        Measure.WINS: count(row.wins, "win"),
        None: count(row.games, "game"),
        Measure.PENALTY: None if row.penalty is None else f"penalty {row.penalty:.1f}",
        Measure.RATING: None if row.rating is None else f"rating {row.rating}",
    }
    lead = [f"**{row.rank}. {name}**", f"**{figures.pop(board.by)}**"]
    if row.provisional:
        lead.append(f"*{PROVISIONAL}*")
    return lines(
        " · ".join(lead) + (" ◂" if own else ""), " · ".join(filter(None, figures.values()))
    )


def _how_to_get_on(board: Board) -> str:
    under = f", under {SCORINGS[board.scoring]}" if board.by == Measure.PENALTY else ""
    if board.opponents != Opponents.PEOPLE:
        how = f"Finish a game against {board.opponents} computers{under}, without a hint."
    elif board.by == Measure.RATING:
        how = _HOW_TO_BE_RATED
    else:
        how = f"Finish a game with someone{under}. Games against computers have their own boards."
    return f"Nobody is on this board yet. {how} `/kings new` opens a table."
