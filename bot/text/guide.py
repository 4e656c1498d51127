"""The game taught in a minute, and its rules in full."""

from bot.engine.rules import Rules
from bot.tables.options import Options
from bot.text.house_rules import DRAW_RULES, EXTRAS, UNRATED, rules_explained
from bot.text.panel import Panel

LESSON_CAPTIONS = (
    "Build down, alternating red and black",
    "Only a King opens a corner",
    "Move a whole pile when its base fits",
    "Any card but a King fills an empty side",
)
LESSON_ALT_TEXT = "The four moves. " + ". ".join(LESSON_CAPTIONS) + "."
HINTED = "A hint was used, so this game enters no leaderboard."
_GOAL = "Be the first to play all your cards. On your turn make as many moves as you like, or none."
_MOVES = (
    "1. **Build down** on any pile, alternating colours: a red 7 on a black 8. Aces are low.\n"
    "2. **Kings open corners.** A King never lies on a side.\n"
    "3. **Move a whole side pile** onto another pile when its bottom card fits there.\n"
    "4. **Fill an empty side** with any card but a King."
)


def help_panel() -> Panel:
    return Panel(
        title="Kings in the Corner, in a minute",
        body=f"{_GOAL} Then draw. Every move that you can make is a button under your hand.",
        sections=(
            ("The four moves", _MOVES),
            (
                "Playing well",
                "Get rid of Aces, 2s and 3s when you can: little else takes them. "
                "Look for a pile move every turn, as it frees a side for an awkward card. "
                "Keep back a card that would help the next player more than you, but not for too "
                "long: cards left in hand cost points.",
            ),
            (
                "Commands",
                "`/kings new` opens a table; add a computer to play alone.\n"
                "`/kings hand` and `/kings board` bring back your cards and the table.\n"
                "`/kings play` takes a typed move; `/kings rules` has the fine print.\n"
                "`/leaderboard`, `/stats` and `/history` keep the score.\n"
                "`/kings-settings` has your preferences, and shows or erases what I keep on you.",
            ),
        ),
    )


def rules_panel(options: Options, *, at_table: bool) -> Panel:
    others = [title for key, (title, _) in EXTRAS.items() if key != UNRATED]
    return Panel(
        title="The rules of Kings in the Corner",
        body=(
            "Two to four players get seven cards each, and four cards start the side piles "
            f"N, E, S and W. {_goal(options.rules)}"
        ),
        sections=(
            ("The four moves", _MOVES),
            (
                "At this table" if at_table else "Unless the host changes it",
                rules_explained(options),
            ),
            (
                "Fine print",
                "Piles are never split, never move to an empty place, and corner piles stay put. "
                "With the stock empty you pass instead of drawing; once everyone has passed in a "
                "row, all must play while they can. Whoever goes out scores 0. If nobody can move, "
                "the lowest hand wins.",
            ),
            (
                "The host can choose",
                ", ".join([*(title for title, _ in DRAW_RULES.values()), *others])
                + ", and matches to 25, 50 or 100.",
            ),
        ),
    )


def review_title(round_number: int) -> str:
    return f"Review of round {round_number}"


def position_sections(board: str, hand: str) -> tuple[tuple[str, str], ...]:
    return ("Board", board), ("Your cards", hand)


def _goal(rules: Rules) -> str:
    return "Be the first to play all your cards. There are no turns." if rules.speed else _GOAL
