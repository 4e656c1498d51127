"""Why a game night says no."""

from bot.refusals import Reason
from bot.text.language import Phrase


class NightRefusal(Reason):
    NO_NIGHT = Phrase("There is no game night here. `/kings-night new` opens one.")
    ENDED = Phrase("That game night is over.")
    CHANNEL_TAKEN = Phrase("This channel has a game night already.")
    TOO_MANY_OPENED = Phrase("You have the most game nights open at once: {limit}.")
    TEXT_CHANNELS_ONLY = Phrase(
        "A game night makes threads, so open it in an ordinary text channel."
    )
    TWO_STARTS = Phrase("Give either a `day` and a `time`, or `hours` and `minutes`.")
    NO_TIME = Phrase("Give a `time` as well as the `day`, such as `20:00`.")
    TIME_PASSED = Phrase("That time has passed. Please give the command again.")
    NO_PAIRS = Phrase("A game night cannot be played in Pairs.")
    FULL = Phrase("This game night is full: the most is {limit}.")
    LAST_GAME = Phrase("The last game has begun, so it is too late to join.")
    ALREADY_IN = Phrase("You are in this game night already.")
    NOT_IN = Phrase("You are not in this game night.")
    THEY_ARE_NOT_IN = Phrase("That person is not in this game night.")
    REMOVED = Phrase("You were removed from this game night, so you cannot join it again.")
    NO_SEAT = Phrase("You have no table in this game night just now.")
    NOTHING_PLAYED = Phrase("You have not played a game to its end in this game night.")
    OPENER_ONLY = Phrase("Only the night's opener or an admin can do that.")
    ADMIN_ONLY = Phrase("The night has begun, so only an admin can do that.")
    ALREADY_STARTED = Phrase("The night has begun already.")
    TOO_FEW = Phrase("Too few have joined under these rules: the fewest is {limit}.")
