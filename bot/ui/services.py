"""The collaborators that commands and presses work with. `bot.app` builds them."""

from dataclasses import dataclass

from bot.league.corrections import Corrections
from bot.league.exports import Exports
from bot.league.history import History
from bot.league.languages import Languages
from bot.league.people import People
from bot.league.servers import Servers
from bot.league.standings import Standings
from bot.nights.service import Nights
from bot.puzzles.daily import DailyPuzzles
from bot.storage.database import Database
from bot.tables.coaching import Coaching
from bot.tables.deliveries import Deliveries
from bot.tables.invitations import Invitations
from bot.tables.registry import Tables
from bot.tables.reviews import Reviews
from bot.tables.seating import Seating
from bot.tables.solo import SoloGames
from bot.ui.announcer import Announcer
from bot.ui.publishing.publisher import Publisher


@dataclass(frozen=True, slots=True)
class Services:
    database: Database
    tables: Tables
    people: People
    servers: Servers
    standings: Standings
    history: History
    corrections: Corrections
    exports: Exports
    announcer: Announcer
    languages: Languages
    deliveries: Deliveries
    publisher: Publisher
    seating: Seating
    solo: SoloGames
    invitations: Invitations
    coaching: Coaching
    reviews: Reviews
    puzzles: DailyPuzzles
    nights: Nights
    started_at: float
    """By `TableClock.steady`."""
