"""A player's own hand, in words."""

from bot.engine.events import Event
from bot.engine.moves import DRAW, PASS, PileMove, Play
from bot.engine.rules import DrawRule
from bot.engine.views import SeatView
from bot.tables.absence import may_claim
from bot.tables.model import Phase, TableFacts
from bot.tables.play import allows_hints
from bot.tables.verdict import credits_nobody, is_listed
from bot.text.board import board_alt_text, piles_in_words, round_tag, stalling, status
from bot.text.cards import card_list, card_name
from bot.text.names import safe
from bot.text.panel import Panel, lines, relative_time
from bot.text.seats import roster
from bot.text.story import story

CHANNEL_LOST = "⚠ I cannot post in the table's channel just now. The game goes on here."


def table_link(table: TableFacts, server: str | None) -> str:
    """A channel mention names the table and links to it, in a DM too."""
    return f"<#{table.channel_id}>" + (f" in {safe(server)}" if server else "")


def table_choice(server: str, channel: str, *, my_turn: bool) -> str:
    return f"{'Your turn: ' if my_turn else ''}#{channel[:30]} · {server[:30]}"


def hand_heading(table: TableFacts, view: SeatView, where: str) -> str:
    """The message's own text, which is what a phone's notification shows."""
    if view.public.turn != view.seat or table.phase != Phase.PLAYING:
        return f"Your hand at {where}"
    return f"⏰ Still your turn at {where}" if table.reminded else f"Your turn at {where}"


def hand_panel(table: TableFacts, view: SeatView, deadline: float | None) -> Panel:
    public = view.public
    if public.turn == view.seat:
        title = "Your turn"
        state = _prompt(view) + (f" Time is up {relative_time(deadline)}." if deadline else "")
    else:
        title = "Speed Kings" if public.turn is None else "Waiting"
        state = status(table, public, deadline)
    events = _news(view)
    since = min([event.turn for event in events], default=public.turn_number)
    latest = story(table, events, since, view.seat)
    # A phone shows the foot of a message, so what is new comes last, just above the picture.
    return Panel(
        title=f"Your cards ({len(view.hand)}){round_tag(table)}",
        body=f"{card_list(view.hand)}\n\n{piles_in_words(public)}",
        sections=(
            ("Players", roster(table, public.hand_sizes, None)),
            *([("Latest", latest)] if latest else []),
            (title, lines(stalling(table, public), _left_alone(table, view.seat), state)),
        ),
        footer=_footer(table, view),
    )


def hand_alt_text(view: SeatView) -> str:
    return f"{board_alt_text(view.public)} Your cards: {card_list(view.hand) or 'none'}."


def ending_heading(where: str) -> str:
    return f"The result at {where}"


def away_text(where: str) -> str:
    return (
        f"A computer is playing your cards at {where}. Take the seat back before the game ends, "
        "or it counts as your loss."
    )


def _news(view: SeatView) -> tuple[Event, ...]:
    """What the others did, after the player's own last turn: it says what they drew."""
    public = view.public
    if public.rules.speed:
        return view.news
    first_unseen = view.news[0].turn if view.news else public.turn_number
    return tuple(event for event in view.events if event.turn >= first_unseen - 1)


def _prompt(view: SeatView) -> str:
    if view.forced:
        return f"**{card_name(view.forced)} fits, so it must be played: choose its place.**"
    can_move = any(isinstance(move, Play | PileMove) for move in view.legal)
    if DRAW not in view.legal and PASS not in view.legal:
        return "No holding back: play until you have no move."
    closer = "**Draw**" if DRAW in view.legal else "**Pass**"
    chains = DRAW in view.legal and view.public.rules.draw == DrawRule.CHAIN
    if not can_move:
        return f"Nothing fits: press {closer}."
    return f"Play what you like, then {closer}{'' if chains else ' to end your turn'}."


def _footer(table: TableFacts, view: SeatView) -> str:
    """Speed Kings always has one, or the picture would jump when a lost race is noted there."""
    if allows_hints(table) and is_listed(table) and (view.legal or table.rules.speed):
        return "Stuck? Use Hint, and this game is just for practice: no leaderboard."
    return "The first to press gets the place." if table.rules.speed else ""


def _left_alone(table: TableFacts, seat: int) -> str | None:
    if not may_claim(table, seat):
        return None
    if credits_nobody(table):
        return "The others have gone, too early for a win by forfeit. End the game, or play on."
    return "The others have gone. Take the win, or play on."
