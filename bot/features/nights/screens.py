"""What each of a night's messages should show. Nothing here changes anything."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import time

from discord import ButtonStyle

from bot.features.nights import sentences as words
from bot.features.nights.rules.model import Night, Stage
from bot.tables.model import TableFacts
from bot.text.house_rules import rules_line
from bot.text.language import _, ngettext
from bot.text.panel import lines, mentions, relative_time, sentences
from bot.text.times import time_name, which_time
from bot.ui.components import Button, button_rows, paging_rows
from bot.ui.controls import Ack, Control, PageNumber, PlayerKey
from bot.ui.limits import CHANGES, Limit
from bot.ui.pages import GOLD, GREEN, GREY, Page
from bot.ui.publishing.message import Desired, Message
from bot.ui.screens.additions import FormatButtons, MenuEntry

NightId = int
JOIN = Control[NightId]("night-join", Ack.PRIVATE, CHANGES)
LEAVE = Control[NightId]("night-leave", Ack.PRIVATE, CHANGES)
START = Control[NightId]("night-start")
MY_HAND = Control[NightId]("night-hand")
OPEN_RULES = Control[NightId]("night-house", Ack.NONE)
SAVE_RULES = Control[NightId]("night-housed", Ack.UPDATE, CHANGES)
TURN_PAGE = Control[NightId, PageNumber]("night-page", Ack.UPDATE)
REVIEW = Control[NightId]("night-review")
LET_BACK = Control[NightId, PlayerKey]("night-back", Ack.UPDATE, CHANGES)
OPENING = Limit(5, 30)
OPEN = Control[()]("night-new", Ack.PRIVATE, OPENING)
OPEN_AT = Control[int, int]("night-at", Ack.UPDATE, OPENING)
"""With the night's games, and its start in Unix time."""
REPLACE = Control[NightId, int, int, int | None]("night-replace", Ack.UPDATE, OPENING)
"""With the new night's games, and either the seconds until it starts or its Unix time."""


class NightButtons(FormatButtons):
    archives_thread = True


def menu_entry(night: Night | None, user_id: int) -> MenuEntry:
    """For a channel that can hold a night, given the one that it has."""
    if night is None or night.ended:
        return MenuEntry(to_play=[Button(_("Open a game night"), OPEN.id())])
    if night.key_of(user_id) in night.to_seat:
        return MenuEntry(_("🌙 You are in this channel's game night."))
    join = Button(_("Join the game night"), JOIN.id(night.id), ButtonStyle.success)
    return MenuEntry(to_play=[join] if night.takes_entrants else [])


def night_page(
    night: Night, threads: Mapping[int, int], clock_behind: float, *, as_text: bool
) -> Page:
    """The night's own message: its sign-up, and then its games."""
    if night.stage == Stage.SIGN_UP:
        buttons = (
            *_join_and_leave(night),
            Button(_("House rules"), OPEN_RULES.id(night.id)),
            Button(_("Start"), START.id(night.id), ButtonStyle.success),
        )
        panel = words.sign_up_panel(night, clock_behind, as_text=as_text)
        return Page(panel=panel, rows=(buttons,))
    playing = any(table.scores is None for table in night.tables)
    offered = [
        *([_my_hand(night)] if playing else []),
        *(_join_and_leave(night) if night.takes_entrants else []),
        *_review(night),
    ]
    return Page(
        panel=words.progress_panel(night, threads, clock_behind, as_text=as_text),
        rows=tuple(button_rows(offered)),
        colour=GREY if night.ended else GREEN,
    )


def has_ending(night: Night) -> bool:
    return night.stage == Stage.OVER or (night.ended and bool(_to_tell(night)))


def ending_page(night: Night) -> Page:
    user_ids = _to_tell(night)
    if night.stage == Stage.CANCELLED:
        return Page(lines(mentions(user_ids), words.why_cancelled(night)), ping=user_ids)
    panel, rows = words.ending_panel(night), tuple(button_rows(_review(night)))
    return Page(mentions(user_ids), panel, rows=rows, colour=GOLD, ping=user_ids)


