"""A person's preferences, and what is kept about them, in words."""

from collections.abc import Mapping

from bot.league.preferences import Preference
from bot.results.people import Person
from bot.storage import backups, retention
from bot.text.language import Phrase, _, ngettext
from bot.text.panel import Panel, lines

NOTHING_KEPT = Phrase("I keep nothing about you.")


def preferences_panel(person: Person, added: Mapping[Preference, bool]) -> Panel:
    hands = (
        _("**By DM.** Each turn arrives as a direct message.")
        if person.hands_by_dm
        else _(
            "**In the channel.** I call you in the table's channel, "
            "and **My hand** shows your cards to you alone."
        )
    )
    display = (
        _("**Pictures.** The board and your hand are drawn, and given in words too.")
        if person.pictures
        else _("**Text only.** Your hands and my private answers have no pictures or embeds.")
    )
    invitations = (
        _("**On.** Players can mention you with an invitation to their table.")
        if person.invitations
        else _("**Off.** Nobody can invite you through me.")
    )
    auto_draw = (
        _("**On.** I draw or pass for you whenever that is your only move, except in Speed Kings.")
        if person.auto_draw
        else _("**Off.** You draw and pass yourself, even when that is your only move.")
    )
    privacy = _(
        "Once you play or change a setting, I keep your Discord id, names, settings and games, "
        "only to run tables and standings. A server's games are deleted {days} days after it "
        "removes me.",
        days=retention.KEPT_DAYS,
    )
    return Panel(
        _("Your settings"),
        sections=(
            (_("Your hand"), hands),
            (_("Display"), display),
            (_("Invitations"), invitations),
            (_("Auto-draw"), auto_draw),
            *((p.heading(), p.when_on() if on else p.when_off()) for p, on in added.items()),
            (_("Privacy"), privacy),
        ),
        footer=_("These settings apply in every server."),
    )


def forget_panel(tables: int) -> Panel:
    leaving = ngettext(
        "- You leave {count} open table.", "- You leave {count} open tables.", tables
    )
    body = lines(
        _("- Your Discord id, names and settings are erased."),
        _("- You lose your ratings and drop off every leaderboard."),
        _("- Your games stay in other people's histories, with “Former player” in your seat."),
        _("- You lose your titles, and your progress on the ladder."),
        _("- Your puzzle results and streak are erased."),
        _("- If you have tried today's puzzle, it will not count a second time."),
        _("- The solo games that you began in my DM are deleted."),
        leaving if tables else None,
        _("- Messages that I have already posted stay in Discord."),
        "\n" + _("**This cannot be undone.**"),
    )
    return Panel(_("Forget you, in every server?"), body)


def forgotten() -> str:
    return _(
        "You are forgotten: your id, names and settings are erased. "
        "Backups that hold them expire within {days} days.",
        days=backups.KEPT_DAYS,
    )
