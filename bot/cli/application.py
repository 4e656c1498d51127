"""Look up the token's application on Discord, and explain a failure to connect."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass

import aiohttp
import click
import discord
from discord.http import HTTPClient, Route

from bot.cli import portal
from bot.cli.failures import SetupFailure, TemporaryFailure
from bot.cli.logs import redact
from bot.hosting.proxy import proxy_for, use_proxies
from bot.hosting.settings import ENV_FILE, MISNAMED_ENV_FILE, Settings
from bot.ui.permissions import NEEDED
from bot.ui.trouble import describe

TIMEOUT_SECONDS = 20
_SPARE_LOGINS = 10
_GATEWAY_REFUSED_TOKEN = 4004
_NOT_YET_VALID, _EXPIRED, _WRONG_HOST, _WRONG_IP = 9, 10, 62, 64  # OpenSSL's verification codes.
WHERE_TO_GET = "from Reset Token on the Bot page of the Developer Portal"


class TokenRefused(SetupFailure):
    pass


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
    repairs: tuple[portal.Repair, ...]


def require_token(settings: Settings) -> str:
    if settings.token:
        return settings.token.get_secret_value()
    if MISNAMED_ENV_FILE.exists():
        raise SetupFailure(f"DISCORD_TOKEN is not set; rename {MISNAMED_ENV_FILE} to {ENV_FILE}")
    raise SetupFailure(
        "DISCORD_TOKEN is not set; run `kings-corner setup`, or put DISCORD_TOKEN=... in "
        f"{ENV_FILE.absolute()} or in the environment, with the token {WHERE_TO_GET}"
    )


async def fetch_application(token: str, settings: Settings) -> Application:
    """Uses REST alone, so it costs none of the day's logins and disturbs no running bot."""
    async with _client(token, settings) as http:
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
            problems=tuple(portal.problems(details)),
            warnings=tuple(portal.warnings(details)),
            repairs=tuple(portal.repairs(details)),
        )


async def repair_application(token: str, settings: Settings, repair: portal.Repair) -> None:
    async with _client(token, settings) as http:
        await http.static_login(token)
        try:
            # Not `edit_application_info`, which drops interactions_endpoint_url.
            await http.request(Route("PATCH", "/applications/@me"), json=repair.changes)
        except discord.HTTPException as error:
            raise TemporaryFailure(f"Discord did not take the change ({describe(error)})") from None


@asynccontextmanager
async def _client(token: str, settings: Settings) -> AsyncIterator[HTTPClient]:
    if settings.api_base:
        Route.BASE = settings.api_base
    http = HTTPClient(asyncio.get_running_loop())
    use_proxies(http, settings)
    try:
        with explain_discord_failures(token, settings):
            async with asyncio.timeout(TIMEOUT_SECONDS):
                yield http
    except (AttributeError, KeyError, TypeError, ValueError):
        raise _not_discord(settings) from None
    finally:
        await http.close()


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
    return TokenRefused(f"Discord refused DISCORD_TOKEN{mistaken}; get a new token {WHERE_TO_GET}")


def _what_to_check(settings: Settings) -> str:
    advice = (
        "check KINGS_API_BASE" if settings.api_base else "check the network and discordstatus.com"
    )
    if proxy := proxy_for(Route.BASE, settings):
        return f"{advice}, and the proxy {proxy.origin()}, which NO_PROXY can bypass"
    return advice
