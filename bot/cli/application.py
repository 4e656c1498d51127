"""Look up the token's application on Discord, and explain a failure to connect."""

import asyncio
import ssl
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiohttp
import click
import discord
from discord.http import HTTPClient, Route

from bot.cli.failures import SetupFailure, TemporaryFailure
from bot.cli.logs import redact
from bot.hosting.proxy import proxy_for, use_proxies
from bot.hosting.settings import ENV_FILE, Settings
from bot.ui.permissions import NEEDED

TIMEOUT_SECONDS = 20
_SPARE_LOGINS = 10
_GATEWAY_REFUSED_TOKEN = 4004
_NOT_YET_VALID, _EXPIRED, _WRONG_HOST, _WRONG_IP = 9, 10, 62, 64  # OpenSSL's verification codes.
_SERVER_INSTALL = "0"
_WHERE_TO_GET = "from Reset Token on the Bot page of the Developer Portal"
_INSTALLATION_PAGE = "on the Installation page of the Developer Portal"
_MUST_BE_OFF = {
    "interactions_endpoint_url": "no command or button will reach the bot until you clear "
    "Interactions Endpoint URL on the General Information page of the Developer Portal",
    "bot_require_code_grant": "the invite link will not work until you switch off "
    "Requires OAuth2 Code Grant on the Bot page of the Developer Portal",
}


@dataclass(frozen=True, slots=True)
class Application:
    bot_name: str
    invite_link: str
    gateway: str
    shards: int
    logins_left: int
    problems: tuple[str, ...]
    """Choices in the Developer Portal that keep the bot from working, and how to fix each."""
    warnings: tuple[str, ...]
    """Choices that spoil only Discord's own Add App button, and how to fix each."""


def require_token(settings: Settings) -> str:
    if settings.token:
        return settings.token.get_secret_value()
    if (misnamed := Path(f"{ENV_FILE}.txt")).exists():  # Notepad adds the ending, and hides it.
        raise SetupFailure(f"DISCORD_TOKEN is not set; rename {misnamed} to {ENV_FILE}")
    raise SetupFailure(
        f"DISCORD_TOKEN is not set; put DISCORD_TOKEN=... in {ENV_FILE.absolute()} "
        f"or in the environment, with the token {_WHERE_TO_GET}"
    )


async def fetch_application(token: str, settings: Settings) -> Application:
    """Uses REST alone, so it costs none of the day's logins and disturbs no running bot."""
    if settings.api_base:
        Route.BASE = settings.api_base
    http = HTTPClient(asyncio.get_running_loop())
    use_proxies(http, settings)
    try:
        with explain_discord_failures(token, settings):
            async with asyncio.timeout(TIMEOUT_SECONDS):
                user = await http.static_login(token)
                details = await http.application_info()
                shards, gateway, logins = await http.get_bot_gateway()
        proxy_for(gateway, settings)  # A bad setting fails now, not at each try to connect.
        return Application(
            bot_name=user["username"],
            invite_link=discord.utils.oauth_url(details["id"], permissions=NEEDED),
            gateway=gateway,
            shards=shards,
            logins_left=logins["remaining"],
            problems=tuple(_problems(details)),
            warnings=tuple(_install_warnings(details)),
        )
    except (AttributeError, KeyError, TypeError, ValueError):
        raise _not_discord(settings) from None
    finally:
        await http.close()


def _problems(details: Mapping[str, Any]) -> Iterator[str]:
    yield from (cure for key, cure in _MUST_BE_OFF.items() if details.get(key))
    if (installs := details.get("integration_types_config")) and _SERVER_INSTALL not in installs:
        yield f"no server can add the bot until you switch on Guild Install {_INSTALLATION_PAGE}"


def _install_warnings(details: Mapping[str, Any]) -> Iterator[str]:
    installs = details.get("integration_types_config") or {}
    server = installs.get(_SERVER_INSTALL) or {}
    defaults = server.get("oauth2_install_params") or details.get("install_params")
    if defaults and not details.get("custom_install_url"):
        granted = discord.Permissions(int(defaults.get("permissions") or 0))
        cure = f"under Default Install Settings, Guild Install, {_INSTALLATION_PAGE}"
        if "bot" not in defaults["scopes"]:
            yield (
                "Discord's Add App button adds the commands but not the bot, so no game can start "
                f"there; add the scope bot, with {_names(NEEDED)}, {cure}"
            )
        elif not granted.administrator and (lacking := NEEDED & ~granted).value:
            yield f"Discord's Add App button grants too little; add {_names(lacking)} {cure}"
    if installs.keys() - {_SERVER_INSTALL}:
        yield (
            "people can add the app to their own accounts, where it has no commands; "
            f"switch off User Install {_INSTALLATION_PAGE}"
        )


