"""Voiding and excluding in words: the question, and the public notice. Names come escaped."""

from bot.text.language import Phrase, _
from bot.text.panel import Panel, lines

_CAN_BE_UNDONE = Phrase("Nothing is deleted, and the same command undoes it.")
_NAMED_PUBLICLY = Phrase("A public message will say that you did this.")


def void_question(table: int, scores: str, *, void: bool) -> Panel:
    if not void:
        title = _("Table {table} is void. Count it again?", table=table)
        return Panel(title, lines(scores, _NAMED_PUBLICLY()))
    effect = _("Wins, streaks and ratings are worked out again without it.")
    body = lines(scores, effect, _CAN_BE_UNDONE(), _NAMED_PUBLICLY())
    return Panel(_("Void table {table}?", table=table), body)


def exclude_question(name: str, *, excluded: bool) -> Panel:
    if not excluded:
        question = _("**{name} is excluded. Put them back on the leaderboards?**", name=name)
        return Panel("", lines(question, _NAMED_PUBLICLY()))
    question = _("**Take {name} off this server's leaderboards?**", name=name)
    effect = _("They can still play, and their games still count for the others.")
    return Panel("", lines(question, effect, _CAN_BE_UNDONE(), _NAMED_PUBLICLY()))


def void_state(table: int, *, void: bool) -> str:
    if void:
        return _("Table {table} is void.", table=table)
    return _("Table {table} is no longer void.", table=table)


def exclude_state(name: str, *, excluded: bool) -> str:
    if excluded:
        return _("{name} is off the leaderboards.", name=name)
    return _("{name} is back on the leaderboards.", name=name)


def void_notice(admin: str, table: int, scores: str, *, void: bool) -> str:
    return lines(
        _("{admin} voided table {table}. It no longer counts.", admin=admin, table=table)
        if void
        else _("{admin} restored table {table}. It counts again.", admin=admin, table=table),
        scores,
    )


def exclude_notice(admin: str, name: str, *, excluded: bool) -> str:
    if excluded:
        return _("{admin} took {name} off the leaderboards.", admin=admin, name=name)
    return _("{admin} put {name} back on the leaderboards.", admin=admin, name=name)
