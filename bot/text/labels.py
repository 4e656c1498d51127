"""The fixed words on buttons and selects."""

JOIN = "Join"
LEAVE = "Leave"
ADD_COMPUTER = "Add computer"
HOUSE_RULES = "House rules"
START = "Start"
FILL_AND_START = "Fill with computers and start"
COMPUTER_LEVEL = "Host: choose a computer's level…"
REMOVE_SEAT = "Host: remove someone…"
MY_HAND = "My hand"
HOW_TO_PLAY = "How to play"
UNDO = "Undo"
HINT = "Hint"
TAKE_THE_WIN = "Take the win"
END_THE_GAME = "End the game"
TAKE_SEAT_BACK = "Take my seat back"
READY = "Ready"
REVIEW = "Review"
REMATCH = "Rematch"
PREVIOUS = "Previous"
NEXT = "Next"
MORE_MOVES = "More moves…"
NO_EMPTY_SIDE = "No empty side to fill"
NO_MOVE = "·\u2003·\u2003·"  # About as wide as a move, so that its neighbours stay where they are.


def fill_side(side: str) -> str:
    return f"Play a card on the empty side {side}…"


def joker_on_side(side: str) -> str:
    return f"Play a joker on the empty side {side}, as…"


def also(cards: str) -> str:
    return f"Plays the same as {cards}"
