"""Channel messages that belong to no table, kept up to date by the same steps as a table's."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from bot.storage.database import Database
from bot.storage.notes import delete_note, read_notes, write_note
from bot.ui.publishing.message import Desired, Message, MessageKind
from bot.ui.publishing.posted import Posted
from bot.ui.publishing.rate_limiter import Priority, RateLimiter
from bot.ui.publishing.recovery import recover
from bot.ui.publishing.requests import Address, Edit, Request, Send, needs_sending, next_request
from bot.ui.publishing.scheduler import Scheduler
from bot.ui.publishing.sender import Sender
from bot.ui.trouble import Trouble
from bot.watchers import Watchers
from bot.workers import Workers

Compose = Callable[[Message], Desired | None]
"""What the message should show now, or None if there should be no such message."""
_NOTE = "bulletin "
_POSTED = TypeAdapter(Posted)
_EDIT_GAP = 2.0
_SHUT_OUT_SECONDS = 60


class Bulletin:
    def __init__(self, label: str, channel_id: int, message: Message, compose: Compose) -> None:
        self.label = label
        self.channel_id = channel_id
        self.message = message
        self.compose = compose
        self.behind = True
        self.gives_way = False
        self.shut_out_until: float | None = None
        """The channel refuses us. The first `show` after this time tries again."""

    def __iter__(self) -> Iterator[Message]:
        yield self.message

    def on_failure(self, message: Message, request: Request, trouble: Trouble, now: float) -> None:
        if not recover(message, request, trouble, now, message.next_backoff):
            self.shut_out_until = now + _SHUT_OUT_SECONDS


class Bulletins:
    """Each has a name, under which its message is remembered across restarts."""

    def __init__(
        self, sender: Sender, limiter: RateLimiter, database: Database, now: Callable[[], float]
    ) -> None:
        self.settled = Watchers[str]()
        """Told a name, once its message is up to date or has been refused."""
        self._database = database
        self._now = now
        self._bulletins: dict[str, Bulletin] = {}
        self._stored: dict[str, str] = {}
        self._unknown: set[str] = set()
        self._saving = Workers[str]("storing which message is {}", now, self._write, describe=str)
        self._scheduler = Scheduler[Bulletin](
            sender,
            limiter,
            now=now,
            due=lambda bulletin, messages: [self._due(bulletin, m) for m in messages],
            plan=self._plan,
            on_progress=lambda bulletin, _: self._saving.run(bulletin.label),
            on_up_to_date=self._on_up_to_date,
        )

    async def load(self, *, restored: bool = False) -> None:
        """After a restore, what each message shows is not known."""
        self._stored = await self._database.read(read_notes, _NOTE)
        self._unknown = set(self._stored if restored else ())

    def show(
        self,
        name: str,
        channel_id: int,
        compose: Compose,
        kind: MessageKind = MessageKind.BOARD,
        *,
        gives_way: bool = False,
    ) -> None:
        """Call this after a start, and whenever the message may be out of date.

        A name stays with one channel and one kind. A board is sent silently. One that `gives_way`
        waits for every table's messages, as thousands of servers may want theirs at once.
        """
        if (bulletin := self._bulletins.get(name)) is None:
            message = Message(kind)
            with suppress(ValidationError):  # Then it is simply posted again.
                message = Message(kind, posted=_POSTED.validate_json(self._stored.get(name, "{}")))
            if name in self._unknown:
                message.mark_editing()
            bulletin = self._bulletins[name] = Bulletin(name, channel_id, message, compose)
        bulletin.compose, bulletin.behind, bulletin.gives_way = compose, True, gives_way
        if bulletin.shut_out_until and bulletin.shut_out_until <= self._now():
            bulletin.shut_out_until = None
            bulletin.message.try_pictures_again()
        self._scheduler.check_all(bulletin)

    def is_behind(self, name: str) -> bool:
        """False too if its channel refuses it."""
        return name in self._bulletins and self._bulletins[name].behind

    def is_refused(self, name: str) -> bool:
        """Whether its channel turned the last try down, so that it is not there at all."""
        bulletin = self._bulletins.get(name)
        return bool(bulletin and bulletin.shut_out_until and not bulletin.message.posted.message_id)

    def release(self, name: str) -> None:
        """Leave the message as it is, and keep nothing about it."""
        self._bulletins.pop(name, None)
        self._saving.run(name)

    async def close(self, seconds: float) -> None:
        await self._scheduler.close(seconds)
        await self._saving.wait()
        await self._saving.close()

    def _due(self, bulletin: Bulletin, message: Message) -> float:
        desired = bulletin.compose(message)
        edits = desired and not needs_sending(message, desired)
        return max(self._now(), message.not_before, message.written_at + _EDIT_GAP if edits else 0)

    def _plan(self, bulletin: Bulletin, message: Message, _overloaded: bool) -> Request | None:
        if bulletin.shut_out_until or self._bulletins.get(bulletin.label) is not bulletin:
            return None
        if (desired := bulletin.compose(message)) is None:
            message.withdraw()
        to = Address(bulletin.channel_id, None, scope=(bulletin.channel_id, bulletin.label))
        request = next_request(message, desired, to, self._now())
        if bulletin.gives_way and isinstance(request, Send | Edit):
            return replace(request, priority=Priority.TIDYING)
        return request

    def _on_up_to_date(self, bulletin: Bulletin) -> None:
        bulletin.behind = False
        if self._bulletins.get(bulletin.label) is bulletin:
            self.settled.tell(bulletin.label)

    async def _write(self, name: str) -> None:
        async with self._database.transaction() as session:
            if bulletin := self._bulletins.get(name):
                state = _POSTED.dump_json(bulletin.message.posted, exclude_defaults=True)
                await write_note(session, _NOTE + name, state.decode())
            else:
                self._stored.pop(name, None)
                await delete_note(session, _NOTE + name)
