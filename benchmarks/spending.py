"""Counts the bot-token requests of whole games, played by people whom the bot has never met."""

from dataclasses import dataclass, field

from benchmarks import traffic
from benchmarks.trials import new_club, started
from tests.support.wire import audit


@dataclass(frozen=True)
class Kind:
    name: str
    tables: int
    most: float
    """The target for a turn."""
    habits: dict = field(default_factory=dict)
    """Fields of `Party`."""


@dataclass
class Spending:
    games: int = 0
    opening: int = 0
    """From `/kings new` to the first move, so with the deal."""
    playing: int = 0
    turns: int = 0
    """Those that began between the first move and the last."""
    ending: int = 0
    dms: int = 0
    """The new messages in DMs, from first to last."""


async def requests_spent(setup, kinds):
    """A `Spending` for each kind."""
    async with new_club(setup) as club:
        groups = [club.gather(kind.tables) for kind in kinds]
        for kind, parties in zip(kinds, groups, strict=True):
            for party in parties:
                vars(party).update(kind.habits)
        async with club.bot() as bot:
            await started(bot)
            await traffic.whole_games(club, within=len(club.parties), slow=setup.slow)
            await traffic.quiet(club.discord)
        stored = await audit.read_wreck(club.data_dir, club.parties)
    return [_spending(club.discord, stored, parties) for parties in groups]


def _spending(discord, stored, parties):
    total = Spending(games=len(parties))
    for party in parties:
        first, *_, last = (each.interaction.sent_at for each in party.presses if each.offer.is_move)
        ids = {str(each.id) for each in (*party.channels, *(p.user for p in party.players))}
        own = (each for each in discord.requests if ids.intersection(each.line.split("/")))
        times = [each.at for each in own if each.uses_bot_token]
        times += [player.dm.opened_at for player in party.players if player.dm.opened_at]
        total.opening += sum(at < first for at in times)
        total.playing += sum(first <= at < last for at in times)
        total.ending += sum(last <= at for at in times)
        total.turns += sum(seat.turns for seat in stored.tables[party.table_ids[0]].seats) - 1
        total.dms += sum(not m.only_for for p in party.players for m in p.dm.messages.values())
    return total
