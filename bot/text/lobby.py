"""The lobby, and what people are told as they come and go."""

from collections.abc import Iterable

from bot.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from bot.players.levels import Level
from bot.tables.lobby import teams
from bot.tables.model import TableFacts
from bot.text.house_rules import rules_explained
from bot.text.panel import Panel, lines, mentions, relative_time
from bot.text.seats import TEAM_NAMES, bare_name, name

LEVELS = {
    Level.EASY: "Plays every card it can",
    Level.MEDIUM: "Holds key cards back",
    Level.HARD: "Searches ahead, and plays to win",
}
LEFT_LOBBY = "You have left the table."
LEFT_GAME = (
    "You have left, and a computer plays your cards. `/kings join` takes the seat back; "
    "if you are still away at the end, the game counts as your loss."
)
LEFT_LAST = "You have left. Nobody else was playing, so the table has closed, as a loss for you."
STARTED = "The cards are dealt."
CLAIMED = "The game is over. The result is in the table's channel."


def lobby_panel(table: TableFacts, expires: float) -> Panel:
    free = MAX_PLAYERS - len(table.seats)
    if len(table.seats) < MIN_PLAYERS:
        invitation = "Press **Join** to play, or **Add computer** to play alone."
    else:
        invitation = f"{'Press **Join** to play. ' if free else ''}The host presses **Start**."
    advice = (
        "With three or four, a match is fairer: one round can end before everyone has had a turn. "
        "Pick a length in **House rules**."
    )
    return Panel(
        title="Kings in the Corner",
        body=lines(
            invitation, f"Hands come by DM. Unless started, this closes {relative_time(expires)}."
        ),
        sections=(
            *_seating(table),
            ("Rules", rules_explained(table.options)),
            *([("Tip", advice)] if len(table.seats) > 2 and not table.options.target else []),
        ),
        footer="New to the game? /kings help teaches it in a minute.",
    )


def seated_reply(table: TableFacts, *, by_dm: bool) -> str:
    where = (
        "Your hand comes by DM; if your DMs are closed, press **My hand** on the board."
        if by_dm
        else "Press **My hand** on the board to see your cards."
    )
    return f"You are seated in <#{table.channel_id}>. {where}"


def welcome_dm(where: str) -> str:
    return f"While you have a seat at {where}, your hand will arrive here."


def cannot_dm(user_ids: Iterable[int]) -> str:
    who = mentions(user_ids)
    return f"{who} I cannot DM you, so I will call you here. You play through **My hand**."


def level_choice(table: TableFacts, seat: int, level: Level) -> str:
    return f"{bare_name(table, seat).split(' (')[0]}: {level}"


def join_team(team: int) -> str:
    return f"{TEAM_NAMES[team]} team"


def _seating(table: TableFacts) -> list[tuple[str, str]]:
    def listed(seats: Iterable[int]) -> str:
        rows = (name(table, seat) + (" · host" if seat == table.host else "") for seat in seats)
        return "\n".join(rows) or "Nobody yet"

    if table.rules.pairs:
        return [(join_team(team), listed(seats)) for team, seats in enumerate(teams(table))]
    return [(f"Seats ({len(table.seats)} of {MAX_PLAYERS})", listed(range(len(table.seats))))]
