"""The quick edit sends what discord.py's own would, as a real HTTP server reads it."""

import json
from types import SimpleNamespace

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.http import handle_message_parameters

from bot.text.panel import Panel
from bot.ui.components import Button, Option, Select
from bot.ui.pages import Page, Picture, edit_arguments
from bot.ui.quick_edit import edit_original

PNG = bytes(range(256)) + b"\r\n\r\n--\r\n"
ROWS = ((Button("7♠", "a"),), Select("More…", "b", (Option("8♣", "c"),)))
PANEL = Panel("Title", 'Zoë "♠"\r\n--', (("Heading", "Text"),), "Footer", "Caption")


@pytest.fixture
async def wire(monkeypatch):
    """Gives an interaction, and the parts of each request. The first is rate limited."""
    requests = []

    async def receive(request):
        if request.content_type == "application/json":
            requests.append((await request.json(), None))
        else:
            form = await request.post()
            upload = form["files[0]"]
            with upload.file as file:
                requests.append((json.loads(form["payload_json"]), (upload.filename, file.read())))
        status = 429 if len(requests) == 1 else 200
        headers = {"Via": "1.1", "Content-Type": "application/json"}
        return web.Response(body=b'{"retry_after": 0}', status=status, headers=headers)

    app = web.Application()
    app.router.add_patch("/webhooks/1/token/messages/@original", receive)
    async with TestServer(app) as server, aiohttp.ClientSession() as session:
        monkeypatch.setattr(discord.http.Route, "BASE", str(server.make_url("")))
        client = SimpleNamespace(http=SimpleNamespace(proxy=None))
        interaction = SimpleNamespace(
            application_id=1, token="token", client=client, _session=session
        )
        yield interaction, requests


@pytest.mark.parametrize(
    "page",
    [Page("@everyone"), Page("", PANEL, Picture(lambda: PNG, "Alt"), ROWS, ping=(5,), ping_role=6)],
)
async def test_each_try_holds_what_discord_py_would_send(wire, page):
    interaction, requests = wire
    png = page.picture and page.picture.draw()
    await edit_original(interaction, page, png)
    theirs = handle_message_parameters(**edit_arguments(page, png))
    body = theirs.payload or json.loads(theirs.multipart[0]["value"])
    del body["tts"]  # Defaults, which an edit has no use for.
    for embed in body["embeds"]:
        embed.pop("flags", None)
    assert requests == [(body, png and ("kings.png", png))] * 2
