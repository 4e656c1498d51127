"""Calls a server's role when there is something to join."""

from collections.abc import Callable
from functools import partial

from bot.features.announcements.channels import can_ping, usable_channel
from bot.features.announcements.rules import Occasion
from bot.features.announcements.service import AnnouncementSettings
from bot.text.language import use_language
from bot.ui.pages import Page
from bot.ui.publishing.rate_limiter import Priority
from bot.ui.services import Services
from bot.ui.trouble import describe_if_discords
from bot.workers import Workers


class RolePings:
    def __init__(self, services: Services, settings: AnnouncementSettings) -> None:
        self._services, self._settings, self._clock = services, settings, services.tables.clock
        self._waiting: dict[tuple[int, Occasion], Callable[[], str]] = {}
        self.workers = Workers[tuple[int, Occasion]](
            "guild={0[0]} a role ping",
            self._clock.steady,
            self._send,
            describe=describe_if_discords,
        )

    def ping_for_event(
        self, guild_id: int, channel_id: int, sentence: Callable[..., str], by_admin: bool
    ) -> None:
        self.ping(
            guild_id, channel_id, sentence, Occasion.ADMINS_EVENT if by_admin else Occasion.EVENT
        )

    def ping(
        self, guild_id: int, channel_id: int, sentence: Callable[..., str], occasion: Occasion
    ) -> None:
        guild = self._services.client.get_guild(guild_id)
        thread = guild.get_thread(channel_id) if guild else None
        due = self._settings.get(guild_id).may_ping(occasion, self._clock.wall())
        if due and not (thread and thread.is_private()):
            key = (guild_id, occasion)
            self._waiting.setdefault(key, partial(sentence, channel=f"<#{channel_id}>"))
            self.workers.run(key)

    async def _send(self, key: tuple[int, Occasion]) -> None:
        guild_id, occasion = key
        sentence, state = self._waiting.pop(key, None), self._settings.get(guild_id)
        channel, now = usable_channel(self._services.client, state), self._clock.wall()
        role = channel.guild.get_role(state.role_id) if channel and state.role_id else None
        due = state.may_ping(occasion, now)
        if not (due and sentence and channel and role and can_ping(channel, role)):
            return
        # Stored first: a kill may lose a ping, but never allows a second.
        await self._settings.change(guild_id, **{occasion: now})
        with use_language(self._services.publisher.server_locale(guild_id) or state.locale):
            page = Page(f"{role.mention} {sentence()}", ping_role=role.id)
        await self._services.publisher.sender.post(channel.id, page, Priority.TIDYING)
