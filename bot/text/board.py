"""The public board and the calls to play, in words."""

from collections.abc import Iterable

from bot.engine.moves import CORNERS, SIDES, Place
from bot.engine.views import PublicView
from bot.tables.absence import may_claim
from bot.tables.model import Phase, TableFacts
from bot.text.cards import board_in_words, count, pile_name
from bot.text.endings import headline
from bot.text.house_rules import table_footer
from bot.text.panel import Panel, lines, mentions, relative_time
from bot.text.seats import name, names, roster
from bot.text.story import story

BROUGHT_DOWN = "The board is on its way to the bottom of the channel."
_STALLED = "⚠ **No holding back:** everyone passed, so all must now play while they can."


def board_panel(table: TableFacts, view: PublicView, deadline: float | None) -> Panel:
    since = view.turn_number - (4 if view.rules.speed else view.players)
    latest = story(table, [event for event in view.events if event.turn >= since], since, None)
    alone = [seat for seat in table.present if may_claim(table, seat)]
    now = lines(
        status(table, view, deadline),
        stalling(table, view),
        f"{names(table, alone)} may end the game now, or play on." if alone else None,
    )
    return Panel(
        title=f"Kings in the Corner{round_tag(table)}",
        body=piles_in_words(view),
        sections=(
            ("Players", roster(table, view.hand_sizes, view.turn if not table.closure else None)),
            *([("Latest", latest)] if latest else []),
            ("Now", now),
        ),
        footer=table_footer(table),
    )


def round_tag(table: TableFacts) -> str:
    return f" · round {table.round_number}" if table.options.target else ""


def status(table: TableFacts, view: PublicView, deadline: float | None) -> str:
    when = relative_time(deadline) if deadline else ""
    if table.phase == Phase.COUNTDOWN:
        return f"**Get ready!** Speed Kings starts {when}."
    if table.phase != Phase.PLAYING:
        return f"**{headline(table)}**"
    if view.turn is None:
        if view.stock:
            return f"**Go! Everyone plays at once.** If nobody moves, the table deals {when}."
        return "**Go! Everyone plays at once.** With no stock, 30 quiet seconds end the round."
    turn = f"**{name(table, view.turn)}**'s turn"
    return f"{turn}, ending {when}." if table.seats[view.turn].present else f"{turn}."


def stalling(table: TableFacts, view: PublicView) -> str | None:
    under_way = table.phase == Phase.PLAYING
    return _STALLED if under_way and view.stalled and not view.rules.must_play else None


def piles_in_words(view: PublicView) -> str:
    def listed(places: Iterable[Place]) -> str:
        return " · ".join(f"**{place}** {pile_name(view.piles[place])}" for place in places)

    opened = [corner for corner in CORNERS if view.piles[corner]]
    free = len(CORNERS) - len(opened)
    rest = f"Stock: {count(view.stock, 'card')}" + (
        f" · {count(free, 'empty corner')}" if free else ""
    )
    return lines(listed(SIDES), listed(opened), rest)


def board_alt_text(view: PublicView) -> str:
    return f"The board. {board_in_words(view.piles)}. {count(view.stock, 'card')} in the stock."


def call_to_play(table: TableFacts, user_ids: Iterable[int], deadline: float | None) -> str:
    """For people whose hand is not in their DMs."""
    who = mentions(user_ids)
    if table.rules.speed:
        return f"{who} Speed Kings is on. Press **My hand** to play."
    if table.reminded and deadline:
        return f"⏰ {who} your turn ends {relative_time(deadline)}. Press **My hand** to play."
    return f"{who} it is your turn. Press **My hand** to play."
