"""Every control that a release posted still does what it did. controls.txt has them all."""

import json
import re

import pytest

from bot.engine.presets import PRESETS
from tests.support.decks import Dealer
from tests.support.releases import (
    RELEASES,
    choose_by_id,
    choose_user_by_id,
    start_from,
    submit_by_id,
)


def read_scenes():
    scenes = {}
    for line in (RELEASES / "controls.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            lines = scenes[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            lines.append(line)
    return scenes


class Scene:
    def __init__(self, world):
        self.world = world
        names = ("Ann", "Bob", "Cat", "Dan", "Mod")
        self.people = {name: world.add_member(name, admin=name == "Mod") for name in names}

    async def play(self, line):
        """Gives all that came of it as text, and the words that the line expects."""
        versions, form = self.world.gate.versions, []
        earlier, (first, *fragments) = len(versions), re.split(r"\s*\|\s*", line)
        match first.split(maxsplit=1):
            case ["database", release]:
                await start_from(self.world, release)
            case ["deck", cards]:
                self.world._dice = Dealer(cards)
                self.world._load_dice()
            case ["wait", seconds]:
                await self.world.advance(int(seconds))
            case _:
                place, action, *fragments = fragments
                assert fragments or action.startswith("/"), f"{line}\nexpects nothing."
                form = _form(await self._act(self.people[first], place, action))
        shown = (piece for each in versions[earlier:] for piece in (each.text, *each.files))
        return "\n".join([*shown, *form]), fragments

    async def _act(self, person, place, action):
        """A simulated person fails the test if what they do is not acknowledged."""
        custom_id, _, value = action.partition(" = ")
        if action.startswith("/"):
            options = json.loads(value or "{}")
            named = {k: self.people[v[1:]] for k, v in options.items() if str(v).startswith("@")}
            return await person.slash(custom_id[1:], **options | named)
        message = self._message(person, place)
        if value.startswith("{"):
            return await submit_by_id(self.world, person, custom_id, json.loads(value), message)
        if value.startswith("@"):
            return await choose_user_by_id(person, custom_id, self.people[value[1:]], message)
        if value:
            return await choose_by_id(person, custom_id, value, message)
        return await person.click_id(custom_id, message)

    def _message(self, person, place):
        world, public = self.world, self.world.messages()
        threads = [each for each in world.env.backend.channels.values() if each.thread_metadata]
        return {
            "board": [m for m in public if any(_is_board(embed) for embed in m.embeds)],
            "public": public,
            "private": person.ephemerals,
            "dm": person.dms,
            "thread": threads and world.messages(world.channel_with_id(threads[-1].id)),
        }[place][-1]

    async def refusal_of_an_unknown_control(self):
        """Asked for, not quoted, so that a change of its words cannot blind the test."""
        stranger = self.world.add_member("Stranger")
        message = (await stranger.slash("kings hand")).message
        return (await stranger.click_id("k1:no-such-control", message)).text


def _is_board(embed):
    return "Kings in the Corner" in (embed.title or "")


def _form(reply):
    options = (option for field in reply.form.values() for option in field.get("options", ()))
    values = (option["value"] for option in options if option.get("default"))
    chosen = sorted(word for value in values if value not in PRESETS for word in value.split())
    return [f"form({' '.join(chosen)})"] if reply.form else []


@pytest.mark.parametrize("lines", read_scenes().values(), ids=list(read_scenes()))
async def test_the_controls_of_each_release_do_what_they_did(world, errors, lines):
    scene = Scene(world)
    refusal = await scene.refusal_of_an_unknown_control()
    for line in lines:
        shown, fragments = await scene.play(line)
        errors.check()
        assert refusal not in shown, f"{line}\nwas refused as an older version's."
        for fragment in fragments:
            words = fragment.removeprefix("not ").replace(r"\n", "\n")
            if (words in shown) == fragment.startswith("not "):
                pytest.fail(f"{line}\nfails at {fragment!r}. It showed:\n{shown}", pytrace=False)


async def test_every_control_has_a_frozen_id(world):
    """A new control needs a line in controls.txt."""
    lines = "\n".join(line for scene in read_scenes().values() for line in scene)
    assert set(re.findall(r"\| k1:([\w-]+)", lines)) == set(world.bot._router._routes)
