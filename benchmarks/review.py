"""Measure the review against its targets: the figures in docs/developers/computers.md.

python -m benchmarks.review [--rounds N] [--seed S] [--keep FILE] [--draw RULE] [--jokers]

`hard` plays `easy`. The judge of a suggested turn shares no estimate with the review: it deals the
unseen cards itself, and has `medium` play every seat to the end on the real engine.
"""

import argparse
import json
import random
import sys
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import fmean, stdev

from bot.arena.figures import wilson_interval
from bot.arena.games import ArenaGame, play_game
from bot.engine.moves import Entry
from bot.engine.records import Record
from bot.engine.rounds import Round, replay_steps
from bot.engine.rules import DrawRule, Rules
from bot.engine.views import seat_view
from bot.players import medium
from bot.players.draft import way_out
from bot.players.levels import Plan
from bot.players.review.turns import Mistake, Review, review

SEED = 60613
"""Never tune on this seed."""
DEALS = 150
REALLY_BETTER, FINDS_A_MISTAKE, FLAGS_HARD, CPU_SECONDS = 0.85, 0.5, 0.05, 3.0


@dataclass(frozen=True)
class Figures:
    """Of one round."""

    easy_lost: bool
    easy_mistakes: int
    easy_missed: int
    easy_down_to_cards: bool
    hard_turns: int
    hard_flagged: int
    hard_down_to_cards: bool
    claimed: list[float]
    """What the review says that each suggestion gains."""
    judged: list[float]
    """What it gained with the unseen cards dealt afresh."""
    real_hands: list[float]
    """What it gained against the hands that were really held, with only the stock shuffled."""
    cpu_seconds: list[float]


def measure(game: ArenaGame) -> Figures:
    (record,) = play_game(game).records
    steps, rng = list(replay_steps(record)), random.Random(f"judge {game.seed} {game.deal}")
    hard_seat, easy_seat = game.seat_of(0), game.seat_of(1)
    (hards, hard_cpu), (easys, easy_cpu) = timed(record, hard_seat), timed(record, easy_seat)
    mistakes = [*easys.mistakes, *hards.mistakes]
    return Figures(
        easy_lost=hards.won and not easys.won,
        easy_mistakes=len(easys.mistakes),
        easy_missed=len(easys.missed),
        easy_down_to_cards=easys.down_to_cards,
        hard_turns=len(hards.chances),
        hard_flagged=len({m.turn for m in hards.mistakes} | {m.turn for m in hards.missed}),
        hard_down_to_cards=hards.down_to_cards,
        claimed=[mistake.comparison.gap for mistake in mistakes],
        judged=[gain(m, [redealt(steps, m.at, rng) for _ in range(DEALS)]) for m in mistakes],
        real_hands=[gain(m, [reshuffled(steps[m.at], rng) for _ in range(10)]) for m in mistakes],
        cpu_seconds=[hard_cpu, easy_cpu],
    )


def timed(record: Record, seat: int) -> tuple[Review, float]:
    started = time.process_time()
    return review(record, seat), time.process_time() - started


def gain(mistake: Mistake, deals: Sequence[Round]) -> float:
    return fmean(wins(d, mistake.comparison.better) - wins(d, mistake.played) for d in deals)


def wins(round_: Round, plan: Plan) -> bool:
    mover = seat = round_.state.turn
    while True:
        for move in plan:
            round_ = round_.after(Entry(mover, move))
        if result := round_.state.result:
            return seat in result.winners
        round_ = replace(round_, moves=(), events=())  # `medium` reads neither, and they are slow.
        mover = round_.state.turn
        assert mover is not None
        plan = medium.plan(seat_view(round_, mover))


def reshuffled(round_: Round, rng: random.Random) -> Round:
    stock = round_.state.stock
    return replace(round_, state=replace(round_.state, stock=tuple(rng.sample(stock, len(stock)))))


def redealt(steps: Sequence[Round], at: int, rng: random.Random) -> Round:
    """The cards that the seat to move cannot see, dealt evenly but for one public fact.

    Someone who has just drawn or passed did not hold a hand that could go out.
    """
    state = steps[at].state
    others = [seat for seat in range(state.players) if seat != state.turn]
    unseen = [*state.stock, *(card for seat in others for card in state.hands[seat])]
    hands = list(state.hands)
    for seat in others:
        last = _last_turn_end(steps[: at + 1], seat)
        for _ in range(20):
            rng.shuffle(unseen)
            if last is None:
                break
            held = list(last.state.hands)
            held[seat] = tuple(unseen[: len(held[seat])])
            then = replace(last, events=(), state=replace(last.state, hands=tuple(held)))
            if not way_out(seat_view(then, seat)):
                break
        size = len(hands[seat])
        hands[seat], unseen = tuple(unseen[:size]), unseen[size:]
    return replace(steps[at], state=replace(state, hands=tuple(hands), stock=tuple(unseen)))


