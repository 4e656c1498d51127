"""Play the arena's games: rounds or matches between named players, repeatable from a seed."""

import multiprocessing
import os
import random
import time
from collections import defaultdict, deque
from collections.abc import Generator, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, replace
from itertools import islice
from operator import add

from bot.arena.contestants import ContestantError, contestant
from bot.engine.legality import legal_moves
from bot.engine.moves import DEAL, Entry
from bot.engine.records import Record
from bot.engine.rounds import Round, new_round
from bot.engine.rules import Rules
from bot.engine.scoring import leaders, match_is_over
from bot.engine.state import State
from bot.engine.views import seat_view
from bot.players.levels import MatchScore
from bot.players.worker import ProcessPool

GAMES_AHEAD = 16


@dataclass(frozen=True, slots=True)
class ArenaGame:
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
class GameResult:
    game: ArenaGame
    records: list[Record]
    rounds: int
    winners: tuple[int, ...]
    totals: tuple[int, ...]
    penalties: tuple[int, ...]
    """Over all the rounds. Under chips these are the chips paid, and `totals` those won."""
    turn_seconds: list[list[float]]
    """For each seat, the CPU time of each of its whole turns."""


def every_rotation(
    names: tuple[str, ...], rules: Rules, target: int, seed: int, deals: int
) -> list[ArenaGame]:
    return [
        ArenaGame(names, rules, target, seed, deal, rotation)
        for deal in range(deals)
        for rotation in range(len(names))
    ]


def play_game(game: ArenaGame) -> GameResult:
    players = len(game.names)
    decks = random.Random(f"decks {game.seed} {game.deal}")
    # Apart from the decks' generator, so that no player's seed says anything about a deck.
    rng = random.Random(f"luck {game.seed} {game.deal}")
    random.seed(rng.getrandbits(64))  # A user's player may draw on it.
    records: list[Record] = []
    totals = penalties = (0,) * players
    turn_seconds: list[list[float]] = [[] for _ in range(players)]
    while True:
        dealt = new_round(game.rules, players, decks, first=len(records) % players)
        match = MatchScore(totals, game.target) if game.target else None
        played, seconds = _play_round(dealt, game.seated, match, rng)
        for (seat, _), spent in seconds.items():
            turn_seconds[seat].append(spent)
        records.append(replace(played.record, names=game.seated))
        result = played.state.result
        assert result is not None
        totals = tuple(map(add, totals, result.points))
        penalties = tuple(map(add, penalties, result.penalties))
        if match_is_over(game.rules, totals, game.target):
            winners = leaders(game.rules, totals) if game.target else result.winners
            return GameResult(game, records, len(records), winners, totals, penalties, turn_seconds)


def _play_round(
    round_: Round, names: tuple[str, ...], match: MatchScore | None, rng: random.Random
) -> tuple[Round, dict[tuple[int, int], float]]:
    """The finished round, and the CPU seconds of each seat and turn."""
    seconds: dict[tuple[int, int], float] = defaultdict(float)
    waiting: set[int] = set()
    while not round_.state.result:
        seat = _next_seat(round_.state, waiting, rng)
        if seat is None:
            round_, waiting = round_.after(Entry(None, DEAL)), set()
            continue
        view, player = seat_view(round_, seat), contestant(names[seat])
        started = time.process_time()
        plan = player(view, rng.getrandbits(64), match)
        seconds[seat, round_.state.turn_number] += time.process_time() - started
        waiting = set() if plan else waiting | {seat}
        for move in plan:
            round_ = round_.after(Entry(seat, move))
    return round_, seconds


def _next_seat(state: State, waiting: set[int], rng: random.Random) -> int | None:
    """In Speed Kings all are equally quick, and the table deals when nobody can or will move."""
    if not state.rules.speed:
        return state.turn
    able = [
        seat for seat in range(state.players) if seat not in waiting and legal_moves(state, seat)
    ]
    return rng.choice(able) if able else None


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(games: Sequence[ArenaGame], jobs: int) -> Generator[GameResult, None, None]:
    """The results in order. One job runs in this process, where a debugger can follow it."""
    if jobs == 1:
        yield from map(play_game, games)
        return
    others = set(multiprocessing.active_children())
    with ProcessPool(min(jobs, len(games))) as pool:
        try:
            # `pool.map` would hand out every game before it gave the first result.
            handed_out = (pool.submit(play_game, game) for game in games)
            in_play = deque(islice(handed_out, GAMES_AHEAD * jobs))
            while in_play:
                yield in_play.popleft().result()
                in_play.extend(islice(handed_out, 1))
        except BrokenExecutor:
            raise ContestantError("A process that was playing games died.") from None
        except BaseException:
            # Otherwise Ctrl-C would wait for the games in hand, and a user's player may never end.
            for process in set(multiprocessing.active_children()) - others:
                process.kill()
            raise
