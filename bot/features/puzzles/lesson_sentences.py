"""What the lesson says. The cards that it names are those of `rules.lesson`."""

from typing import NamedTuple

from bot.features.puzzles.rules.lesson import Idea
from bot.text.language import Phrase


class StepWords(NamedTuple):
    title: Phrase
    questions: tuple[Phrase, ...]
    done: Phrase


WORDS = {
    Idea.BUILD_DOWN: StepWords(
        Phrase("Build down"),
        (
            Phrase(
                "Be first to play all your cards. A card fits on one that is one higher and of "
                "the other colour. **What fits on the black 8?**"
            ),
        ),
        Phrase("Red 7 on black 8. You may play as many cards in a turn as you like."),
    ),
    Idea.KINGS: StepWords(
        Phrase("Kings in corners"),
        (Phrase("The four corners are for Kings. **Open one.**"),),
        Phrase("Anyone can now build on that King."),
    ),
    Idea.MOVE_A_PILE: StepWords(
        Phrase("Move a pile"),
        (
            Phrase(
                "A whole side pile moves when its highest card fits on another pile. **Move one.**"
            ),
        ),
        Phrase("The Queen fits on the King, so its pile went too. That leaves a side empty."),
    ),
    Idea.FILL_A_SIDE: StepWords(
        Phrase("Fill a side"),
        (Phrase("An empty side takes any card but a King. **Get rid of an awkward one.**"),),
        Phrase("Low cards are the hardest to place, so an empty side is their chance."),
    ),
    Idea.CHAIN_DRAW: StepWords(
        Phrase("The chain draw"),
        (
            Phrase("When you have finished playing, you draw. **Nothing fits: what now?**"),
            Phrase("You drew a black 6. A drawn card that fits must be played. **Where?**"),
            Phrase("That keeps your turn going. **Play your last card.**"),
        ),
        Phrase("You went out, and won the round! A drawn card that does not fit ends the turn."),
    ),
    Idea.HOLD_BACK: StepWords(
        Phrase("Hold a card back"),
        (
            Phrase(
                "You need not play every card that fits. Suppose that your opponent's last card "
                "is a red Queen. **What do you do?**"
            ),
        ),
        Phrase("The Queen has nowhere to go, and your King can take a corner later."),
    ),
}
# The only wrong answer that is legal. The engine gives the reason for each of the others.
UNWISE = Phrase("That is legal, but a red Queen fits on your King, so your opponent would go out.")
