"""Who won a closed table, and for whom the game counts. Nothing else decides either."""

from dataclasses import replace
from enum import Enum, auto

from bot.engine.pot import paid_by_seat
from bot.engine.rules import MIN_PLAYERS, Scoring
from bot.engine.scoring import hand_penalty, rank_keys, team_scores
from bot.results.outcomes import MatchOutcome, SeatOutcome
from bot.tables.model import Closure, Table, TableFacts
from bot.tables.seat import Seat

WINS_OVER_ONE_LEAVER = 2
"""The most that count in `REPEAT_SECONDS`."""
REPEAT_SECONDS = 24 * 3600
_SCORED = (Closure.PLAYED_OUT, Closure.CLAIMED, Closure.ABANDONED, Closure.UNTOUCHED)


class Uncounted(Enum):
    """Why a game on a leaderboard is no game for one of its players."""

    EARLY_FORFEIT = auto()
    CLAIMED_AMONG_COMPUTERS = auto()
    WON_WITH_HINT = auto()
    REPEATED_FORFEIT = auto()
    NO_SHOW = auto()


def is_scored(table: TableFacts) -> bool:
    return table.closure in _SCORED


def places(table: TableFacts) -> tuple[int, ...]:
    """Each seat's place, from 1. Whoever is away comes last, whatever their substitute did."""
    scores = rank_keys(table.rules, table.totals)
    if table.closure == Closure.CLAIMED:
        scores = tuple(int(team != table.teams[table.present[0]]) for team in table.teams)
    elif table.rules.scoring.highest_wins and not any(table.totals):
        # Substitutes won every pot, so the best of the rest is whoever paid the least.
        paid = [_penalties(table, seat) for seat in range(len(scores))]
        scores = team_scores(replace(table.rules, scoring=Scoring.FACE), paid)
    ranks = [(1, 0) if seat.forfeits else (0, scores[n]) for n, seat in enumerate(table.seats)]
    return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)


def is_no_show(table: TableFacts, seat: Seat) -> bool:
    return table.format.has_no_shows and (seat.for_fun or (seat.away and not seat.showed_up))


def credits_nobody(table: TableFacts) -> bool:
    """Whether the match would be won only by a forfeit that came before everyone's second turn."""
    came = {n: seat for n, seat in enumerate(table.seats) if not is_no_show(table, seat)}
    if len(came) < MIN_PLAYERS:
        return True
    leavers = [seat for seat in came.values() if seat.away]
    if not leavers or not all(seat.left_early for seat in leavers):
        return False
    if table.closure != Closure.PLAYED_OUT:
        return True
    by_the_cards = [score.result.points for score in table.sheet]
    scores = rank_keys(table.rules, list(map(sum, zip(*by_the_cards, strict=True))))
    best = min(scores[n] for n in came)
    return all(seat.away for n, seat in came.items() if scores[n] == best)


def winners(table: TableFacts) -> tuple[int, ...]:
    if table.closure not in (Closure.PLAYED_OUT, Closure.CLAIMED) or credits_nobody(table):
        return ()
    return tuple(seat for seat, place in enumerate(places(table)) if place == 1)


def decided_by_cards(table: TableFacts) -> bool:
    """Whether the match was played out, with more than one side still trying to win it."""
    sides = {table.teams[n] for n, seat in enumerate(table.seats) if not seat.forfeits}
    return table.closure == Closure.PLAYED_OUT and len(sides) > 1


def leavers_beaten(table: TableFacts, seat: int) -> list[int]:
    """The keys of the people whom the seat beat, if every one of them had left."""
    teams = table.teams
    rivals = [s for n, s in enumerate(table.seats) if s.player and teams[n] != teams[seat]]
    won_alone = seat in winners(table) and all(rival.forfeits for rival in rivals)
    return [rival.player for rival in rivals if rival.player and won_alone]


def why_uncounted(table: TableFacts, seat: int) -> Uncounted | None:
    """A leaver's loss always counts, unless they were never there."""
    held, won = table.seats[seat], winners(table)
    if held.forfeits:
        return Uncounted.NO_SHOW if is_no_show(table, held) else None
    if credits_nobody(table):
        return Uncounted.EARLY_FORFEIT
    if table.closure == Closure.CLAIMED and table.has_computers:
        return Uncounted.CLAIMED_AMONG_COMPUTERS
    if held.hinted if seat in won else any(table.seats[winner].hinted for winner in won):
        return Uncounted.WON_WITH_HINT
    return Uncounted.REPEATED_FORFEIT if held.repeats_forfeit else None


def is_listed(table: TableFacts) -> bool:
    return table.options.rated and not table.hinted


def everyone_played(table: TableFacts) -> bool:
    """A match that went on past a scored round is a real one, even for a seat with no turn yet."""
    went_on = len(table.sheet) > (table.closure == Closure.PLAYED_OUT)
    return went_on or all(seat.turns for seat in table.seats)


def is_rated(table: TableFacts) -> bool:
    """Ratings belong to a server's season, so a player's own record has none."""
    among_people = table.guild_id is not None and not table.has_computers
    return is_listed(table) and among_people and everyone_played(table)


def outcome(table: Table, ended_at: float) -> MatchOutcome:
    placed, won = places(table), winners(table)
    return MatchOutcome(
        table_id=table.id,
        scope=table.scope,
        ended_at=ended_at,
        rules=table.rules,
        target=table.options.target,
        rounds=len(table.sheet),
        listed=is_listed(table),
        rated=is_rated(table),
        seats=tuple(
            SeatOutcome(
                player=seat.player,
                level=str(seat.level) if seat.player is None else None,
                team=table.teams[number],
                place=placed[number],
                won=number in won,
                penalty=_penalties(table, number),
                forfeit=seat.forfeits,
                counted=why_uncounted(table, number) is None,
                best_turn=seat.best_turn,
                given_up=_given_up(table, number),
                chips=table.totals[number] if table.rules.scoring.highest_wins else None,
            )
            for number, seat in enumerate(table.seats)
        ),
    )


def _penalties(table: TableFacts, seat: int) -> int:
    return sum(penalty(table, seat, number + 1) for number in range(len(table.sheet)))


def penalty(table: TableFacts, seat: int, round_number: int) -> int:
    """From the round in which someone left for good, each costs them the hand that they left."""
    left = _hand_left(table, seat, round_number)
    return table.sheet[round_number - 1].result.penalties[seat] if left is None else left


def _hand_left(table: TableFacts, seat: int, round_number: int) -> int | None:
    """None under chips, where a leaver pays as their substitute does."""
    for absence in () if table.rules.scoring.highest_wins else table.absences:
        if absence.seat == seat and absence.end is None and absence.start[0] <= round_number:
            return absence.points_held
    return None


def _given_up(table: Table, seat: int) -> int | None:
    state = table.round.state
    if state.result or not table.seats[seat].away:
        return None
    left = _hand_left(table, seat, table.round_number)
    paid = paid_by_seat(state.payments, state.players)[seat]
    return paid + hand_penalty(state.hands[seat], table.rules.scoring) if left is None else left
