"""Help, the rules and hints."""

from functools import partial

from discord import ButtonStyle

from bot.pictures.lesson import lesson_png
from bot.tables.guards import seated
from bot.tables.model import Table
from bot.tables.play import hinted_seat
from bot.tables.verdict import is_listed
from bot.text import guide
from bot.text.cards import SIGNS, WORDS
from bot.text.coach import hint_for_hand, hint_text
from bot.text.formats import format_words
from bot.text.language import _
from bot.text.panel import lines
from bot.ui.barring import require_unbarred
from bot.ui.calls import Call
from bot.ui.components import Button, button_rows
from bot.ui.controls import Ack
from bot.ui.pages import Page, Picture
from bot.ui.screens.additions import Spot, buttons_at
from bot.ui.screens.table_controls import CONFIRM_HINT


def _four_moves() -> Picture:
    return Picture(partial(lesson_png, guide.lesson_captions()), guide.lesson_alt_text())


async def help_(call: Call) -> None:
    rows = tuple(button_rows(buttons_at(Spot.HELP)))
    url = call.services.privacy_url
    policy = _("Privacy policy: <{link}>", link=url) if url else ""
    await call.show(Page(policy, guide.help_panel(), _four_moves(), rows))


async def rules(call: Call, table: Table | None) -> None:
    options = (
        table.in_force
        if table
        else await call.services.servers.default_options(call.interaction.guild_id)
    )
    clocked = table is None or table.format.clocked
    panel = guide.rules_panel(options, at_table=table is not None, clocked=clocked)
    await call.show(Page(panel=panel, picture=_four_moves()))


async def offer_hint(call: Call, table: Table) -> None:
    """The button asks before the first hint that costs anything, as a slip can press it."""
    question = format_words(table).hint_cost()
    if is_listed(table):
        question = _("If you take a hint and then win, the win does not count. A loss still does.")
    if table.seats[hinted_seat(table, call.user_id)].hinted or not question:
        return await hint(call, table)
    confirm = Button(_("Show the hint"), CONFIRM_HINT.id(table.id), ButtonStyle.primary)
    await call.say(Page(question, rows=((confirm,),)))
    return _remove_after_turn(call, table)


async def hint(call: Call, table: Table) -> None:
    await require_unbarred(call, table, often=True)
    advice, view = await call.services.coaching.hint(table, call.user_id)
    cost = format_words(table).hint_cost()
    if is_listed(table):
        cost = _("You have had a hint, so a win in this game will not count. A loss will.")
    asker = table.people[table.key_at(view.seat)]
    said = hint_text(advice, view, SIGNS if asker.pictures else WORDS)
    await call.show(said + (f"\n\n{cost}" if cost else ""))
    if call.ack != Ack.UPDATE:  # Otherwise it has replaced the question, which will be removed.
        _remove_after_turn(call, table)
    publisher, now = call.services.publisher, call.services.tables.get(table.id)
    same_turn = now and now.turn_start_revision == table.turn_start_revision
    if call.interaction.message and asker.pictures and same_turn:
        on_hand = lines(cost, hint_for_hand(advice, view))
        publisher.move_hint_to_hand(table.id, asker.key, on_hand, in_dm=call.in_dm)


def _remove_after_turn(call: Call, table: Table) -> None:
    player = table.key_at(seated(table, call.user_id))
    call.services.publisher.track_hint(table.id, player, call.token)
