"""A table's pictures, each with its alt text, and the words that are drawn in them."""

from dataclasses import replace
from functools import partial

from bot.engine.scoring import rank_keys, team_scores
from bot.engine.views import PublicView, SeatView
from bot.pictures.ending import Ending, EndingRow, Mood, ending_png
from bot.pictures.seats import MARKS, SeatLabel, drawn_names
from bot.pictures.table import board_png, hand_png
from bot.tables import verdict
from bot.tables.model import Closure, TableFacts
from bot.text.board import board_alt_text
from bot.text.cards import chip_count, point_count
from bot.text.endings import ending_alt_text
from bot.text.hand import hand_alt_text
from bot.text.language import _, join_and, ngettext
from bot.text.panel import Panel, inline, lines
from bot.text.seats import LEVEL_NAMES, name, seats_alt_text, short_names
from bot.ui.pages import Picture


def seat_labels(table: TableFacts) -> tuple[SeatLabel, ...]:
    scores = team_scores(table.rules, table.totals)
    count = chip_count if table.rules.scoring.highest_wins else point_count

    def note(seat: int) -> str:
        held = table.seats[seat]
        away = _("away") if held.away else None
        if table.options.target:
            return inline(count(scores[seat]), away)
        return inline(LEVEL_NAMES[held.level]() if held.player is None else None, away)

    return tuple(SeatLabel(drawn, note(seat)) for seat, drawn in enumerate(_drawn(table)))


def with_marks(table: TableFacts, panel: Panel) -> Panel:
    """With a last line that says who is who, of those whom the picture shows by a mark."""
    marked = ((seat, drawn) for seat, drawn in enumerate(_drawn(table)) if drawn in MARKS)
    key = inline(*(f"{mark}\xa0{name(table, seat)}" for seat, mark in marked))
    return replace(panel, body=lines(panel.body, key)) if key else panel


def board_picture(table: TableFacts, view: PublicView) -> Picture:
    alt = lines(board_alt_text(view), seats_alt_text(table, view))
    return Picture(partial(board_png, view, seat_labels(table)), alt)


def seated_hand_picture(table: TableFacts, view: SeatView) -> Picture:
    alt = lines(hand_alt_text(view), seats_alt_text(table, view.public))
    return Picture(partial(hand_png, view, seat_labels(table)), alt)


def ending_picture(table: TableFacts, viewer: int | None) -> Picture | None:
    """None for a table that closed with no winner. `viewer` is a seat, or None for the channel."""
    winners = verdict.winners(table) if table.closure else table.sheet[-1].result.winners
    if not winners:
        return None
    drawn, in_match = _drawn(table), bool(table.options.target and table.sheet)
    score = table.sheet[-1] if table.closure in (None, Closure.PLAYED_OUT) else None
    count = chip_count if table.rules.scoring.highest_wins else point_count
    paid = "\N{MINUS SIGN}" if table.rules.scoring.highest_wins else ""
    rounds = [team_scores(table.rules, table.points(each)) for each in table.sheet]
    totals = team_scores(table.rules, table.totals)
    places = verdict.places(table) if table.closure else rank_keys(table.rules, table.totals)
    rows = tuple(
        EndingRow(
            name=drawn[seat],
            team=table.teams[seat] if table.rules.pairs else None,
            won=seat in winners,
            cards=score.hands_left[seat] if score else (),
            cost=paid + count(score.result.penalties[seat]) if score else "",
            rounds=tuple(points[seat] for points in rounds),
            total=totals[seat],
        )
        for seat in sorted(range(len(drawn)), key=lambda n: (n not in winners, places[n]))
    )
    sheet_title = _("Score sheet, to {target}", target=table.options.target) if in_match else ""
    ending = Ending(*_banner(table, winners, viewer), rows, score is not None, sheet_title)
    return Picture(partial(ending_png, ending), ending_alt_text(table))


def _banner(
    table: TableFacts, winners: tuple[int, ...], viewer: int | None
) -> tuple[Mood, str, str]:
    drawn = _drawn(table)
    if not table.closure:
        away = table.sheet[-1].substituted
        who = (_("{name}'s substitute", name=drawn[s]) if s in away else drawn[s] for s in winners)
        return Mood.INTERVAL, _("Round {number} goes to", number=len(table.sheet)), join_and(who)
    names = join_and(drawn[seat] for seat in winners)
    if viewer in winners:
        return Mood.VICTORY, names, _("You win!")
    # A channel has nothing to cheer when the computers win.
    cheered = viewer is None and any(table.seats[seat].player for seat in winners)
    return (
        Mood.VICTORY if cheered else Mood.DEFEAT,
        ngettext("Winner", "Winners", len(winners)),
        names,
    )


def _drawn(table: TableFacts) -> tuple[str, ...]:
    return drawn_names(short_names(table))
