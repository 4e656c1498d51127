"""What Discord's command picker says about `/kings`. Each is at most 100 characters."""

GROUP = "Play Kings in the Corner"
COMMANDS = {
    "new": "Open a table in this channel",
    "join": "Take a seat, or take yours back",
    "start": "Deal the cards (host)",
    "leave": "Leave the table; during a game, a computer takes your seat",
    "hand": "Show your cards and moves, privately",
    "board": "Bring the board down to the bottom of the channel",
    "play": "Make a move by typing it",
    "draw": "Draw a card, or pass where that ends the turn",
    "undo": "Take back your last play or pile move",
    "hint": "Ask what the hard computer would play; the game then enters no leaderboard",
    "rules": "Show the rules, and those in force at this table",
    "help": "Learn the game in a minute",
}
MOVE = "Such as 7h n, 7h on 8s, w to ne, draw or pass"
OPTIONS = {
    "draw": "When cards are drawn",
    "scoring": "What the cards left in a hand cost",
    "target": "One round, or a match to a score",
    "pace": "How long a turn may take",
    "pairs": "Kings Corners Pairs: two teams of two",
    "queens": "Queens in Middles: the Queens start as the side piles",
    "jokers": "Joker Wild: two wild cards",
    "speed": "Speed Kings: no turns, everyone plays at once",
    "must_play": "No holding back: draw or pass only with no move left",
    "rated": "False for a friendly game: no ratings or leaderboard, and hints allowed",
}
