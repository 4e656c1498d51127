"""The sentences that differ between play in turns and Speed Kings."""

from bot.engine.events import Event
from bot.engine.rules import DrawRule, Rules
from bot.engine.turns import IDLE_DEALS_TO_BLOCK
from bot.engine.views import PublicView, SeatView
from bot.tables.model import Phase, TableFacts
from bot.tables.modes import SPEED, TURN_BASED, mode_of
from bot.tables.modes.speed import DEAL_SECONDS
from bot.text.formats import format_words
from bot.text.language import _
from bot.text.panel import relative_time, sentences
from bot.text.seats import name

News = tuple[tuple[Event, ...], int]
"""The events to tell, and the turn from which to tell the seats' events."""


class TurnBasedWords:
    def goal(self, rules: Rules) -> str:
        if rules.must_play:
            return _("Be the first to play all your cards. On your turn, move until you cannot.")
        return _(
            "Be the first to play all your cards. "
            "On your turn make as many moves as you like, or none."
        )

    def rules_remark(self) -> str | None:
        return None

    def fine_print(self, rules: Rules) -> str:
        return sentences(
            None
            if rules.draw == DrawRule.START
            else _("With the stock empty you pass instead of drawing."),
            None
            if rules.must_play
            else _(
                "If everyone passes in a row on an empty stock, all must then play while they can."
            ),
            _("If nobody can move, the lowest hand wins.") if rules.jokers else None,
        )

    def chips(self) -> str:
        return _(
            "You pay a chip into the pot at the deal, for each turn with no move, and for each "
            "card left at the end. Chips are only a score, and nobody runs out."
        )

    def blocked(self) -> str:
        return _("Nobody can move.")

    def fairness_tip(self) -> str | None:
        return _(
            "With three or more, a match is fairer: one round can end before everyone has had a "
            "turn. Pick a length in **House rules**."
        )

    def status(self, table: TableFacts, view: PublicView, deadline: float) -> str:
        seat = view.turn or 0
        if table.seats[seat].present and deadline:
            when = relative_time(deadline)
            return _("**{name}**'s turn, ending {when}.", name=name(table, seat), when=when)
        return _("**{name}**'s turn.", name=name(table, seat))

    def waiting(self, table: TableFacts, view: PublicView, deadline: float) -> str:
        return format_words(table).waiting()

    def call_to_play(self, table: TableFacts, seat: int, who: str, when: str) -> str:
        if table.reminded:
            return _(
                "⏰ {who} your turn ends {when}. Press **My hand** to play.", who=who, when=when
            )
        return _("{who}, it is your turn. Press **My hand** to play.", who=who)

    def missed_chance(self, turn: int, drawn: str | None) -> str:
        if drawn is None:
            return _("On your turn {turn}, you could have gone out:", turn=turn)
        return _(
            "On your turn {turn}, after drawing {card}, you could have gone out:",
            turn=turn,
            card=drawn,
        )

    def first_turn_on_board(self, view: PublicView) -> int:
        return view.turn_number - view.players

    def news(self, view: SeatView) -> News:
        """What the others did, after the player's own last turn, which says what they drew."""
        since = (view.news[0].turn if view.news else view.public.turn_number) - 1
        return tuple(event for event in view.events if event.turn >= since), since


class SpeedWords(TurnBasedWords):
    def goal(self, rules: Rules) -> str:
        return _("Be the first to play all your cards. There are no turns.")

    def rules_remark(self) -> str | None:
        return _("Without turns, the rules about drawing, holding back and clocks do not apply.")

    def fine_print(self, rules: Rules) -> str:
        return _(
            "The first to press gets the place. With no move you may draw, or wait. With the stock "
            "empty, 30 seconds without a move end the round, and the lowest hand wins."
        )

    def chips(self) -> str:
        return _(
            "You pay a chip into the pot at the deal, for each card that you choose to draw, and "
            "for each card left at the end. Chips are only a score, and nobody runs out."
        )

    def blocked(self) -> str:
        return _("Nobody moved for 30 seconds.")

    def fairness_tip(self) -> str | None:
        return None

    def status(self, table: TableFacts, view: PublicView, deadline: float) -> str:
        when = relative_time(deadline)
        if table.phase == Phase.COUNTDOWN:
            return _("**Get ready!** Speed Kings starts {when}.", when=when)
        if view.stock:
            return _("**Go!** If nobody moves, the table deals {when}.", when=when)
        end = deadline + (IDLE_DEALS_TO_BLOCK - 1 - view.idle) * DEAL_SECONDS
        return _("**Go!** If nobody moves, the round ends {when}.", when=relative_time(end))

    def waiting(self, table: TableFacts, view: PublicView, deadline: float) -> str:
        return self.status(table, view, deadline)

    def call_to_play(self, table: TableFacts, seat: int, who: str, when: str) -> str:
        if table.seats[seat].idle.warned:
            return _("⏰ {who} press **My hand**, or a computer may take your seat.", who=who)
        return _("{who}, Speed Kings is on. Press **My hand** to play.", who=who)

    def missed_chance(self, turn: int, drawn: str | None) -> str:
        return _("Before your move {turn}, you could have gone out:", turn=turn)

    def first_turn_on_board(self, view: PublicView) -> int:
        return view.turn_number - 4

    def news(self, view: SeatView) -> News:
        return view.news, view.public.turn_number - 3


_WORDS = {TURN_BASED: TurnBasedWords(), SPEED: SpeedWords()}


def words_for(rules: Rules) -> TurnBasedWords:
    return _WORDS[mode_of(rules)]
