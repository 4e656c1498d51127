"""A player's own hand: a few lines beside its picture, or everything in words."""

from bot.engine.legality import Reason
from bot.engine.moves import DRAW, PASS, PileMove, Play
from bot.engine.rules import DrawRule
from bot.engine.views import SeatView
from bot.tables.absence import may_claim, timeout_costs_seat
from bot.tables.model import Phase, Table, TableFacts
from bot.tables.verdict import credits_nobody, is_no_show
from bot.text.board import board_alt_text, last_lap, piles_spoken, round_tag, stalling
from bot.text.cards import SIGNS, WORDS, Spelling, card_list, spelled_list
from bot.text.formats import format_words
from bot.text.language import _
from bot.text.modes import words_for
from bot.text.names import inert, safe
from bot.text.panel import Panel, inline, lines, relative_time, sentences
from bot.text.seats import roster
from bot.text.story import recap, story


def table_link(table: TableFacts, server: str | None) -> str:
    """A channel mention names the table and links to it, in a DM too."""
    if (channel_id := table.channel_id or table.place.parent_id) is None:
        return format_words(table).table_name(table)
    channel = f"<#{channel_id}>"
    return _("{channel} in {server}", channel=channel, server=safe(server)) if server else channel


def hand_heading(table: Table, view: SeatView, where: str) -> str:
    """The message's own text, which is what a phone's notification shows."""
    if table.seats[view.seat].for_fun:
        for_fun = _("You came too late for this game to count, so you are playing it for fun.")
        return lines(_call_to_hand(table, view, where), for_fun)
    return _call_to_hand(table, view, where)


def _call_to_hand(table: Table, view: SeatView, where: str) -> str:
    if table.seats[view.seat].idle.warned:
        return _("⏰ Are you still playing at {where}?", where=where)
    named = format_words(table).hand_names_table
    if view.public.turn != view.seat or table.phase != Phase.PLAYING or table.paused:
        return _("Your hand at {where}", where=where) if named else _("Your hand")
    if not named:
        return _("Your turn")
    if not table.reminded:
        return _("Your turn at {where}", where=where)
    return lines(_("⏰ Still your turn at {where}", where=where), at_stake(table, view.seat))


def result_heading(table: TableFacts, where: str) -> str | None:
    return _("The result at {where}", where=where) if format_words(table).hand_names_table else None


def idle_warning(table: TableFacts, seat: int, deadline: float | None) -> str | None:
    """It has no `deadline` while the player has no move."""
    if not (table.seats[seat].idle.warned and deadline):
        return None
    when = relative_time(deadline)
    if table.present == (seat,):
        return _("⏰ **Play or press Still here, or you lose the game {when}.**", when=when)
    return _("⏰ **Play or press Still here, or a computer takes your seat {when}.**", when=when)


def at_stake(table: Table, seat: int) -> str | None:
    if table.seats[seat].for_fun or not (table.reminded and timeout_costs_seat(table, seat)):
        return None
    if table.present == (seat,):
        return _("If your time runs out, the game ends as your loss.")
    return _("If your time runs out, a computer takes your seat, and you may lose by forfeit.")


def hand_panel(table: TableFacts, view: SeatView, deadline: float | None, remark: str) -> Panel:
    """The picture has the table and the cards. `remark` is about the player's last press."""
    latest = recap(table, view.public, *words_for(table.rules).news(view), view.seat)
    now = _what_now(table, view, deadline, SIGNS)
    return Panel(_title(table, view), lines(latest, now, inert(remark)))


def spoken_hand(table: TableFacts, view: SeatView, deadline: float | None, remark: str) -> Panel:
    """The players come first, so that a lock screen's preview shows no card."""
    events, since = words_for(table.rules).news(view)
    return Panel(
        title="",
        sections=(
            (_("Players"), roster(table, view.public.hand_sizes, None)),
            (_("Board"), piles_spoken(view.public)),
            (_("Latest"), story(table, view.public, events, since, view.seat, WORDS)),
            (_title(table, view), f"{spelled_list(view.hand, WORDS)}." if view.hand else ""),
        ),
        caption=lines(_what_now(table, view, deadline, WORDS), inert(remark)),
    )


def hand_alt_text(view: SeatView) -> str:
    cards = _("Your cards: {cards}.", cards=card_list(view.hand))
    return sentences(board_alt_text(view.public), cards if view.hand else _("Your cards: none."))


def away_text(table: TableFacts, seat: int, where: str) -> str:
    if is_no_show(table, table.seats[seat]):
        return _(
            "A computer is playing your cards at {where}. Unless you take the seat back at once, "
            "you can only play this game for fun.",
            where=where,
        )
    return _(
        "A computer is playing your cards at {where}. Take the seat back before the game ends, "
        "or you lose.",
        where=where,
    )


def _title(table: TableFacts, view: SeatView) -> str:
    return inline(_("Your cards ({count})", count=len(view.hand)), round_tag(table))


def _what_now(table: TableFacts, view: SeatView, deadline: float | None, spell: Spelling) -> str:
    public = view.public
    if table.paused:
        return ""
    if public.turn == view.seat:
        time_up = _("Time is up {when}.", when=relative_time(deadline)) if deadline else None
        state = sentences(_prompt(view, spell), time_up)
    elif public.still_to_play and view.seat not in public.still_to_play:
        state = _("**Waiting** for the end of the round.")
    else:
        state = words_for(table.rules).waiting(table, public, deadline or 0)
    return lines(
        stalling(table, public), last_lap(table, public), _left_alone(table, view.seat), state
    )


def _prompt(view: SeatView, spell: Spelling) -> str:
    if view.forced:
        card = spell.card(view.forced)
        return _("**{card} fits, so it must be played: choose its place.**", card=card)
    if view.obligation and view.obligation[0] == Reason.MUST_PLAY_KING:
        return _("**Kings must be played:** put yours in a corner before you end your turn.")
    if DRAW not in view.legal and PASS not in view.legal:
        return _("No holding back: play until you have no move.")
    button = _("Draw") if DRAW in view.legal else _("Pass")
    if not any(isinstance(move, Play | PileMove) for move in view.legal):
        return _("Nothing fits: press **{button}**.", button=button)
    if DRAW in view.legal and view.public.rules.draw == DrawRule.CHAIN:
        return _("Play what you like, then **{button}**.", button=button)
    return _("Play what you like, then **{button}** to end your turn.", button=button)


def _left_alone(table: TableFacts, seat: int) -> str | None:
    if not may_claim(table, seat):
        return None
    if credits_nobody(table):
        return _("The others have gone, too early for a win by forfeit. End the game, or play on.")
    if table.has_computers:
        return _("The other people have gone. A win counts only if you play on to it.")
    return _("The others have gone. Take the win, or play on.")
