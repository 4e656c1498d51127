"""Calls a server's role when there is something to join."""

from collections.abc import Callable
from functools import partial

from bot.features.announcements.channels import can_ping, usable_channel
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
        self._waiting: dict[int, Callable[[], str]] = {}
        self.workers = Workers[int](
            "guild={} a role ping", self._clock.steady, self._send, describe=describe_if_discords
        )

    def ping(self, guild_id: int, channel_id: int, sentence: Callable[..., str]) -> None:
        guild = self._services.client.get_guild(guild_id)
        thread = guild.get_thread(channel_id) if guild else None
        due = self._settings.get(guild_id).may_ping(self._clock.wall())
        if due and not (thread and thread.is_private()):
            self._waiting.setdefault(guild_id, partial(sentence, channel=f"<#{channel_id}>"))
            self.workers.run(guild_id)

    async def _send(self, guild_id: int) -> None:
        sentence, state = self._waiting.pop(guild_id, None), self._settings.get(guild_id)
        channel, now = usable_channel(self._services.client, state), self._clock.wall()
        role = channel.guild.get_role(state.role_id) if channel and state.role_id else None
        if not (sentence and channel and role and can_ping(channel, role) and state.may_ping(now)):
            return
        # Stored first: a kill may lose a ping, but never allows a second.
        await self._settings.change(guild_id, pinged_at=now)
        with use_language(self._services.publisher.server_locale(guild_id) or state.locale):
            page = Page(f"{role.mention} {sentence()}", ping_role=role.id)
        await self._services.publisher.sender.post(channel.id, page, Priority.TIDYING)