def _names(permissions: discord.Permissions) -> str:
    """As the Developer Portal lists them."""
    flags = (flag.replace("read_messages", "view_channels") for flag, on in permissions if on)
    return ", ".join(flag.replace("_", " ").title().replace(" In ", " in ") for flag in flags)


def require_logins(application: Application) -> None:
    """Discord resets the token of a bot that uses up its day's logins. Each shard takes one."""
    if application.logins_left < application.shards + _SPARE_LOGINS:
        raise TemporaryFailure(
            f"Discord allows this bot only {application.logins_left} more logins today, and "
            "would reset its token at none; stop whatever keeps restarting it, and wait"
        )


@contextmanager
def explain_discord_failures(token: str, settings: Settings) -> Iterator[None]:
    """Turn a refused token or a failed connection into a one-line error."""
    try:
        yield
    except (discord.DiscordException, aiohttp.ClientError, TimeoutError) as error:
        if failure := _explain(error, token, settings):
            raise failure from None
        raise


def _explain(
    error: BaseException | None, token: str, settings: Settings
) -> click.ClickException | None:
    match error:
        case discord.GatewayNotFound():
            return _explain(error.__cause__, token, settings)
        case discord.LoginFailure() | discord.HTTPException(status=401):
            return _token_refused(token)
        case discord.ConnectionClosed(code=code) if code == _GATEWAY_REFUSED_TOKEN:
            return _token_refused(token)
        case discord.ConnectionClosed(code=code):
            return TemporaryFailure(
                f"Discord closed the connection with code {code}; start the bot again"
            )
        case discord.NotFound():
            return _not_discord(settings)
        case aiohttp.ClientConnectorCertificateError(
            certificate_error=ssl.SSLCertVerificationError() as refusal
        ):
            return _certificate_refused(error.host, refusal, settings)
        case aiohttp.ClientHttpProxyError(status=407) | discord.HTTPException(status=407):
            return SetupFailure(
                "the proxy wants a user and password that it knows; "
                "give them in its address, as in HTTPS_PROXY=http://user:password@host:3128"
            )
        case aiohttp.ClientHttpProxyError(status=status):
            cause = f"the proxy answered with HTTP status {status}"
        case discord.HTTPException(status=status):
            cause = f"it answered with HTTP status {status}"
        case TimeoutError():
            cause = "no answer in time"
        case aiohttp.ClientError():
            cause = " ".join(redact(str(error), token).split())
        case _:
            return None
    return TemporaryFailure(
        f"cannot reach Discord at {Route.BASE} ({cause}); {_what_to_check(settings)}"
    )


def _not_discord(settings: Settings) -> click.ClickException:
    failure = SetupFailure if settings.api_base else TemporaryFailure
    return failure(f"{Route.BASE} does not answer as Discord does; {_what_to_check(settings)}")


def _certificate_refused(
    host: str, refusal: ssl.SSLCertVerificationError, settings: Settings
) -> click.ClickException:
    cause = f"the TLS certificate of {host} is not trusted ({refusal.verify_message})"
    if refusal.verify_code in (_NOT_YET_VALID, _EXPIRED):
        return TemporaryFailure(f"{cause}; check this machine's date")
    if refusal.verify_code in (_WRONG_HOST, _WRONG_IP):
        return TemporaryFailure(f"{cause}; {_what_to_check(settings)}")
    return SetupFailure(
        f"{cause}; on macOS run Install Certificates.command in Python's folder under "
        "Applications, on Linux install ca-certificates, or, behind a proxy that inspects "
        "traffic, set SSL_CERT_FILE in the environment to the proxy's root certificate"
    )


def _token_refused(token: str) -> SetupFailure:
    mistaken = "" if token.count(".") == 2 else " (it looks like a client secret, a key or an id)"
    return SetupFailure(f"Discord refused DISCORD_TOKEN{mistaken}; get a new token {_WHERE_TO_GET}")


def _what_to_check(settings: Settings) -> str:
    advice = (
        "check KINGS_API_BASE" if settings.api_base else "check the network and discordstatus.com"
    )
    if proxy := proxy_for(Route.BASE, settings):
        return f"{advice}, and the proxy {proxy.origin()}, which NO_PROXY can bypass"
    return advice
