"""What someone who is looking for a game is told."""

from bot.engine.rules import MAX_PLAYERS
from bot.features.finder.rules import MOST_PLAYERS, Ending, Group, Search
from bot.league.preferences import Preference
from bot.refusals import Reason
from bot.tables.model import TableFacts
from bot.text.house_rules import rules_line
from bot.text.language import Phrase, _
from bot.text.names import safe
from bot.text.panel import inline, lines, relative_time, sentences
from bot.text.seats import name


class FinderRefusal(Reason):
    DMS_CLOSED = Phrase(
        "I cannot DM you, and a game that I find is played by DM, so you are not looking. Allow "
        "direct messages in the server's **Privacy Settings**, and try again. "
        "A table from `/kings new` needs no DMs."
    )
    DM_FAILED = Phrase(
        "Discord is not letting me DM you just now, so you are not looking. "
        "Please try again in a few minutes."
    )
    STARTING = Phrase("I am still starting your search.")
    BEING_ASKED = Phrase("I have found you a game already. It is waiting in your DMs.")
    PLAYING = Phrase(
        "You are in a game that I found for you. Finish it first: `/kings hand` shows your cards."
    )
    MUST_WAIT = Phrase(
        "Three times within an hour you have not pressed **Ready**, or have left the game. "
        "You can look again {when}."
    )
    TOO_LATE = Phrase("That game is no longer on offer.")
    ASKED_ONCE = Phrase("The players have been asked once already. `/kings find` looks for others.")
    NOBODY_TO_ASK = Phrase(
        "Nobody from that game can be asked now. `/kings find` looks for others."
    )
    LOBBY_GONE = Phrase("That table is no longer open to you. `/kings find` looks for another.")
    NOT_THERE = Phrase("One of us is not in that server, or you are timed out there.")


CALLS = Preference(
    name="calls",
    description=Phrase("True for a DM when someone in this server is looking for a game"),
    # Translators: DMs that say that someone is looking for a game.
    heading=Phrase("Calls to play"),
    when_on=Phrase(
        "**On.** At most once an hour, I DM you when someone is looking for a game in a server "
        "where you turned this on, or have played."
    ),
    when_off=Phrase("**Off.** I do not tell you when someone is looking for a game."),
    turn_off=Phrase("No calls"),
)
_ENDINGS = {
    Ending.STOPPED: Phrase("You have stopped looking."),
    Ending.TIME_UP: Phrase("I found you no game in 30 minutes, so you are no longer looking."),
    Ending.MISSED: Phrase("You did not press **Ready** in time, so you are no longer looking."),
    Ending.SEATED: Phrase("You have a seat at a table, so you are no longer looking."),
    Ending.UNABLE: Phrase("I cannot deal you in there just now, so you are no longer looking."),
    Ending.NO_REMATCH: Phrase("You are not playing again with the same people this time."),
}


def ending(why: Ending) -> str:
    return _ENDINGS[why]()


def looking(search: Search, server: str | None) -> str:
    """With no countdown, so that it can stand in a message that is never edited."""
    if search.anywhere:
        return sentences(
            _("🔎 You are looking for a game with people in any server."), _strangers()
        )
    return _("🔎 You are looking for a game with people in {server}.", server=safe(server or ""))


def will_ask() -> str:
    return _("When someone else is looking too, I will ask you by DM to press **Ready**.")


def waiting(search: Search, server: str | None) -> str:
    return lines(
        _("That game did not come about.") if search.asks else None,
        looking(search, server),
        will_ask(),
        _("Your search ends {when}.", when=relative_time(search.until or 0)),
    )


def question(search: Search, group: Group, server: str | None, *, has_solo: bool) -> str:
    when = relative_time(search.answer_by)
    if search.ready:
        heading = _("✅ You are ready. I will deal once the others have answered.")
    elif group.is_rematch:
        heading = _(
            "🃏 **Play again with the same people?** Your time to answer ends {when}.", when=when
        )
    else:
        heading = _(
            "🃏 **I have found you a game!** Your time to press **Ready** ends {when}.", when=when
        )
    if group.scope.guild_id:
        where = _(
            "It is played here by DM, under the rules of {server}.", server=safe(server or "")
        )
    else:
        where = sentences(_("It goes on your own record, and is played here by DM."), _strangers())
    return lines(
        heading,
        where,
        rules_line(group.options),
        _("With fewer than {count} players, there are no pairs.", count=MOST_PLAYERS)
        if group.options.rules.pairs
        else None,
        _("Your solo game will wait for you.") if has_solo else None,
    )


def _strangers() -> str:
    return _("Players from other servers see only your display name.")


def lobby_line(table: TableFacts) -> str:
    return inline(
        f"<#{table.channel_id}>",
        f"**{name(table, table.host or 0)}**",
        _("Seats ({taken} of {all})", taken=len(table.seats), all=MAX_PLAYERS),
        rules_line(table.in_force),
    )


def lobby_opened(table: TableFacts, server: str) -> str:
    return lines(_("🪑 A table has opened in {server}.", server=safe(server)), lobby_line(table))


def call_to_play(server: str) -> str:
    return _("🔎 Someone in {server} is looking for a game now.", server=safe(server))
