"""One channel as one person sees it: simcord's preview, made to keep up with a live game."""

import asyncio
import io
import math
import re
from collections.abc import Iterator, Mapping
from copy import copy
from typing import Any

import discord
from PIL import Image
from simcord import ChannelHandle, MemberActor, SetupError, UserHandle, actors
from simcord.backend.models import Channel, Message
from simcord.components import walk_components
from simcord.preview import Preview
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page

from bot.demo.screen import messages_seen
from bot.demo.simulation import RealTime

_PICTURES = ("image/png", "image/gif")
_CONTROLS = (discord.ComponentType.button.value, discord.ComponentType.string_select.value)


class Pane(Preview):
    """A preview that starts no server: the site serves all panes, and calls their handlers."""

    # A browser all but stops the timers of a tab in the background.
    _PAGE_LEASE_SECONDS = math.inf
    _MAX_PAGES = 100

    def __init__(
        self, env: RealTime, viewer: MemberActor | UserHandle, channel: ChannelHandle
    ) -> None:
        super().__init__(
            env,
            channel,
            (viewer,),
            layout="channel",
            display="responsive",
            width=640,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self._viewer_id = viewer.id
        self._python = _Page(self, "python", viewer, channel.id)
        self._active = True
        self._unregister_dispatch = env._register_dispatch_observer(self._on_dispatch)
        self._acting = asyncio.Lock()
        self._published: dict[str, int] = {}
        self._controls: dict[str, tuple[Message, dict[str, Any]]] = {}

    @property
    def stamp(self) -> int:
        """Changes whenever a message here is sent, edited or deleted, and with the language."""
        backend = self.env.backend
        locales = (server.preferred_locale for server in backend.guilds.values())
        return hash((*locales, *((each.id, each.edited_timestamp) for each in self._messages())))

    @property
    def commands(self) -> list[dict[str, Any]]:
        """The slash commands that this person may use here."""
        backend = self.env.backend
        return list(backend.visible_commands(user_id=self._viewer_id, channel_id=self.channel.id))

    def _messages(self) -> list[Message]:
        return messages_seen(self.env.backend, self.channel.id, self._viewer_id)

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        if self._published.get(page.id) != self.stamp:
            self._publish(page, reason="refresh")
        payload = super()._page_payload(page)
        _link_channels(payload["messages"], self.env.backend.channels)
        return payload

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        self._advance_presentation_time()
        super()._publish(page, reason=reason)
        self._published[page.id] = self.stamp
        for message in self._messages():
            if shown := page.snapshot["messages"].get(str(message.id)):
                self._name_controls(copy(message), shown["components"])
        for asset in page.assets.values():
            if asset.digest and asset.contentType in _PICTURES and not asset.validated:
                # With its size known, a picture that is loading does not shift the buttons.
                with Image.open(io.BytesIO(self._blobs[asset.digest].data)) as picture:
                    asset.width, asset.height = picture.size
                asset.validated = True

    def _name_controls(self, message: Message, components: list[dict[str, Any]]) -> None:
        """simcord names a control by its place, where a redraw may put another move."""
        for control in walk_components(components):
            if control["type"] in _CONTROLS and "custom_id" in control:
                key = control["control_key"] = (
                    f"{control['control_key']}@{hash(message.edited_timestamp)}"
                )
                self._controls[key] = (message, control)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Take the action even if the page is behind: the bot judges late presses itself."""
        async with self._acting:
            if isinstance(body, Mapping):
                body = {**body, "published_revision": self._get_page(context_id).revision}
            return await super()._action(context_id, body)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        named = self._controls.get(str(body.get("control_key")))
        if kind not in ("click", "select") or named is None:
            return super()._prepare_action(page, kind, body)
        message, control = named
        if self._target_id(body.get("target_id"), page.viewer) != message.id or control.get(
            "disabled"
        ):
            raise SetupError("control is unavailable")
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if kind == "select":
            data["values"] = self._select_values(
                page, None, body.get("values"), None, component_override=control
            )

        async def press(action: _Action, cursor: int) -> dict[str, Any]:
            pressing = actors._component_interaction(page.viewer, message, data)
            return await self._run_interaction_action(page, action, cursor, pressing)

        return press

    async def _prepare_asset(
        self, context_id: str | None, asset_id: str, **_: Any
    ) -> tuple[str, bytes, str]:
        """Serve a file as it is. simcord would start a process to vet each of the bot's PNGs."""
        asset = self._get_page(context_id).assets.get(asset_id)
        if asset is None or asset.digest is None:
            raise SetupError("asset is unavailable")
        return asset.contentType, self._blobs[asset.digest].data, asset.filename

    def _initial_target(self, viewer: Any, channel_id: int) -> int | None:
        """Focus no message, so that the page follows the newest."""
        return None


def _link_channels(node: Any, channels: Mapping[int, Channel]) -> None:
    """simcord makes no link of a channel's mention, and in a DM leaves it as `<#id>`."""
    if isinstance(node, list):
        node[:] = [token for child in node for token in _with_links(child, channels)]
    if isinstance(node, list | dict):
        for child in node.values() if isinstance(node, dict) else node:
            _link_channels(child, channels)


def _with_links(token: Any, channels: Mapping[int, Channel]) -> Iterator[Any]:
    match token:
        case {"type": "mention", "kind": "channel", "id": channel_id}:
            channel = channels[int(channel_id)]
            url = f"https://discord.com/channels/{channel.guild_id}/{channel.id}"
            yield {"type": "link_open", "href": url}
            yield {"type": "mention", "label": f"#{channel.name}"}
            yield {"type": "link_close"}
        case {"type": "text", "content": text}:
            for at, part in enumerate(re.split(r"<#([0-9]+)>", text)):
                if at % 2 and int(part) in channels:
                    mention = {"type": "mention", "kind": "channel", "id": part}
                    yield from _with_links(mention, channels)
                else:
                    yield token | {"content": "#unknown" if at % 2 else part}
        case _:
            yield token
