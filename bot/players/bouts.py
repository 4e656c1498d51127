"""One game of the arena: a round or a match between named players, repeatable from its seed."""

import random
import time
from collections import defaultdict
from dataclasses import dataclass, replace

from bot.engine.legality import legal_moves
from bot.engine.moves import DEAL, Entry
from bot.engine.records import Record
from bot.engine.rounds import Round, new_round
from bot.engine.rules import Rules
from bot.engine.scoring import leaders, match_is_over
from bot.engine.state import State
from bot.engine.views import seat_view
from bot.players.contestants import contestant
from bot.players.levels import MatchScore


@dataclass(frozen=True, slots=True)
class Bout:
    names: tuple[str, ...]
    rules: Rules
    target: int
    """0 for a single round."""
    seed: int
    deal: int
    rotation: int
    """The first name sits in this seat, and the others follow it."""

    def seat_of(self, player: int) -> int:
        return (player + self.rotation) % len(self.names)

    @property
    def seated(self) -> tuple[str, ...]:
        return self.names[-self.rotation :] + self.names[: -self.rotation]


@dataclass(frozen=True, slots=True)
class BoutResult:
    bout: Bout
    records: list[Record]
    rounds: int
    winners: tuple[int, ...]
    totals: tuple[int, ...]
    turn_seconds: list[list[float]]
    """For each seat, the CPU time of each of its whole turns."""


def every_rotation(
    names: tuple[str, ...], rules: Rules, target: int, seed: int, deals: int
) -> list[Bout]:
    return [
        Bout(names, rules, target, seed, deal, rotation)
        for deal in range(deals)
        for rotation in range(len(names))
    ]


def play_bout(bout: Bout) -> BoutResult:
    players = len(bout.names)
    decks = random.Random(f"decks {bout.seed} {bout.deal}")
    # Apart from the decks' generator, so that no player's seed says anything about a deck.
    luck = random.Random(f"luck {bout.seed} {bout.deal}")
    random.seed(luck.getrandbits(64))  # A user's player may draw on it.
    records: list[Record] = []
    totals = (0,) * players
    turn_seconds: list[list[float]] = [[] for _ in range(players)]
    while True:
        dealt = new_round(bout.rules, players, decks, first=len(records) % players)
        match = MatchScore(totals, bout.target) if bout.target else None
        played, seconds = _play_round(dealt, bout.seated, match, luck)
        for (seat, _), spent in seconds.items():
            turn_seconds[seat].append(spent)
        records.append(replace(played.record, names=bout.seated))
        result = played.state.result
        assert result is not None
        totals = tuple(map(sum, zip(totals, result.penalties, strict=True)))
        if match_is_over(bout.rules, totals, bout.target):
            winners = leaders(bout.rules, totals) if bout.target else result.winners
            return BoutResult(bout, records, len(records), winners, totals, turn_seconds)


def _play_round(
    round_: Round, names: tuple[str, ...], match: MatchScore | None, luck: random.Random
) -> tuple[Round, dict[tuple[int, int], float]]:
    """The finished round, and the CPU seconds of each seat and turn."""
    seconds: dict[tuple[int, int], float] = defaultdict(float)
    while not round_.state.result:
        seat = _next_seat(round_.state, luck)
        if seat is None:
            round_ = round_.after(Entry(None, DEAL))
            continue
        view, player = seat_view(round_, seat), contestant(names[seat])
        started = time.process_time()
        plan = player(view, luck.getrandbits(64), match)
        seconds[seat, round_.state.turn_number] += time.process_time() - started
        for move in plan:
            round_ = round_.after(Entry(seat, move))
    return round_, seconds


def _next_seat(state: State, luck: random.Random) -> int | None:
    """In Speed Kings everyone is equally quick, and the table deals when nobody can move."""
    if not state.rules.speed:
        return state.turn
    able = [seat for seat in range(state.players) if legal_moves(state, seat)]
    return luck.choice(able) if able else None
