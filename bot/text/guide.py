"""The game taught in a minute, and its rules in full."""

from bot.engine.rules import Rules
from bot.tables.options import Options
from bot.text.house_rules import DRAW_RULES, EXTRAS, PRESETS, UNRATED, rules_in_full
from bot.text.language import _
from bot.text.modes import words_for
from bot.text.panel import Panel, lines, sentences


def lesson_captions() -> tuple[str, str, str, str]:
    return (
        _("Build down, alternating red and black"),
        _("Only a King opens a corner"),
        _("Move a whole pile when its base fits"),
        _("Any card but a King fills an empty side"),
    )


def lesson_alt_text() -> str:
    return sentences(*(f"{caption}." for caption in (_("The four moves"), *lesson_captions())))


def help_panel() -> Panel:
    """As plain text it nearly fills a message, so a new line needs room made for it."""
    return Panel(
        title=_("Kings in the Corner, in a minute"),
        body=sentences(
            words_for(Rules()).goal(Rules()),
            _(
                "Then draw: if that card fits you must play it, and your turn goes on (the chain "
                "draw). Your moves are the buttons under your hand. A host can change these rules."
            ),
        ),
        sections=(
            _the_four_moves(),
            (
                _("Playing well"),
                _(
                    "Get rid of Aces, 2s and 3s when you can: little else takes them. "
                    "Look for a pile move every turn, as it frees a side for an awkward card. "
                    "Keep back a card that would help the next player more than you, but not for "
                    "too long: cards left in hand cost points."
                ),
            ),
            (
                _("Clocks, leaving and undo"),
                _(
                    "At a table in a channel each turn has a clock. If you let it run out twice in "
                    "a row, or leave, a computer takes your seat, and you lose unless you come "
                    "back. **Undo** takes back a move of this turn, as far as your last draw."
                ),
            ),
            (
                _("Commands"),
                lines(
                    _("`/kings menu` has buttons for most things."),
                    _("`/kings new` opens a table; `/kings find` looks for players."),
                    _("`/kings solo`, `/kings ladder` and `/kings daily` are for playing alone."),
                    _("`/kings learn` teaches the game; `/kings rules` has the fine print."),
                    _("`/kings hand` and `/kings board` bring back your cards and the table."),
                    _("`/kings play` takes a typed move."),
                    _("`/kings-night new` opens a game night."),
                    _("`/leaderboard`, `/stats` and `/history` keep the score."),
                    _("`/kings-settings` has your preferences, and shows or erases your data."),
                    _("`/kings-admin` and `/kings-calendar` are for admins."),
                ),
            ),
        ),
    )


def rules_panel(options: Options, *, at_table: bool, clocked: bool = True) -> Panel:
    variants = [choice for key, choice in EXTRAS.items() if key != UNRATED]
    choices = ", ".join(
        choice.title() for choice in (*PRESETS.values(), *DRAW_RULES.values(), *variants)
    )
    return Panel(
        title=_("The rules of Kings in the Corner"),
        body=sentences(
            _("Each player gets seven cards, and four cards start the side piles N, E, S and W."),
            words_for(options.rules).goal(options.rules),
        ),
        sections=(
            _the_four_moves(),
            (
                _("At this table") if at_table else _("Unless the host changes it"),
                rules_in_full(options, clocked=clocked),
            ),
            (
                _("Fine print"),
                sentences(
                    _(
                        "Piles are never split, never move to an empty place, and corner piles "
                        "stay put."
                    ),
                    words_for(options.rules).chips()
                    if options.rules.scoring.highest_wins
                    else _("Whoever goes out scores 0."),
                    words_for(options.rules).fine_print(options.rules),
                ),
            ),
            (
                _("The host can choose"),
                _("{choices}, and matches to 25, 50 or 100.", choices=choices),
            ),
        ),
    )


def _the_four_moves() -> tuple[str, str]:
    return _("The four moves"), _(
        "1. **Build down** on any pile, alternating colours: a red 7 on a black 8. Aces are low.\n"
        "2. **Kings open corners.** A King never lies on a side.\n"
        "3. **Move a whole side pile** onto another pile when its bottom card fits there.\n"
        "4. **Fill an empty side** with any card but a King."
    )
