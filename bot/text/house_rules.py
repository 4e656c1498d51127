"""The rules that a host can choose, and those in force, in plain words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.engine.presets import Preset, nearest_preset
from bot.engine.rules import VARIANTS, DrawRule, Scoring
from bot.tables.model import TableFacts
from bot.tables.modes import mode_of
from bot.tables.options import TARGETS as LENGTHS
from bot.tables.options import Options, Pace
from bot.text.language import Phrase, _, cached_by_language
from bot.text.modes import words_for
from bot.text.panel import inline, lines


@dataclass(frozen=True, slots=True)
class Choice:
    """Each part is at most 100 characters, which is the limit of a form."""

    title: Callable[[], str]
    meaning: Callable[[], str]

    def __call__(self) -> str:
        return f"{self.title()}: {self.meaning()}"

    def explained(self) -> str:
        return f"**{self.title()}.** {self.meaning()}"


PRESETS = {
    Preset.STANDARD: Choice(
        Phrase("Standard"), Phrase("One round. A drawn card that fits keeps your turn going.")
    ),
    Preset.CLASSIC: Choice(
        Phrase("Classic"), Phrase("A draw ends your turn. To 25; a King costs 10, any other 1.")
    ),
    Preset.DRAW_FIRST: Choice(
        Phrase("Draw first"), Phrase("A draw opens your turn. To 25; a King costs 10, any other 1.")
    ),
    Preset.CHIPS: Choice(
        Phrase("Chips"), Phrase("The boxed game. Go out to win the pot; Kings must be played.")
    ),
}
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
    Scoring.CHIPS: Choice(
        Phrase("Chip scoring"), Phrase("Everyone pays chips into a pot. Whoever goes out wins it.")
    ),
}
_TO_TARGET = Phrase("Rounds until a total reaches {target}.")
_LOWEST_WINS = Phrase("Rounds until a total reaches {target}. Lowest total wins.")
_HIGHEST_WINS = Phrase("Rounds until a total reaches {target}. Highest total wins.")
PACES = {
    Pace.LIVE: Choice(Phrase("2 minutes a turn"), Phrase("For people who are all here now.")),
    Pace.RELAXED: Choice(Phrase("1 hour a turn"), Phrase("The table sleeps when everyone does.")),
    Pace.DAILY: Choice(Phrase("1 day a turn"), Phrase("For a game that lasts weeks.")),
}
UNRATED = "unrated"
EXTRAS = {
    "pairs": Choice(
        Phrase("Kings Corners Pairs"),
        Phrase("Two or three teams of two. When one partner goes out, both win."),
    ),
    "queens": Choice(
        Phrase("Queens in Middles"), Phrase("The four Queens start as the side piles.")
    ),
    "jokers": Choice(
        Phrase("Joker Wild"),
        Phrase("Two jokers play as any card that fits. One left in hand costs 25, or 1 chip."),
    ),
    "speed": Choice(
        Phrase("Speed Kings"),
        Phrase("No turns: all play at once. Draw if stuck; 10 quiet seconds deal everyone a card."),
    ),
    "must_play": Choice(
        Phrase("No holding back"), Phrase("You may draw or pass only when you have no move.")
    ),
    "must_play_kings": Choice(
        Phrase("Kings must be played"),
        Phrase("You may not draw or pass while you hold a King and a corner is empty."),
    ),
    "gaps": Choice(
        Phrase("Dealt Kings leave a gap"),
        Phrase("A King dealt to a side goes to a corner, and that side starts empty."),
    ),
    "full_lap": Choice(
        Phrase("Everyone gets a turn"),
        Phrase("No round ends before everyone has had a turn. All who are out by then win."),
    ),
    UNRATED: Choice(
        Phrase("Friendly game"), Phrase("No ratings and no leaderboard. Hints are allowed.")
    ),
}
# For a rule that a preset has, and its host has turned off.
_WITHOUT = {
    "must_play_kings": Choice(Phrase("Kings may be held"), Phrase("You need not open a corner.")),
    "gaps": Choice(Phrase("No gaps"), Phrase("A King dealt to a side is replaced.")),
    "full_lap": Choice(Phrase("No last lap"), Phrase("Going out ends the round at once.")),
}


def length(target: int, scoring: Scoring | None = None) -> Choice:
    """With no scoring, it does not say which total wins."""
    if not target:
        return Choice(Phrase("One round"), Phrase("Whoever goes out wins."))
    meaning = _HIGHEST_WINS if scoring and scoring.highest_wins else _LOWEST_WINS
    return Choice(
        partial(Phrase("Match to {target}"), target=target),
        partial(meaning if scoring else _TO_TARGET, target=target),
    )


TARGETS = {target: length(target) for target in LENGTHS}


def extras_in_force(options: Options) -> list[str]:
    variants = [flag for flag in VARIANTS if getattr(options.rules, flag)]
    return variants if options.rated else [*variants, UNRATED]


@cached_by_language
def rules_line(options: Options, *, clocked: bool = True) -> str:
    """The nearest preset, and only what differs from it."""
    preset, changes, others = _by_preset(options, clocked=clocked)
    return inline(*(choice.title() for choice in (preset, *changes, *others)))


def table_footer(table: TableFacts) -> str:
    hinted = _("Hint used: no leaderboard") if table.hinted else None
    return inline(rules_line(table.in_force, clocked=table.format.clocked), hinted)


def rules_explained(options: Options) -> str:
    """The same, with what each means. A preset's own line would be false of a changed one."""
    preset, changes, others = _by_preset(options, clocked=True)
    changed = _("**{preset}**, with these changes:", preset=preset.title())
    return lines(
        changed if changes else preset.explained(),
        *(choice.explained() for choice in changes),
        words_for(options.rules).rules_remark(),
        *(choice.explained() for choice in others),
    )


def rules_in_full(options: Options, *, clocked: bool) -> str:
    chosen = _in_force(options, clocked=clocked).values()
    return lines(*(each.explained() for each in chosen), words_for(options.rules).rules_remark())


def _by_preset(options: Options, *, clocked: bool) -> tuple[Choice, list[Choice], list[Choice]]:
    """The preset, the changes to it, and the choices that no preset makes."""
    preset, differing = nearest_preset(options.rules, options.target)
    chosen, ignored = _in_force(options, clocked=clocked), mode_of(options.rules).ignored_options
    changes = [(_WITHOUT | chosen)[name] for name in differing if name not in ignored]
    return PRESETS[preset], changes, [chosen[name] for name in ("pace", UNRATED) if name in chosen]


def _in_force(options: Options, *, clocked: bool) -> dict[str, Choice]:
    chosen = {
        "target": length(options.target, options.rules.scoring),
        "draw": DRAW_RULES[options.rules.draw],
        "scoring": SCORINGS[options.rules.scoring],
        "pace": PACES[options.pace],
    } | {extra: EXTRAS[extra] for extra in extras_in_force(options)}
    ignored = mode_of(options.rules).ignored_options + (() if clocked else ("pace",))
    return {option: choice for option, choice in chosen.items() if option not in ignored}
