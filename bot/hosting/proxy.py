"""Reach Discord through the web proxy that HTTPS_PROXY names."""

import copy
import re
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
from discord.http import HTTPClient, Route
from yarl import URL

from bot.hosting.settings import Settings, SettingsError


def use_proxies(http: HTTPClient, settings: Settings) -> None:
    """For REST, answers to interactions and the gateway. Set `Route.BASE` first."""
    if not (settings.https_proxy or settings.http_proxy):
        return

    def route(client: HTTPClient, address: str) -> HTTPClient:
        proxy = proxy_for(address, settings)
        client.proxy = str(proxy) if proxy else None
        return client

    # discord.py has one proxy for everything, but the gateway's host may need another, or none.
    async def ws_connect(url: str, *, compress: int = 0) -> aiohttp.ClientWebSocketResponse:
        return await HTTPClient.ws_connect(route(copy.copy(http), url), url, compress=compress)

    route(http, Route.BASE).ws_connect = ws_connect  # type: ignore[method-assign]


def proxy_for(address: str, settings: Settings) -> URL | None:
    """The result may hold a password. Its `origin()` does not."""
    url = URL(address)
    name, setting = (
        ("HTTPS_PROXY", settings.https_proxy)
        if url.scheme in ("https", "wss")
        else ("HTTP_PROXY", settings.http_proxy)
    )
    # The standard library takes neither spaces for commas nor the star of *.example.com.
    exempt = {"no": re.sub(r"\*\.|\s+", ",", settings.no_proxy)}
    if setting is None or proxy_bypass_environment(f"{url.host}:{url.port}", exempt):
        return None
    if proxy := _parse(setting.get_secret_value()):
        return proxy
    raise SettingsError(
        f"{name} must look like http://host:3128 or http://user:password@host:3128, with any "
        f"symbols in the password percent-encoded; SOCKS is not supported. To use no proxy, "
        "set NO_PROXY=*"
    )


def _parse(text: str) -> URL | None:
    try:
        proxy = URL(text if "://" in text else f"http://{text}")
        f"{proxy.user}{proxy.password}".encode("latin-1")  # As aiohttp will.
        usable = proxy.scheme in ("http", "https") and proxy.host and proxy.port
    except ValueError:
        return None
    return proxy if usable and proxy.path_qs in ("", "/") and not proxy.fragment else None
