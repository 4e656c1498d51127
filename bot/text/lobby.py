"""The lobby, and what people are told as they come and go."""

from collections.abc import Iterable

from bot.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from bot.players.levels import Level
from bot.results.people import Person
from bot.tables.consent import unconsenting
from bot.tables.lobby import held_for, teams
from bot.tables.model import TableFacts
from bot.tables.notices import Notice
from bot.text.house_rules import rules_explained, rules_line
from bot.text.language import Phrase, _, join_and
from bot.text.modes import words_for
from bot.text.panel import Panel, inline, lines, relative_time, sentences
from bot.text.seats import TEAM_TITLES, name, names, person_name

LEVEL_MEANINGS = {
    Level.EASY: Phrase("Plays every card it can"),
    Level.MEDIUM: Phrase("Holds key cards back"),
    Level.HARD: Phrase("Searches ahead, and plays to win"),
}
_NOTICES = {
    Notice.SEAT_HELD: Phrase("There is a rematch, and your seat is held for a while."),
    Notice.REMOVED: Phrase("The host has removed you from the table."),
    Notice.PLEASE_AGREE: Phrase("Will you play now, under these rules? {rules}. {rated}"),
    Notice.ENOUGH_TO_START: Phrase("You are the host, and there are enough players to start."),
    Notice.FULL: Phrase("You are the host, and the table is full."),
}


def lobby_panel(table: TableFacts, expires: float) -> Panel:
    if len(table.seats) < MIN_PLAYERS and not held_for(table):
        invitation = _(
            "Press **Join** or **Add computer**. For a game by yourself, try `/kings solo`."
        )
    else:
        join = _("Press **Join** to play.") if len(table.seats) < MAX_PLAYERS else None
        invitation = sentences(join, _("The host presses **Start**."))
    return Panel(
        title=_("Kings in the Corner"),
        body=lines(
            invitation,
            awaiting_consent(table) if unconsenting(table) else None,
            _("Hands come by DM. Unless started, this closes {when}.", when=relative_time(expires)),
        ),
        sections=(
            *_seating(table),
            (_("Rules"), rules_explained(table.in_force)),
            (_("Tip"), _advice(table) or ""),
        ),
        footer=_("New to the game? /kings learn teaches it by playing."),
    )


def seated_reply(table: TableFacts, person: Person) -> str:
    channel = f"<#{table.channel_id}>"
    return sentences(
        _("You are seated in {channel}.", channel=channel),
        _("Your hand comes by DM; if your DMs are closed, press **My hand** on the board.")
        if person.hands_by_dm
        else _("Press **My hand** on the board to see your cards."),
    )


def left_reply(table: TableFacts) -> str:
    if not table.round_number:
        return _("You have left the table.")
    if table.closure:
        return _(
            "You have left. Nobody else was playing, so the table has closed, as a loss for you."
        )
    return _(
        "You have left, and a computer plays your cards. `/kings join` takes the seat back; "
        "if you are still away at the end, you lose."
    )


def unseated_reply(table: TableFacts, seats: Iterable[int]) -> str:
    return _(
        "These players cannot play in this server just now, so they have lost their seats: "
        "{names}. Press **Start** to play without them.",
        names=names(table, seats),
    )


def awaiting_consent(table: TableFacts) -> str:
    return _(
        "The game cannot start until these players press **Agree**, or are removed: {names}.",
        names=names(table, unconsenting(table)),
    )


def notice_text(table: TableFacts, notice: Notice) -> str:
    rules = rules_line(table.in_force)
    text = _NOTICES[notice](rules=rules, rated=_rating_remark(table)).strip()
    return lines(text, rules if notice == Notice.SEAT_HELD else None)


def _rating_remark(table: TableFacts) -> str:
    return _("The game counts in the standings.") if table.options.rated else ""


def _advice(table: TableFacts) -> str | None:
    if table.rules.pairs and table.options.target and not table.rules.scoring.highest_wins:
        return _(
            "In Pairs, both partners' points count towards the target, so a match to 25 or 50 "
            "often ends in one round."
        )
    one_round_of_many = len(table.seats) > 2 and not (table.options.target or table.rules.full_lap)
    return words_for(table.rules).fairness_tip() if one_round_of_many else None


def _seating(table: TableFacts) -> list[tuple[str, str]]:
    def listed(seats: Iterable[int]) -> str:
        rows = (inline(name(table, s), _("host") if s == table.host else None) for s in seats)
        return lines(*rows) or _("Nobody yet")

    held = (_("Seats held for"), join_and(person_name(table, key) for key in held_for(table)))
    if table.rules.pairs:
        sides = [(TEAM_TITLES[team](), listed(seats)) for team, seats in enumerate(teams(table))]
        return [*sides, held]
    heading = _("Seats ({taken} of {all})", taken=len(table.seats), all=MAX_PLAYERS)
    return [(heading, listed(range(len(table.seats)))), held]
