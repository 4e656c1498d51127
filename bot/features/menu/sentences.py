"""Where someone stands at their tables, and in the league."""

from collections.abc import Collection

from bot.results.outcomes import Opponents
from bot.results.standings import Tally
from bot.tables.model import Phase, Table
from bot.text.language import _, ngettext
from bot.text.league.leaderboard import OPPONENTS
from bot.text.panel import inline


def waits_for(table: Table, user_id: int) -> bool:
    playing = table.phase == Phase.PLAYING and not table.paused
    return playing and table.seat_of(user_id) in table.awaited


def game_line(table: Table, user_id: int, where: str) -> str:
    if table.phase == Phase.LOBBY:
        return _("🪑 You have a seat at {where}, which has not started.", where=where)
    if table.seat_of(user_id) not in table.present:
        return _("🤖 A computer has your cards at {where}.", where=where)
    if waits_for(table, user_id):
        return _("▶️ **It is your move** at {where}.", where=where)
    return _("🃏 You have a game in hand at {where}.", where=where)


def no_games() -> str:
    return _("🃏 You have no game in hand.")


def more_games(count: int) -> str:
    return ngettext("You are at {count} more table.", "You are at {count} more tables.", count)


def rank_line(rank: int, players: int, opponents: Opponents) -> str:
    place = _("🏆 You are number {rank} of {players} this season", rank=rank, players=players)
    return inline(place, OPPONENTS[opponents]())


def no_rank() -> str:
    return _("🏆 You are on none of this season's leaderboards here.")


def own_record_line(tallies: Collection[Tally]) -> str:
    """For the DM, where there is no leaderboard."""
    games, wins = sum(each.games for each in tallies), sum(each.wins for each in tallies)
    if not games:
        return ""
    return _("🏆 On your own record, you have won {wins} of {games}.", wins=wins, games=games)
