"""`/kings menu`: the core's entries, and between them whatever the features have added."""

from discord import ButtonStyle

from bot.features.menu import screens
from bot.features.menu import sentences as words
from bot.results.outcomes import Opponents
from bot.results.scope import OWN_RECORDS
from bot.results.standings import Measure
from bot.tables.model import Phase
from bot.text.hand import table_link
from bot.text.language import _
from bot.text.panel import lines
from bot.ui.actions import learning, seating
from bot.ui.actions.routes import table_label
from bot.ui.calls import Call
from bot.ui.components import BUTTONS_PER_ROW, Button
from bot.ui.league import history, leaderboards, settings, standings
from bot.ui.league.leaderboards import Wanted
from bot.ui.router import Router, route
from bot.ui.screens.additions import MenuEntry, Spot, Visitor, add_button
from bot.ui.screens.table_controls import JOIN, MY_HAND


def register(router: Router) -> None:
    router.add(
        route(screens.OPEN, menu),
        route(screens.NEW_TABLE, seating.new_table),
        route(screens.STATS, lambda call: standings.stats(call, call.interaction.user)),
        route(screens.HISTORY, lambda call: history.history(call, call.interaction.user)),
        route(screens.HELP, learning.help_),
        route(screens.PREFERENCES, settings.preferences),
    )
    add_button(Spot.HELP, screens.menu_button)


async def menu(call: Call) -> None:
    visitor = Visitor(call.user_id, call.interaction.guild_id, call.interaction.channel_id)
    added = [await part(visitor) for part in call.services.menu_parts]
    about = (
        Button(_("How to play"), screens.HELP.id()),
        Button(_("Preferences"), screens.PREFERENCES.id()),
    )
    entries = [_this_channel(call), *added, await _standing(call), MenuEntry(others=about)]
    await call.show(screens.menu_page(*_games_in_hand(call), entries))


def _games_in_hand(call: Call) -> tuple[str, list[Button]]:
    """Those that wait for the caller come first."""
    user_id, publisher = call.user_id, call.services.publisher
    tables = sorted(
        call.services.tables.of_user(user_id),
        key=lambda table: (not words.waits_for(table, user_id), not table.under_way, table.id),
    )
    shown, rest = tables[:BUTTONS_PER_ROW], tables[BUTTONS_PER_ROW:]
    told = [
        words.game_line(t, user_id, table_link(t, publisher.surroundings(t).server_name))
        for t in shown
    ]
    hands = [
        Button(
            table_label(call, table) if len(tables) > 1 else _("My hand"),
            MY_HAND.id(table.id),
            ButtonStyle.primary,
        )
        for table in shown
        if table.under_way
    ]
    return lines(*told, words.more_games(len(rest)) if rest else None) or words.no_games(), hands


def _this_channel(call: Call) -> MenuEntry:
    if call.interaction.guild_id is None:
        return MenuEntry()
    buttons = [Button(_("Open a table"), screens.NEW_TABLE.id(), ButtonStyle.success)]
    here = call.services.tables.in_channel(call.interaction.channel_id)
    if here and here.phase == Phase.LOBBY and here.seat_of(call.user_id) is None:
        # With no terms, as `/kings join` has none: the rules are on the lobby, not here.
        buttons.insert(0, Button(_("Join this table"), JOIN.id(here.id, None), ButtonStyle.success))
    return MenuEntry(to_play=buttons)


async def _standing(call: Call) -> MenuEntry:
    own = (
        Button(_("My stats"), screens.STATS.id()),
        Button(_("My past games"), screens.HISTORY.id()),
    )
    if (guild_id := call.interaction.guild_id) is None:
        stats = await call.services.standings.stats(OWN_RECORDS, call.user_id, call.user_id)
        return MenuEntry(words.own_record_line(stats.all_time.values()), others=own)
    line, against = await _rank(call, guild_id)
    board = leaderboards.OPEN.id(Wanted(Measure.WINS, "current", against, None))
    return MenuEntry(line, others=(Button(_("Leaderboard"), board), *own))


async def _rank(call: Call, guild_id: int) -> tuple[str, Opponents]:
    """By wins, against people or else against the hardest computers that the caller has played."""
    for against in (Opponents.PEOPLE, Opponents.HARD, Opponents.MEDIUM, Opponents.EASY):
        found = await call.services.standings.leaderboard(
            guild_id, call.user_id, by=Measure.WINS, season=None, opponents=against, scoring=None
        )
        if own := found.ranking.own:
            return words.rank_line(own.rank, found.ranking.players, against), against
    return words.no_rank(), Opponents.PEOPLE
