"""The rules that a host can choose, and those in force, in plain words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.engine.rules import VARIANTS, DrawRule, Scoring
from bot.tables.model import TableFacts
from bot.tables.modes import mode_of
from bot.tables.options import TARGETS as LENGTHS
from bot.tables.options import Options, Pace
from bot.text.language import Phrase, _
from bot.text.modes import words_for
from bot.text.panel import inline, lines


@dataclass(frozen=True, slots=True)
class Choice:
    """Each part is at most 100 characters, which is the limit of a form."""

    title: Callable[[], str]
    meaning: Callable[[], str]

    def __call__(self) -> str:
        return f"{self.title()}: {self.meaning()}"


DRAW_RULES = {
    DrawRule.CHAIN: Choice(
        Phrase("Chain draw"),
        Phrase("Play, then draw. A drawn card that fits must be played, and your turn goes on."),
    ),
    DrawRule.END: Choice(
        Phrase("Draw at the end"), Phrase("Play, then draw one card, which ends your turn.")
    ),
    DrawRule.START: Choice(
        Phrase("Draw at the start"), Phrase("Your turn opens with a draw. Play, then pass.")
    ),
}
SCORINGS = {
    Scoring.FACE: Choice(
        Phrase("Face-value scoring"), Phrase("Cards left cost their number: Ace 1; J, Q and K 10.")
    ),
    Scoring.KINGS: Choice(
        Phrase("Kings scoring"), Phrase("A King left in hand costs 10, any other card 1.")
    ),
}
TARGETS = {0: Choice(Phrase("One round"), Phrase("The first to go out wins."))} | {
    target: Choice(
        partial(Phrase("Match to {target}"), target=target),
        partial(Phrase("Rounds until a total reaches {target}. Lowest total wins."), target=target),
    )
    for target in LENGTHS[1:]
}
PACES = {
    Pace.LIVE: Choice(Phrase("Live pace"), Phrase("2 minutes a turn.")),
    Pace.RELAXED: Choice(Phrase("Relaxed pace"), Phrase("1 hour a turn.")),
    Pace.DAILY: Choice(Phrase("Daily pace"), Phrase("24 hours a turn.")),
}
UNRATED = "unrated"
EXTRAS = {
    "pairs": Choice(
        Phrase("Kings Corners Pairs"),
        Phrase("Two teams of two. When one partner goes out, both win."),
    ),
    "queens": Choice(
        Phrase("Queens in Middles"), Phrase("The four Queens start as the side piles.")
    ),
    "jokers": Choice(
        Phrase("Joker Wild"), Phrase("Two jokers play as any card that fits, and cost 25 if held.")
    ),
    "speed": Choice(
        Phrase("Speed Kings"),
        Phrase("No turns: all play at once. Draw if stuck; 10 quiet seconds deal everyone a card."),
    ),
    "must_play": Choice(
        Phrase("No holding back"), Phrase("You may draw or pass only when you have no move.")
    ),
    UNRATED: Choice(
        Phrase("Friendly game"), Phrase("No ratings and no leaderboard. Hints are allowed.")
    ),
}


def extras_in_force(options: Options) -> list[str]:
    variants = [flag for flag in VARIANTS if getattr(options.rules, flag)]
    return variants if options.rated else [*variants, UNRATED]


def rules_line(options: Options, *, clocked: bool = True) -> str:
    return inline(*(choice.title() for choice in _in_force(options, clocked=clocked)))


def table_footer(table: TableFacts) -> str:
    hinted = _("Hint used: no leaderboard") if table.hinted else None
    return inline(rules_line(table.options, clocked=table.format.clocked), hinted)


def rules_explained(options: Options, *, clocked: bool = True) -> str:
    rows = (
        f"**{choice.title()}.** {choice.meaning()}"
        for choice in _in_force(options, clocked=clocked)
    )
    return lines(*rows, words_for(options.rules).rules_remark())


def _in_force(options: Options, *, clocked: bool) -> list[Choice]:
    chosen = {
        "target": TARGETS[options.target],
        "draw": DRAW_RULES[options.rules.draw],
        "scoring": SCORINGS[options.rules.scoring],
        "pace": PACES[options.pace],
    } | {extra: EXTRAS[extra] for extra in extras_in_force(options)}
    ignored = mode_of(options.rules).ignored_options + (() if clocked else ("pace",))
    return [choice for option, choice in chosen.items() if option not in ignored]
