"""`/kings-admin check`: each line fails when Discord breaks that one assumption, and no other."""

import asyncio
import re
import sqlite3
from contextlib import closing
from copy import deepcopy
from io import BytesIO

import pytest
from PIL import Image
from simcord import BackendError
from simcord.http.router import dispatch

from bot.features.check import samples
from bot.text.language import language_names
from tests.support.play import start_game

LINES = 13


class Discord:
    """Adds two things that simcord lacks, nonces and joining by a mention, and can go wrong."""

    def __init__(self, world, admin):
        self.nonces = True
        self.pattern, self.fault = None, None
        self._by_nonce = {}
        self._places = {str(world.channel.id): "HERE", str(admin.dm.id): "DM"}

    def __call__(self, backend, method, path, **request):
        line = re.sub(r"\d+", lambda id_: self._places.get(id_[0], "N"), f"{method} {path}")
        body = request.get("json")
        broken = self.pattern and re.search(self.pattern, line)
        if broken and (answer := self.fault(backend, path, request)):
            return answer
        nonce = method == "POST" and self.nonces and body.get("enforce_nonce") and body["nonce"]
        answer = self._by_nonce.get(nonce) or dispatch(backend, method, path, **request)
        if nonce:
            self._by_nonce[nonce] = answer
        if line == "POST /channels/N/messages":
            for user_id in body["allowed_mentions"].get("users", ()):
                backend.add_thread_member(int(answer["channel_id"]), int(user_id))
        return answer


@pytest.fixture
def discord(world, admin, monkeypatch):
    monkeypatch.setattr("tests.support.simulation.gate.dispatch", discord := Discord(world, admin))
    return discord


async def check(admin, where=None):
    await admin.slash("kings-admin check", wait=10, where=where)
    return [message for message in admin.sees(where) if message.ephemeral][-1]


def marked(mark, answer):
    return re.findall(rf"(?m)^{mark} (.*?) · ", answer.text)


def download(answer):
    return answer.files["kings-check.txt"].decode()


def stored(world):
    with closing(sqlite3.connect(world.data_dir / "kings.db")) as database:
        return [row for row in database.iterdump() if '"notes"' not in row]


def refuse(status, code, when=lambda request: True):
    def fault(backend, path, request):
        if when(request):
            raise BackendError(status, code, "Refused, for Mod")

    return fault


def uploads(ending):
    return lambda request: any(f.filename.endswith(ending) for f in request.get("files") or ())


def drop(*fields, when=lambda request: True):
    def fault(backend, path, request):
        if when(request):
            for field in fields:
                if field == "embeds":
                    request["json"][field] = []
                else:
                    request["json"].pop(field, None)
            if "attachments" in fields:
                request["files"] = []

    return fault


def ignore(backend, path, request):
    return dispatch(backend, "GET", path)


def drop_mentions(backend, path, request):
    request["json"]["allowed_mentions"] = {"parse": []}


def other_commands(change):
    def fault(backend, path, request):
        change(commands := deepcopy(dispatch(backend, "GET", path)))
        return commands

    return fault


def add_one(commands):
    commands.append(commands[0] | {"name": "poker"})


def drop_an_option(commands):
    next(command for command in commands if command["name"] == "stats")["options"].pop()


POST_HERE, EDIT_HERE = "POST /channels/HERE/messages", "PATCH /channels/HERE/"
TOKEN_EDIT, FOLLOW_UP, COMMANDS = "PATCH .*@original", "POST /webhooks", "GET .*/commands"
BROKEN = [
    ("A board with a picture", POST_HERE, refuse(403, 50001), "code 50001.*kings-admin status"),
    ("A board with a picture", POST_HERE, refuse(400, 200000), "A filter.*AutoMod"),
    ("A board with a picture", POST_HERE, drop("embeds"), "has no picture"),
    ("A board with a picture", POST_HERE, drop("components"), "lacks its buttons"),
    ("An edit with the bot's token", EDIT_HERE, refuse(503, 0), "could not be reached.*again"),
    ("An edit with the bot's token", EDIT_HERE, ignore, "new text"),
    ("An edit with the bot's token", EDIT_HERE, drop("attachments"), "old picture"),
    ("An edit with an interaction's token", TOKEN_EDIT, refuse(400, 1, uploads("png")), "code 1"),
    (
        "An edit with an interaction's token",
        TOKEN_EDIT,
        drop("embeds", when=uploads("png")),
        "no picture",
    ),
    ("A private follow-up", FOLLOW_UP, refuse(404, 10015), "code 10015.*bug report"),
    ("A private follow-up", "PATCH /webhooks/.*/N$", refuse(404, 10008), "code 10008"),
    ("A private follow-up", FOLLOW_UP, drop("flags"), "whole channel"),
    ("A private follow-up", "PATCH /webhooks/.*/messages/N", ignore, "new text"),
    ("A GIF", TOKEN_EDIT, refuse(400, 40005, uploads("gif")), "code 40005"),
    ("A GIF", TOKEN_EDIT, drop("embeds", when=uploads("gif")), "no picture"),
    ("A repeated nonce", POST_HERE, drop("enforce_nonce"), "twice"),
    ("A DM", "POST /channels/DM/", refuse(403, 50278), "closed.*Privacy Settings"),
    ("An edit of a DM", "PATCH /channels/DM/", ignore, "new text"),
    ("A new thread", "POST .*/threads", refuse(400, 160006), "code 160006.*open threads"),
    ("Joining the thread", "POST /channels/N/", drop_mentions, "did not add you"),
    ("Archiving the thread", "PATCH /channels/N$", ignore, "nothing changed"),
    ("The registered commands", COMMANDS, other_commands(list.pop), "lacks these.*restarted"),
    ("The registered commands", COMMANDS, other_commands(add_one), "that I do not have"),
    ("The registered commands", COMMANDS, other_commands(drop_an_option), "versions: `/stats`."),
    ("Removing the test messages", "DELETE /channels/DM/", ignore, "nothing changed"),
    ("Removing the test messages", "DELETE /channels/N/", refuse(403, 50013), "code 50013"),
]


