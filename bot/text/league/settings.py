"""A person's preferences, and what is kept about them, in words."""

from bot.storage import backups, retention
from bot.text.cards import count
from bot.text.names import FORGOTTEN
from bot.text.panel import Panel, lines

HANDS = {True: "By DM", False: "In the channel"}
SWITCH_HANDS = {True: "Hands by DM", False: "Hands in the channel"}
SWITCH_PICTURES = {True: "Show pictures", False: "Text only"}
EXPORT, FORGET = "Export my data", "Forget me"
CONFIRM_FORGET, CANCEL = "Yes, forget me", "Cancel"
NOTHING_KEPT = "I keep nothing about you."
EXPORTED = "Everything that I keep about you, from every server. `/history` has your rounds."
KEPT_ALL = "Nothing was erased."
DONE_FORGETTING = (
    "You are forgotten: your id, names and settings are erased. "
    f"Backups that hold them expire within {backups.KEPT_DAYS} days."
)
_HANDS_MEAN = {
    True: "Each turn arrives as a direct message.",
    False: "I call you in the table's channel, and **My hand** shows your cards to you alone.",
}
_PICTURES_MEAN = {
    True: "**Pictures.** The board and your hand are drawn, and given in words too.",
    False: "**Text only.** Your hands and my answers to you have no pictures or embeds.",
}


def preferences_panel(*, hands_by_dm: bool, pictures: bool) -> Panel:
    return Panel(
        "Your settings",
        sections=(
            ("Your hand", f"**{HANDS[hands_by_dm]}.** {_HANDS_MEAN[hands_by_dm]}"),
            ("Display", _PICTURES_MEAN[pictures]),
            (
                "Privacy",
                "Once you play or change a setting, I keep your Discord id, names, settings and "
                "games, only to run tables and standings. A server's games are deleted "
                f"{retention.KEPT_DAYS} days after it removes me.",
            ),
        ),
        footer="These settings apply in every server.",
    )


def forget_panel(tables: int) -> Panel:
    return Panel(
        "Forget you, in every server?",
        lines(
            "- Your Discord id, names and settings are erased.",
            "- You lose your ratings and drop off every leaderboard.",
            f"- Your games stay in other people's histories, with “{FORGOTTEN}” in your seat.",
            f"- You leave {count(tables, 'open table')}." if tables else None,
            "- Messages that I have already posted stay in Discord.",
            "\n**This cannot be undone.**",
        ),
    )
