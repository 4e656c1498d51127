"""How a round or a table ended, with the scores."""

from bot.engine.scoring import Ending, team_scores
from bot.tables import verdict
from bot.tables.model import Closure, Phase, RoundScore, TableFacts
from bot.text.cards import card_list, count
from bot.text.house_rules import table_footer
from bot.text.panel import Panel, lines, relative_time
from bot.text.seats import badged_name, name, names, team_totals

_SHEET_ROUNDS = 12
_UNFINISHED = {
    Closure.ABANDONED: "Everyone has left, so the table is closed.",
    Closure.IDLE: "Nobody pressed anything for a minute, so the table is closed, unscored.",
    Closure.EXPIRED: "Nobody started this game in time, so the lobby is closed.",
    Closure.EMPTIED: "Everyone has left the lobby, so it is closed.",
    Closure.BY_ADMIN: "A server admin ended this table. It is not scored.",
    Closure.CHANNEL_GONE: "The table's channel is gone, or I am, so the table is closed, unscored.",
}


def headline(table: TableFacts) -> str:
    """One sentence for a closed table, or for the round that has just ended."""
    if table.closure is None:
        return _round_headline(table, table.sheet[-1])
    if table.closure in _UNFINISHED:
        return _UNFINISHED[table.closure]
    winners = verdict.winners(table)
    if not winners:
        return "The game ends with no winner: the forfeit came before everyone's second turn."
    how = " by forfeit" if table.closure == Closure.CLAIMED else ""
    what = " the match" if table.options.target else ""
    return f"🏆 {names(table, winners)} {_wins(winners)}{what}{how}!"


def closed_lobby_panel(table: TableFacts) -> Panel:
    return Panel("Kings in the Corner", lines(headline(table), "`/kings new` opens another."))


def ending_panel(table: TableFacts, next_deal: float | None) -> Panel:
    """The closing summary, or the last finished round of a match that goes on."""
    sections = []
    round_ended_it = table.closure in (None, Closure.PLAYED_OUT)
    if round_ended_it:
        sections.append(("Cards left", _cards_left(table, table.sheet[-1])))
    if table.options.target and table.sheet:
        sections.append((f"Score sheet, to {table.options.target}", _score_sheet(table)))
    if table.rating_changes:
        sections.append(("Ratings", _ratings(table)))
    leavers = [seat for seat, held in enumerate(table.seats) if held.away]
    return Panel(
        title="Game over" if table.closure else f"Round {len(table.sheet)} is over",
        body=lines(
            f"**{headline(table)}**",
            _last_round(table),
            f"A loss by forfeit for {names(table, leavers)}."
            if leavers and verdict.is_scored(table)
            else None,
            "A win by forfeit does not count against computers."
            if verdict.walks_over_computers(table) and verdict.winners(table)
            else None,
            _pause(table, next_deal),
        ),
        sections=tuple(sections),
        footer=table_footer(table),
    )


def _wins(winners: tuple[int, ...]) -> str:
    return "wins" if len(winners) == 1 else "win"


def _round_headline(table: TableFacts, score: RoundScore) -> str:
    winners = score.result.winners
    if score.result.ending == Ending.BLOCKED:
        return f"Nobody can move. {names(table, winners)} {_wins(winners)} the round on points."
    return f"{name(table, score.hands_left.index(()))} went out."


def _last_round(table: TableFacts) -> str | None:
    if table.closure != Closure.PLAYED_OUT:
        return None
    score = table.sheet[-1]
    obvious = not table.options.target and score.result.ending == Ending.OUT
    plain_win = len(score.result.winners) == 1 and verdict.winners(table) == score.result.winners
    return None if obvious and plain_win else _round_headline(table, score)


def _pause(table: TableFacts, next_deal: float | None) -> str | None:
    if table.phase != Phase.BETWEEN_ROUNDS or next_deal is None:
        return None
    tied = max(team_scores(table.rules, table.totals)) >= table.options.target
    awaited = [seat for seat in table.present if not table.seats[seat].ready]
    return lines(
        "The lowest totals are tied, so there is another round." if tied else None,
        f"The next deal is {relative_time(next_deal)}, or when all are **Ready**.",
        f"Waiting for {names(table, awaited)}.",
    )


def _cards_left(table: TableFacts, score: RoundScore) -> str:
    rows = [
        f"{badged_name(table, seat)} · {count(penalty, 'point')} · {card_list(hand) or 'went out'}"
        for seat, (hand, penalty) in enumerate(
            zip(score.hands_left, score.result.penalties, strict=True)
        )
    ]
    return lines(*rows, team_totals(table, score.result.penalties) if table.rules.pairs else None)


def _score_sheet(table: TableFacts) -> str:
    rows = []
    for seat, total in enumerate(table.totals):
        points = [str(score.result.penalties[seat]) for score in table.sheet]
        shown = ["…", *points[-_SHEET_ROUNDS:]] if len(points) > _SHEET_ROUNDS else points
        working = f"{' + '.join(shown)} = " if len(points) > 1 else ""
        rows.append(f"{badged_name(table, seat)} · {working}**{total}**")
    return lines(*rows, team_totals(table, table.totals) if table.rules.pairs else None)


def _ratings(table: TableFacts) -> str:
    seats = {seat.player: number for number, seat in enumerate(table.seats)}
    return "\n".join(
        f"**{name(table, seats[change.player])}** · {change.before} → {change.after}"
        f" ({change.after - change.before:+})"
        for change in table.rating_changes
    )
