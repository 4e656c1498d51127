"""What is wrong with an application in the Developer Portal, and what the API can mend."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import discord

from bot.ui.permissions import NEEDED

Json = Mapping[str, Any]

_SERVER_INSTALL = "0"
_INSTALLATION_PAGE = "on the Installation page of the Developer Portal"
_MUST_BE_OFF = {
    "interactions_endpoint_url": "no command or button will reach the bot until you clear "
    "Interactions Endpoint URL on the General Information page of the Developer Portal",
    "bot_require_code_grant": "the invite link will not work until you switch off "
    "Requires OAuth2 Code Grant on the Bot page of the Developer Portal",
}


@dataclass(frozen=True, slots=True)
class Repair:
    question: str
    changes: Json
    """The body of Edit Current Application."""


def problems(details: Json) -> Iterator[str]:
    yield from (cure for key, cure in _MUST_BE_OFF.items() if details.get(key))
    if _servers_shut_out(details):
        yield f"no server can add the bot until you switch on Guild Install {_INSTALLATION_PAGE}"


def warnings(details: Json) -> Iterator[str]:
    if defaults := _poor_defaults(details):
        cure = f"under Default Install Settings, Guild Install, {_INSTALLATION_PAGE}"
        if "bot" not in defaults["scopes"]:
            yield (
                "Discord's Add App button adds the commands but not the bot, so no game can start "
                f"there; add the scope bot, with {_names(NEEDED)}, {cure}"
            )
        else:
            lacking = _names(NEEDED & ~_granted(defaults))
            yield f"Discord's Add App button grants too little; add {lacking} {cure}"
    if _users_may_install(details):
        yield (
            "people can add the app to their own accounts, where it has no commands; "
            f"switch off User Install {_INSTALLATION_PAGE}"
        )


def repairs(details: Json) -> Iterator[Repair]:
    """The API cannot switch off Requires OAuth2 Code Grant."""
    if details.get("interactions_endpoint_url"):
        yield Repair(
            "Clear Interactions Endpoint URL? Any program at that address stops getting commands.",
            {"interactions_endpoint_url": None},
        )
    steps, changes = [], {}
    server = dict(_installs(details).get(_SERVER_INSTALL) or {})
    if _servers_shut_out(details):
        steps.append("switch on Guild Install")
    # An application with no Add App button gets none: a private one may not have it.
    if defaults := _poor_defaults(details):
        steps.append("make Add App add the bot with its permissions")
        server["oauth2_install_params"] = wanted = {
            "scopes": ["applications.commands", "bot"],
            "permissions": (_granted(defaults) | NEEDED).value,
        }
        if details.get("install_params"):
            changes["install_params"] = wanted
    if _users_may_install(details):
        steps.append("switch off User Install")
    if steps:
        question = f"Shall I {', and '.join(steps)}?"
        yield Repair(question, {**changes, "integration_types_config": {_SERVER_INSTALL: server}})


def _installs(details: Json) -> Json:
    return details.get("integration_types_config") or {}


def _servers_shut_out(details: Json) -> bool:
    return bool(_installs(details)) and _SERVER_INSTALL not in _installs(details)


def _users_may_install(details: Json) -> bool:
    return bool(_installs(details).keys() - {_SERVER_INSTALL})


def _poor_defaults(details: Json) -> Json | None:
    """What Add App asks of a server, if that is too little for a game."""
    server = _installs(details).get(_SERVER_INSTALL) or {}
    defaults: Json | None = server.get("oauth2_install_params") or details.get("install_params")
    if not defaults or details.get("custom_install_url"):
        return None
    enough = _granted(defaults).administrator or _granted(defaults) >= NEEDED
    return None if enough and "bot" in defaults["scopes"] else defaults


def _granted(defaults: Json) -> discord.Permissions:
    return discord.Permissions(int(defaults.get("permissions") or 0))


def _names(permissions: discord.Permissions) -> str:
    """As the Developer Portal lists them."""
    flags = (flag.replace("read_messages", "view_channels") for flag, on in permissions if on)
    return ", ".join(flag.replace("_", " ").title().replace(" In ", " in ") for flag in flags)
