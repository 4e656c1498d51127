"""Play the arena's games on several cores."""

import multiprocessing
import os
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import BrokenExecutor
from itertools import islice

from bot.players.bouts import Bout, BoutResult, play_bout
from bot.players.contestants import ContestantError
from bot.players.worker import process_pool

GAMES_AHEAD = 16


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(bouts: Sequence[Bout], jobs: int) -> Generator[BoutResult, None, None]:
    """The results in order. One job runs in this process, where a debugger can follow it."""
    if jobs == 1:
        yield from map(play_bout, bouts)
        return
    others = set(multiprocessing.active_children())
    with process_pool(min(jobs, len(bouts))) as pool:
        try:
            # `pool.map` would hand out every game before it gave the first result.
            handed_out = (pool.submit(play_bout, bout) for bout in bouts)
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
