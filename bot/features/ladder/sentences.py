"""What the ladder says. A rung's variant is told in the words that the house rules have for it."""

from collections.abc import Iterable

from bot.features.ladder.rules import RUNGS, Rung, clears_its_rung, rung_after
from bot.features.solo.rules import is_solo_win
from bot.tables.model import TableFacts
from bot.text.house_rules import DRAW_RULES, EXTRAS, SCORINGS, Choice, length
from bot.text.language import Phrase, _, ngettext
from bot.text.panel import Panel, inline, lines, sentences
from bot.text.seats import LEVEL_NAMES

NO_HINTS = Phrase("A win with a hint does not clear a rung.")
_TOP = Phrase("👑 The whole ladder is cleared!")


def variant(rung: Rung) -> Choice:
    options = rung.choice.options
    return {
        "target": length(options.target, options.rules.scoring),
        "draw": DRAW_RULES[options.rules.draw],
        "scoring": SCORINGS[options.rules.scoring],
        **EXTRAS,
    }[rung.shows]


def opponents(rung: Rung) -> str:
    count, level = rung.choice.opponents, LEVEL_NAMES[rung.choice.level]()
    return ngettext("{count} computer ({level})", "{count} computers ({level})", count, level=level)


def opponents_in_brief(rung: Rung) -> str:
    count, level = rung.choice.opponents, LEVEL_NAMES[rung.choice.level]()
    return f"{count} \N{MULTIPLICATION SIGN} {level}" if count > 1 else level


def terms(rung: Rung) -> str:
    """Whom it is against, and for how long if its title does not say."""
    target = rung.choice.options.target
    return inline(opponents(rung), length(target).title() if _adds_a_match(rung) else None)


def heading(rung: Rung) -> str:
    return _("Rung {number}: {title}", number=rung.number, title=variant(rung).title())


def introduction(rung: Rung) -> str:
    return sentences(f"🪜 **{heading(rung)}.**", _meaning(rung))


def _meaning(rung: Rung) -> str:
    options = rung.choice.options
    match = length(options.target, options.rules.scoring).meaning() if _adds_a_match(rung) else None
    return sentences(variant(rung).meaning(), match)


def _adds_a_match(rung: Rung) -> bool:
    return bool(rung.choice.options.target) and rung.shows != "target"


def progress(cleared: int) -> str:
    return _("Rungs cleared: {count} of {total}", count=cleared, total=len(RUNGS))


def stats_text(cleared: int) -> str:
    bar = "▰" * cleared + "▱" * (len(RUNGS) - cleared)
    return lines(progress(cleared), bar if rung_after(cleared) else f"{bar} 👑")


def menu_line(cleared: int) -> str:
    if not (rung := rung_after(cleared)):
        return _TOP()
    return _(
        "🪜 You are on rung {number} of {total} on the ladder.",
        number=rung.number,
        total=len(RUNGS),
    )


def ladder_panel(cleared: int) -> Panel:
    """To go with the picture. What comes next is under it, beside the button."""
    rung = rung_after(cleared)
    how = _("Win with no hint to open the next rung. A loss costs nothing.")
    return Panel(
        _("The ladder"), how if rung else "", caption=introduction(rung) if rung else _TOP()
    )


def ladder_in_words(cleared: int) -> str:
    def state(rung: Rung) -> str:
        if rung.number <= cleared:
            return _("cleared")
        return _("open") if rung.number == cleared + 1 else _("locked")

    return lines(*(inline(heading(rung), terms(rung), state(rung)) for rung in RUNGS))


def after_ending(rung: Rung, table: TableFacts) -> Iterable[str]:
    """True whether or not the rung had been cleared before."""
    if not clears_its_rung(table):
        return [NO_HINTS() if is_solo_win(table) else _("A loss on the ladder costs nothing.")]
    if not rung.following:
        return [_TOP()]
    cleared = _("✅ Rung {number} of {total} is cleared.", number=rung.number, total=len(RUNGS))
    following = _("Next comes **{title}**.", title=variant(rung.following).title())
    return [cleared, sentences(following, _meaning(rung.following))]
