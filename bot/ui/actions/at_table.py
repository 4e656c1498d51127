"""Which table a command or a press is for, and the steps that all of them share."""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVarTuple, cast

from bot.refusals import Refusal, Refused
from bot.tables import absence
from bot.tables.guards import seated
from bot.tables.model import Moment, Table
from bot.ui.barring import require_unbarred
from bot.ui.calls import Call
from bot.ui.controls import Ack, Declared
from bot.ui.permissions import missing
from bot.ui.router import Route

TableAction = Callable[[Call, Table], Awaitable[None]]
Rest = ParamSpec("Rest")
Others = TypeVarTuple("Others")


def at_table(
    control: Declared[int, *Others], action: Callable[[Call, Table, *Others], Awaitable[None]]
) -> Route:
    """For a control whose first argument is its table: a press in a DM carries no server."""
    return Route(control, lambda call, id_, *rest: action(call, _pressed_table(call, id_), *rest))


def _pressed_table(call: Call, table_id: int) -> Table:
    call.table_id = table_id
    table = call.services.tables.require(table_id)
    require_own(call, table)
    return check_channel(call, table)


def require_own(call: Call, table: Table) -> None:
    """A control works only in its table's server, or for its players, whatever id it carries."""
    in_its_server = not table.in_dms and call.interaction.guild_id == table.guild_id
    if not in_its_server and table.seat_of(call.user_id) is None:
        raise Refused(Refusal.NOT_SEATED)


def tables_with_cards(call: Call) -> list[Table]:
    """A lobby is passed over if the caller has a game that can be played from here."""
    nearest = commanded_tables(call)
    unplaced = [t for t in call.services.tables.of_user(call.user_id) if t.channel_id is None]
    return [table for table in nearest if table.under_way] or unplaced or nearest


def commanded_tables(call: Call, *, about_own_cards: bool = True) -> list[Table]:
    """In a DM, all of the caller's tables. In a server, the channel's; but a table of theirs that
    has no channel is reached from any channel in which they have no seat."""
    tables, interaction = call.services.tables, call.interaction
    own = tables.of_user(call.user_id)
    if call.in_dm:
        return own
    here = tables.in_channel(interaction.channel_id)
    if here and (not about_own_cards or here.seat_of(call.user_id) is not None):
        return [here]
    unplaced = [table for table in own if table.channel_id is None]
    return unplaced or ([here] if here else [])


def check_channel(call: Call, table: Table) -> Table:
    """An interaction is the best evidence of what the bot may do in its channel."""
    interaction, call.table_id = call.interaction, table.id
    in_channel = interaction.channel_id == table.channel_id
    if in_channel and not missing(interaction.app_permissions, interaction.channel):
        call.services.publisher.try_channel_again(table.id)
    return table


async def change(
    call: Call,
    table: Table,
    action: Callable[Concatenate[Table, Moment, int, Rest], Table],
    *arguments: Rest.args,
    **keywords: Rest.kwargs,
) -> Table:
    """Have the caller do something at the table. Only leaving is open to the barred."""
    if cast(object, action) is not absence.leave:
        await require_unbarred(call, table, often=True)
    return await call.services.tables.change(
        table.id,
        lambda latest, moment: action(latest, moment, call.user_id, *arguments, **keywords),
    )


async def show_hand(call: Call, table: Table, remark: str = "") -> None:
    """Answer with the caller's hand: in place of the pressed one, or as a private message."""
    player = table.key_at(seated(table, call.user_id))
    if call.updates_public_message:
        return  # Its token would put the hand on a message that the channel sees.
    if not call.acknowledged:
        await call.acknowledge()
    pressed = call.interaction.message if call.ack == Ack.UPDATE else None
    if not call.services.publisher.show_hand(table.id, player, call.token, pressed, remark):
        raise Refused(Refusal.TABLE_CLOSED)
