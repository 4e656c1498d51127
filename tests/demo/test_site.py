"""The demo's site, asked what its page asks, with the real bot on the real clock."""

import asyncio
import json
import re
from functools import partial
from itertools import count

import aiohttp
import pytest
from simcord.components import walk_components

from bot.demo import guests
from bot.demo.screen import controls_seen
from bot.features.nights.service import Nights
from bot.text import language
from tests.support.made_up_language import LOCALE, translated, write_catalogue


@pytest.fixture
async def http(site):
    async with aiohttp.ClientSession(site.url, raise_for_status=True) as session:
        yield session


async def read_news(http):
    async with http.get("/news") as news:
        return json.loads((await news.content.readline()).removeprefix(b"data:"))


class Tab:
    """One pane as a browser holds it. `shown` changes only when it is read again."""

    def __init__(self, http, capability):
        self.http = http
        self.headers = {"X-Simcord-Capability": capability}
        self.sequence = count(1)

    @classmethod
    async def open(cls, http, seat, place):
        seats = (await read_news(http))["seats"]
        tab = cls(http, seats[seat]["panes"][place]["url"].partition("#")[2])
        tab.shown = await tab.ask("POST", "/api/pages", {})
        tab.headers["X-Simcord-Context"] = tab.shown["context"]["id"]
        return tab

    async def ask(self, method, path, body=None):
        async with self.http.request(method, path, json=body, headers=self.headers) as response:
            return await response.json()

    async def until(self, words):
        async with asyncio.timeout(60):
            while words not in json.dumps(self.shown["messages"], ensure_ascii=False):
                await asyncio.sleep(0.02)
                self.shown = await self.ask("GET", "/api/state")

    def control(self, label):
        rows = [row for message in self.shown["messages"].values() for row in message["components"]]
        return next(item for item in walk_components(rows) if item.get("label") == label)

    async def press(self, control):
        sequence = next(self.sequence)
        action = {
            "protocol_version": 3,
            "kind": "click",
            "sequence": sequence,
            "request_id": str(sequence),
            "generation": self.shown["context"]["generation"],
            "bot_generation": self.shown["botGeneration"],
            "published_revision": self.shown["publishedRevision"],
            "control_key": control["control_key"],
            "target_id": control["control_key"].split(":")[1],
        }
        receipt = await self.ask("POST", "/api/action", action)
        assert receipt["acknowledgement"] in ("acknowledged", "deferred"), receipt


async def test_a_game_shows_by_itself_and_a_late_press_keeps_its_meaning(site, http):
    channel, dm = [await Tab.open(http, 0, place) for place in ("channel", "dm")]
    await channel.until("Add computer")
    await channel.press(channel.control("Add computer"))
    await channel.until("Computer (easy)")
    leave = channel.control("Leave")
    await channel.press(channel.control("Start"))

    await dm.until('"Draw"')
    await dm.until('"#kings-corner"')
    [picture] = [asset for asset in dm.shown["assets"].values() if asset["displayReady"]]
    async with http.get(f"/api/assets/{picture['id']}", headers=dm.headers) as response:
        assert (await response.read()).startswith(b"\x89PNG")

    # The board has another button where the lobby had Leave.
    await channel.until("My hand")
    heard = []
    site.env.backend.subscribers.append(lambda _, event: heard.append(event.get("data")))
    await channel.press(leave)
    assert heard[0]["custom_id"] == leave["custom_id"]


async def test_both_seats_can_press_at_once_and_each_sees_only_its_own(http):
    first, second = [await Tab.open(http, seat, "channel") for seat in (0, 1)]
    await asyncio.gather(first.until("Join"), second.until("Join"))
    assert not any(message["ephemeral"] for message in second.shown["messages"].values())
    await asyncio.gather(
        first.press(first.control("Add computer")), second.press(second.control("Join"))
    )
    await first.until("3 of 6")


async def test_a_thread_that_the_bot_makes_has_a_pane_and_its_mention_is_a_link(site, http):
    channel = await Tab.open(http, 1, "channel")
    await site.people[1].slash(site.env.channel, "kings new")
    await channel.until("new thread")
    await channel.press(channel.control("Open it in a new thread"))
    await channel.until("You are seated")
    seat = (await read_news(http))["seats"][1]
    place = seat["tip"]["pane"]
    assert list(seat["panes"]) == ["channel", "dm", place]
    link = f'"href": "https://discord.com/channels/{site.env.server.id}/{place}"'
    assert link in json.dumps(channel.shown["messages"])

    thread = await Tab.open(http, 1, place)
    await thread.until("Add computer")
    await thread.press(thread.control("Add computer"))
    await thread.until("2 of 6")


