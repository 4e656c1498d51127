"""The rules in force, in plain words, and the form in which the host picks them."""

from bot.engine.rules import VARIANTS, DrawRule, Scoring
from bot.tables.model import TableFacts
from bot.tables.options import Options, Pace

# Each choice is a short name and what it means, in at most 100 characters: the form's limit.
DRAW_RULES = {
    DrawRule.CHAIN: (
        "Chain draw",
        "Play, then draw. A drawn card that fits must be played, and your turn goes on.",
    ),
    DrawRule.END: ("Draw at the end", "Play, then draw one card, which ends your turn."),
    DrawRule.START: ("Draw at the start", "Your turn opens with a draw. Play, then pass."),
}
SCORINGS = {
    Scoring.FACE: ("Face-value scoring", "Cards left cost their number: Ace 1; J, Q and K 10."),
    Scoring.KINGS: ("Kings scoring", "A King left in hand costs 10, any other card 1."),
}
TARGETS = {
    0: ("One round", "The first to go out wins."),
    **{
        target: (f"Match to {target}", f"Rounds until a total reaches {target}. Lowest total wins.")
        for target in (25, 50, 100)
    },
}
PACES = {
    Pace.LIVE: ("Live pace", "2 minutes a turn."),
    Pace.RELAXED: ("Relaxed pace", "1 hour a turn."),
    Pace.DAILY: ("Daily pace", "24 hours a turn."),
}
UNRATED = "unrated"
EXTRAS = {
    "pairs": ("Kings Corners Pairs", "Two teams of two. When one partner goes out, both win."),
    "queens": ("Queens in Middles", "The four Queens start as the side piles."),
    "jokers": ("Joker Wild", "Two jokers play as any card that fits, and cost 25 if held."),
    "speed": (
        "Speed Kings",
        "No turns: all play at once. Draw when stuck; 10 quiet seconds deal everyone a card.",
    ),
    "must_play": ("No holding back", "You may draw or pass only when you have no move."),
    UNRATED: ("Friendly game", "No ratings and no leaderboard. Hints are allowed."),
}

FORM_TITLE = "House rules"
FORM_HEADINGS = {
    "target": "Length",
    "draw": "Drawing",
    "scoring": "Scoring",
    "pace": "Pace",
    "extras": "Variants",
}


def extras_in_force(options: Options) -> list[str]:
    variants = [flag for flag in VARIANTS if getattr(options.rules, flag)]
    return variants if options.rated else [*variants, UNRATED]


def rules_line(options: Options) -> str:
    return " · ".join(title for title, _ in _in_force(options))


def table_footer(table: TableFacts) -> str:
    return rules_line(table.options) + (" · Hint used: no leaderboard" if table.hinted else "")


def rules_explained(options: Options) -> str:
    rows = [f"**{title}.** {meaning}" for title, meaning in _in_force(options)]
    if options.rules.speed:
        rows.append("The draw rule, No holding back and the turn clock do not apply without turns.")
    return "\n".join(rows)


def _in_force(options: Options) -> list[tuple[str, str]]:
    rules = options.rules
    extras = extras_in_force(options)
    if rules.speed:
        basics = [TARGETS[options.target], SCORINGS[rules.scoring]]
        return basics + [EXTRAS[extra] for extra in extras if extra != "must_play"]
    basics = [TARGETS[options.target], DRAW_RULES[rules.draw], SCORINGS[rules.scoring]]
    return [*basics, PACES[options.pace], *(EXTRAS[extra] for extra in extras)]
