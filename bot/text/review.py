"""What a review says."""

from bot.engine.views import SeatView
from bot.players.review.reasons import Difference, Explanation
from bot.players.review.turns import MissedOut, Mistake, Review
from bot.text.board import piles_in_words, piles_spoken
from bot.text.cards import SIGNS, Spelling, spelled_list
from bot.text.coach import STUCK_AFTER_MOVES, spelled, steps
from bot.text.language import Phrase, _, format_percent, join_and, ngettext
from bot.text.modes import words_for
from bot.text.panel import Panel, inline, lines, sentences

_REASONS = {
    Difference.LEFT_SIDE_EMPTY: Phrase(
        "You left the {place} side empty for the next player. You could have blocked every side."
    ),
    Difference.LEFT_PILE_TO_MOVE: Phrase(
        "You left the {place} pile free to move, which opens a side for the next player."
    ),
    Difference.SPENT_JOKER: Phrase("Keep your Joker: it can be any card when you go out."),
    Difference.FREED_PILE: Phrase(
        "Keep your {card} back: the {place} pile could move onto it, which would free a side."
    ),
    Difference.GAVE_CARD: Phrase("Keep your {card} back: once it is down, others can build on it."),
    Difference.SPENT_ACE: Phrase(
        "Keep your {card} for now: it can block a side that comes empty later."
    ),
    Difference.LAST_TURN: Phrase(
        "Somebody was already out, so only going out in this lap could still win."
    ),
    Difference.KEPT_CARD: Phrase("You kept your {card}, and could have been rid of it."),
    Difference.OTHER_BOARD: Phrase("The same cards could have left a different board."),
}


def overview_panel(review: Review, number: int) -> Panel:
    figures = inline(*_chances(review))
    return Panel(
        _title(number),
        lines(_verdict(review), missed_summary(review), _not_judged(review)),
        ((_("Chance of winning as each turn began"), figures),),
        _("Estimated from what you could see at the time.") if figures else "",
    )


def chart_alt_text(review: Review) -> str:
    chart = _("Chart of your chance of winning, turn by turn.")
    return sentences(chart, inline(*_chances(review)))


def turn_panel(found: MissedOut | Mistake, view: SeatView, number: int, spell: Spelling) -> Panel:
    """`view` is the player's view of the position at `found.at`."""
    piles = (piles_in_words if spell is SIGNS else piles_spoken)(view.public)
    position = (_("Board"), piles), (_("Your cards"), spelled_list(view.hand, spell))
    if isinstance(found, Mistake):
        return Panel(_title(number), sections=position, caption=mistake_text(found, view, spell))
    return Panel(_title(number), sections=position, caption=missed_text(found, view, spell))


def missed_text(missed: MissedOut, view: SeatView, spell: Spelling = SIGNS) -> str:
    drawn = spell.card(view.forced) if view.forced else None
    heading = words_for(view.public.rules).missed_chance(missed.turn, drawn)
    return lines(f"**{heading}**", steps(missed.moves, view, spell))


def mistake_text(mistake: Mistake, view: SeatView, spell: Spelling = SIGNS) -> str:
    found, turn = mistake.comparison, mistake.turn
    if view.forced:
        heading = _(
            "Your turn {turn}, after drawing {card}", turn=turn, card=spell.card(view.forced)
        )
    else:
        heading = _("Your turn {turn}", turn=turn)
    played = lines(
        f"**{heading}**",
        _("You played (chance of winning {chance}):", chance=format_percent(found.played_chance)),
        steps(mistake.played, view, spell),
    )
    better = lines(
        _("**Better (chance of winning {chance}):**", chance=format_percent(found.better_chance)),
        steps(found.better, view, spell),
    )
    # Without a blank line, Markdown would number the two lists as one.
    return f"{played}\n\n{better}\n\n{_why(mistake.reason, spell)}"


def missed_summary(review: Review) -> str:
    if not review.missed:
        return _("You missed no chance to go out this round.")
    if not review.judged:  # Speed Kings has no turns to name.
        return ngettext(
            "You missed {count} chance to go out.",
            "You missed {count} chances to go out.",
            len(review.missed),
        )
    return ngettext(
        "You missed {count} chance to go out, on your turn {turns}.",
        "You missed {count} chances to go out, on your turns {turns}.",
        len(review.missed),
        turns=join_and(dict.fromkeys(str(missed.turn) for missed in review.missed)),
    )


def _title(number: int) -> str:
    return _("Review of round {number}", number=number)


def _verdict(review: Review) -> str | None:
    if review.mistakes:
        return ngettext(
            "**Your costliest turn: {turns}.**",
            "**Your costliest turns: {turns}.**",
            len(review.mistakes),
            turns=join_and(str(mistake.turn) for mistake in review.mistakes),
        )
    if review.down_to_cards:
        return _("**You gave little or nothing away. This loss was down to the cards.**")
    if review.missed or len(review.not_own) == len(review.chances):
        return None
    return _("**None of your turns was a clear mistake.**")


def _not_judged(review: Review) -> str | None:
    if not review.judged:
        return _("Speed Kings is a race, so only missed chances to go out are reviewed.")
    if not review.not_own:
        return None
    return _(
        "Moves made by a timeout or a substitute are not judged. Turns: {turns}.",
        turns=join_and(map(str, review.not_own)),
    )


def _chances(review: Review) -> list[str]:
    """The chart in words. A no-break space keeps each figure with its turn."""
    if not review.chances:
        return []
    turns = [f"{turn}:\xa0{format_percent(p)}" for turn, p in enumerate(review.chances, 1)]
    return [*turns, _("You won.") if review.won else _("You lost.")]


def _why(reason: Explanation, spell: Spelling) -> str:
    played, better = reason.fitting
    counted = _(
        "Unseen cards that fit the board: {played} after your moves, {better} after these.",
        played=played,
        better=better,
    )
    sentence = STUCK_AFTER_MOVES if reason.after_moves else _REASONS[reason.difference]
    said = spelled(sentence, reason.card, reason.place, spell)
    return sentences(said, counted if better < played else None)