def _last_turn_end(steps: Sequence[Round], seat: int) -> Round | None:
    """The position in which the seat last drew or passed."""
    own = [at for at, entry in enumerate(steps[-1].moves) if entry.seat == seat]
    return steps[own[-1]] if own else None


def share(what: str, count: int, total: int, target: str = "", met: bool = True) -> bool:
    if not total:
        print(f"| {what} | no cases | | {target} |")
        return not target
    low, high = wilson_interval(count, total)
    print(
        f"| {what} | {count} of {total}, {count / total:.1%} | {low * 100:.1f}–{high * 100:.1f} "
        f"| {target}{'' if met else ' MISSED'} |"
    )
    return met


def report(rounds: Sequence[Figures]) -> bool:
    judged = [gained for one in rounds for gained in one.judged]
    lost = [one for one in rounds if one.easy_lost]
    others = [one for one in rounds if not one.easy_lost]
    better, found = sum(gained > 0 for gained in judged), sum(r.easy_mistakes > 0 for r in lost)
    flagged, turns = sum(r.hard_flagged for r in rounds), sum(r.hard_turns for r in rounds)
    cpu = [seconds for one in rounds for seconds in one.cpu_seconds]
    print(f"{len(rounds)} rounds\n| Figure | Measured | 95% interval | Target |\n|---|--:|--:|--:|")
    met = [
        share(
            "Suggested turns that did better",
            better,
            len(judged),
            f"at least {REALLY_BETTER:.0%}",
            better >= REALLY_BETTER * len(judged),
        ),
        share(
            "Losses of `easy` with a costly turn",
            found,
            len(lost),
            f"at least {FINDS_A_MISTAKE:.0%}",
            found >= FINDS_A_MISTAKE * len(lost),
        ),
        share(
            "Turns of `hard` flagged",
            flagged,
            turns,
            f"at most {FLAGS_HARD:.0%}",
            flagged <= FLAGS_HARD * turns,
        ),
        max(cpu) <= CPU_SECONDS,
    ]
    either = sum(one.easy_mistakes + one.easy_missed > 0 for one in lost)
    share("Losses of `easy` with a costly turn or a missed chance", either, len(lost))
    unlucky = sum(one.easy_down_to_cards for one in lost)
    share("Losses of `easy` put down to the cards", unlucky, len(lost))
    unlucky = sum(one.hard_down_to_cards for one in others)
    share("Losses of `hard` put down to the cards", unlucky, len(others))
    print(
        f"CPU for a review: mean {fmean(cpu):.2f} s, most {max(cpu):.2f} s, limit {CPU_SECONDS} s"
    )
    for name in ("claimed", "judged", "real_hands") if len(judged) > 1 else ():
        gains = [100 * gained for one in rounds for gained in getattr(one, name)]
        error = 1.96 * stdev(gains) / len(gains) ** 0.5
        print(f"Mean gain, {name.replace('_', ' ')}: {fmean(gains):.1f} ± {error:.1f} points")
    return all(met)


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the review.")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--draw", type=DrawRule, choices=list(DrawRule), default=DrawRule.CHAIN)
    parser.add_argument("--jokers", action="store_true")
    parser.add_argument(
        "--keep", type=Path, help="save each round's figures here, and go on from it"
    )
    options = parser.parse_args()
    rules, kept = Rules(options.draw, jokers=options.jokers), options.keep
    saved = kept.read_text().splitlines() if kept and kept.exists() else []
    rounds = [Figures(**json.loads(line)) for line in saved]
    for deal in range(len(rounds), options.rounds):
        rounds.append(measure(ArenaGame(("hard", "easy"), rules, 0, options.seed, deal, deal % 2)))
        if kept:
            with kept.open("a") as file:
                print(json.dumps(asdict(rounds[-1])), file=file)
    return 0 if report(rounds) else 1


if __name__ == "__main__":
    sys.exit(main())