async def test_all_holds_nothing_is_left_and_no_game_is_touched(world, discord, admin, ann, bob):
    await start_game(world, ann, bob)
    await world.advance(15)
    before, seen, versions = stored(world), world.messages(), len(world.gate.versions)
    answer = await check(admin)

    assert answer.ephemeral and answer.text.startswith("No check failed.")
    assert len(re.findall(r"(?m)^✅ .* · \d+ ms$", answer.text)) == LINES
    assert admin.sees() == [*seen, answer] and not admin.dms and stored(world) == before
    posted = world.gate.versions[versions:]
    assert all(each.silent or each.ephemeral for each in posted)
    assert not any(each.labels for each in posted)
    [gif] = [each.files["kings.gif"] for each in posted if "kings.gif" in each.files]
    assert Image.open(BytesIO(gif)).n_frames == 2


async def test_each_line_fails_when_its_assumption_is_broken(world, discord, admin):
    """One bot serves them all, which also shows that a failed check spoils no later one."""
    for line, pattern, fault, explanation in BROKEN:
        discord.pattern, discord.fault = pattern, fault
        answer = await check(admin)
        assert answer.ephemeral and marked("❌", answer) == [line], answer.text
        assert answer.text.startswith("1 check failed.")
        for text in (answer.text, download(answer)):
            assert re.search(f"❌ {line}\n.*{explanation}.*\n.*(would|could) ", text), text
        assert "Mod" not in download(answer).replace("AutoMod", "")
        assert not re.search(r"\d{7}", download(answer))
        await world.advance(60)
    assert len({line for line, *_ in BROKEN}) == LINES


async def test_missing_permissions_are_named_and_what_needs_them_is_not_tried(
    world, discord, admin
):
    world.deny("embed_links", "create_public_threads")
    answer = await check(admin)
    assert marked("❌", answer) == ["A board with a picture", "A new thread"]
    assert len(marked("➖", answer)) == 4
    assert "I lack **Embed Links**" in answer.text and "**Create Public Threads**" in answer.text


async def test_it_says_what_it_could_not_read_back_or_remove(world, discord, admin):
    world.deny("read_message_history", "manage_threads")
    answer = await check(admin)
    assert marked("☑️", answer) == ["A board with a picture", "An edit with the bot's token"]
    assert "No check failed." in answer.text and "The empty thread stays" in answer.text


async def test_no_thread_is_tried_in_a_private_one(world, discord, admin):
    thread = world.add_private_thread([admin], with_bot=True)
    answer = await check(admin, where=thread)
    assert "No check failed." in answer.text and len(marked("➖", answer)) == 3


async def test_answer_arrives_when_its_own_way_is_what_fails(world, discord, admin):
    discord.pattern, discord.fault = TOKEN_EDIT, ignore
    assert "Pillow" in download(answer := await check(admin)) and admin.ephemerals == [answer]
    discord.pattern, discord.fault = ".", refuse(403, 400001, uploads(""))
    answer = await check(admin)
    assert answer.ephemeral and "4 checks failed." in answer.text and not answer.files


async def test_wrong_commands_are_registered_again_at_the_next_start(world, discord, admin):
    discord.pattern, discord.fault = COMMANDS, other_commands(add_one)
    await check(admin)
    requests = len(world.gate.requests)
    await world.restart()
    assert "PUT" in [request.method for request in world.gate.requests[requests:]]


async def test_fault_of_the_bots_own_is_a_line_too(world, discord, admin, errors, monkeypatch):
    monkeypatch.setattr(samples, "looping_gif", lambda frames: 1 / 0)
    with errors.expect("ZeroDivisionError") as logged:
        answer = await check(admin)
    assert marked("❌", answer) == ["A GIF"]
    assert re.search(r"incident=(\w+)", logged[0])[1] in answer.text


async def test_it_is_for_admins_one_at_a_time_and_not_too_often(world, discord, admin, ann):
    commands = await world.as_bot(world.bot.tree.fetch_commands())
    [command] = [each for each in commands if each.name == "kings-admin"]
    world.server.set_command_permissions(command.id, {ann.user: True})
    assert "Manage Server" in (await ann.slash("kings-admin check")).text
    other = world.add_member("Sam", admin=True)
    both = await asyncio.gather(*(who.slash("kings-admin check", wait=5) for who in (admin, other)))
    assert sorted("already running" in reply.text for reply in both) == [False, True]
    assert ["too often" in (await check(admin)).text for _ in range(3)] == [False, False, True]


async def test_longest_answer_fits_in_every_language_and_its_file_is_english(world, discord, admin):
    discord.pattern = "PATCH /channels|DELETE|GET .*(commands|members|@original)"
    discord.fault, discord.nonces = refuse(503, 0), False
    for admin.locale in language_names():
        answer = await check(admin)
        assert len(marked("❌", answer)) == 9 and "9 checks failed." in download(answer)
        assert ("9 checks failed." in answer.text) == admin.locale.startswith("en")
        await world.advance(60)
