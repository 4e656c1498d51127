"""Why a request about a puzzle is refused."""

from bot.refusals import Reason
from bot.text.language import Phrase


class PuzzleRefusal(Reason):
    NOT_READY = Phrase("That puzzle is not ready. Please ask again in a moment.")
    NOT_YET = Phrase("That day has not come yet. Puzzles change at midnight UTC.")
    TOO_OLD = Phrase("Practice goes back one year.")
    NOT_OPEN = Phrase("That puzzle is no longer open. `/kings daily` has today's.")
    UNFINISHED = Phrase("Finish the puzzle first.")
    SHARED_ALREADY = Phrase("You have already shared this result in this server.")
    TOO_LATE_TO_SHARE = Phrase("Only today's and yesterday's results can be shared.")