def ending_dm_page(night: Night) -> Page:
    if night.stage == Stage.CANCELLED:
        return Page(words.why_cancelled(night))
    return Page(panel=words.ending_panel(night), colour=GOLD)


def seating_page(table: TableFacts) -> Page:
    user_ids = tuple(table.user_ids)
    return Page(lines(mentions(user_ids), _("This is your table's thread.")), ping=user_ids)


def time_question(games: int, starts: Mapping[time, int]) -> Page:
    buttons = (Button(time_name(at), OPEN_AT.id(games, start)) for at, start in starts.items())
    return Page(which_time(), rows=(tuple(buttons),))


def replace_question(other: Night, games: int, starts_in: int, starts_at: int | None) -> Page:
    text = _(
        "A member has a game night in this channel, and people have joined it. "
        "Opening yours cancels it, and tells them."
    )
    link = REPLACE.id(other.id, games, starts_in, starts_at)
    return Page(text, rows=((Button(_("Open mine instead"), link, ButtonStyle.danger),),))


def standings_page(night: Night, number: int) -> Page:
    pages = words.page_count(night)
    number = min(number, pages - 1)
    rows = paging_rows(lambda to: TURN_PAGE.id(night.id, to), number, pages)
    return Page(panel=words.standings_panel(night, number), rows=rows, colour=GOLD)


def reminder_page(night: Night) -> Page:
    text = _("The game night starts {when}.", when=relative_time(night.starts_at or 0))
    needed = ngettext(
        "It needs {count} more player, or it will be called off.",
        "It needs {count} more players, or it will be called off.",
        night.missing,
    )
    return Page(sentences(text, needed if night.missing else None), rows=(_join_and_leave(night),))


def consent_page(night: Night) -> Page:
    text = _("The night's rules have changed. To play under them, press **Join** again.")
    rated = _("The game counts in the standings.") if night.options.rated else None
    return Page(lines(text, rules_line(night.options), rated), rows=(_join_and_leave(night),))


def call_page(night: Night) -> Page:
    text = _("Your table is playing, and has no thread just now. Play through **My hand**.")
    return Page(text, rows=((_my_hand(night),),))


def alert(
    night: Night, calls: Mapping[int, int], page: Callable[[], Page], message: Message
) -> Desired | None:
    """Mention some people. `calls` has a number for each key, and each number pings them once."""
    users = {key: user for key in calls if (user := night.people[key].user_id)}
    if not users:
        return None
    new = {key: calls[key] for key in users if message.posted.called.get(key) != calls[key]}

    def with_mentions() -> Page:
        plain, ping = page(), tuple(users[key] for key in new)
        return replace(plain, content=lines(mentions(users.values()), plain.content), ping=ping)

    return Desired(
        message_key=repr(new) if new else message.posted.message_key,
        urgent_key=repr((list(users), night.options, night.missing)),
        page=with_mentions,
        notifies=True,
        calls=new,
    )


def _join_and_leave(night: Night) -> tuple[Button, ...]:
    return (
        Button(_("Join"), JOIN.id(night.id), ButtonStyle.primary),
        Button(_("Leave"), LEAVE.id(night.id)),
    )


def _review(night: Night) -> list[Button]:
    """It is here, as the tables' own threads are archived."""
    played = any(table.has_winner for tables in night.games for table in tables)
    return [Button(_("Review"), REVIEW.id(night.id))] if played else []


def _to_tell(night: Night) -> tuple[int, ...]:
    """The users on the podium; or those who were waiting for a night that is cancelled."""
    if night.stage == Stage.OVER:
        keys = [total.player for total in words.podium(night)[: words.MOST_MENTIONED]]
    else:
        keys = [
            e.player for e in night.entrants if not e.dropped and e.player != night.cancelled_by
        ]
    return tuple(filter(None, (night.people[key].user_id for key in keys)))


def _my_hand(night: Night) -> Button:
    return Button(_("My hand"), MY_HAND.id(night.id), ButtonStyle.primary)