async def test_guests_take_an_invitation_sign_up_for_a_night_and_play(site, http, monkeypatch):
    monkeypatch.setattr(guests, "_PAUSE_SECONDS", 0.1)
    channel, host = await Tab.open(http, 0, "channel"), site.people[0]
    await http.post("/api/guests", data="4", headers=channel.headers)
    await host.slash(site.env.channel, "kings invite", player=site.guests.members[1])
    await channel.until("2 of 6")

    await host.slash(site.env.channel, "kings-night new")
    services = site.env.bot.services

    async def until(condition):
        async with asyncio.timeout(60):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    await until(lambda: [len(night.entrants) for night in services[Nights]] == [4])
    await host.slash(site.env.channel, "kings-night start")
    await until(lambda: any(all(seat.turns for seat in table.seats) for table in services.tables))
    lobby, dealt = ({person.name for person in table.people.values()} for table in services.tables)
    assert lobby == {"Player 1", "Guest 2"} and dealt == {f"Guest {n}" for n in (1, 2, 3, 4)}


async def test_a_guest_looks_too_and_is_ready(site, http, monkeypatch):
    monkeypatch.setattr(guests, "_PAUSE_SECONDS", 0.1)
    dm, host = await Tab.open(http, 0, "dm"), site.people[0]
    await http.post("/api/guests", data="1", headers=dm.headers)
    await host.slash(site.env.channel, "kings find")
    await dm.until("I have found you a game")
    assert site._guide.tip_for(0).text == "Press *Ready* to play."
    seen = controls_seen(site.env.backend, host.user.dm_channel.id, host.id)
    await guests._press(host.user, next(each for each in seen if each.action == "find-ready"))
    await dm.until("Your cards")
    assert {person.name for person in site.env.bot.services.tables.get(2).people.values()} == {
        "Player 1",
        "Guest 1",
    }


@pytest.fixture
def catalogue(tmp_path, monkeypatch):
    write_catalogue(tmp_path)
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    language.language_for.cache_clear()
    yield
    language.language_for.cache_clear()


async def test_the_language_switch_reaches_the_server_the_person_and_the_commands(
    catalogue, site, http
):
    async def described():
        await channel.ask("GET", "/api/state")
        return [
            one["description"] for one in (await channel.ask("GET", "/api/commands"))["entries"]
        ]

    channel, dm = [await Tab.open(http, 0, place) for place in ("channel", "dm")]
    english = await described()
    assert (await read_news(http))["language"]["offered"] == {"en-US": "English", "el": "Ελληνικά"}
    await http.post("/api/language", data=LOCALE, headers=channel.headers)
    assert await described() == list(map(translated, english))
    await channel.press(channel.control("Add computer"))
    await channel.until(translated("Host: remove someone…"))
    assert f"*{translated('Start')}*" in (await read_news(http))["seats"][0]["tip"]["text"]
    await site.people[0].user.slash("kings solo")
    await dm.until(translated("The cards are dealt."))

    await site.people[0].slash(site.env.channel, "kings leave")
    await site.people[1].slash(site.env.channel, "kings new")
    await channel.until("Player 2")
    await http.post("/api/language", data="en-US", headers=channel.headers)
    assert await described() == english
    await channel.until("Add computer")


async def test_a_menu_takes_only_what_it_offers_and_only_from_the_page(http):
    tab, before = await Tab.open(http, 0, "dm"), await read_news(http)
    for menu, bad in [("language", "tlh"), ("guests", "14")]:
        post = partial(http.post, f"/api/{menu}", raise_for_status=False)
        wrong, stranger = await post(data=bad, headers=tab.headers), await post(data="3")
        assert (wrong.status, stranger.status) == (400, 401)
        assert "Choose one of" in await wrong.text()
        assert (await read_news(http))[menu] == before[menu]


async def test_everything_that_the_pages_name_is_served(http):
    named, served = {"/", "/pane"}, {}
    while named - served.keys():
        path = (named - served.keys()).pop()
        async with http.get(path) as response:
            served[path] = response.content_type
            if path in ("/", "/pane") or path.startswith("/demo/"):
                named |= set(re.findall(r'"(/[\w/.-]+\.\w+)(?:\?stock)?"', await response.text()))
    assert {"/demo/focus.js", "/session.js", "/card-fonts/DejaVuSans-Bold.ttf"} < served.keys()
    assert {kind for path, kind in served.items() if path.endswith(".js")} == {"text/javascript"}


async def test_another_host_name_or_an_unknown_pane_is_refused(http):
    elsewhere = await http.get("/news", headers={"Host": "example.test"}, raise_for_status=False)
    unknown = await http.get("/api/state", raise_for_status=False)
    line = await http.post("/api/command-line", data="/stats", raise_for_status=False)
    assert (elsewhere.status, unknown.status, line.status) == (403, 401, 401)


async def test_the_admins_check_finds_no_fault(site):
    await site.people[0].slash(site.env.channel, "kings-admin check")
    report = ""
    async with asyncio.timeout(30):
        while "Archiving the thread" not in report:
            await asyncio.sleep(0.05)
            messages = site.env.backend.messages[site.env.channel.id].values()
            report = str([message.embeds for message in messages if message.attachments])
    assert "✅ A repeated nonce" in report and "✅ Joining" in report and "❌" not in report
