"""Plays the named scenarios on one tree, and prints a line of JSON for each: all that was sent.

A transcript is a list of steps, and a step is a list of lines: what a person did, and then each
request up to the next such act. Requests to different places race each other, so they are sorted
by place, and keep their order only within it.
"""

import asyncio
import gc
import hashlib
import json
import logging
import re
import sys
import traceback
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from logging.handlers import BufferingHandler
from unittest.mock import patch

from simcord.components import walk_components

from benchmarks.comparison.scenarios import SCENARIOS
from tests.support.simulation.world import SimulatedDiscord

_ID = re.compile(r"\b(?:simcord_interaction_)?(\d{18,19})\b")
_SUBCOMMANDS = (1, 2)


@dataclass
class Request:
    second: int
    """Counted from the start of its step."""
    method: str
    path: str
    fields: dict


@dataclass
class Step:
    act: str
    at: float
    requests: list = field(default_factory=list)


class Recorder:
    """Stands between the bot and the simulated Discord."""

    def __init__(self, world):
        self._world, self._backend = world, world.env.backend
        self._names, self._counts = {self._backend.application_id: "the bot"}, Counter()
        self.steps = [Step("The start", world.now)]
        self._backend.subscribers.insert(0, self._hear)

    def __call__(self, backend, method, path, **request):
        step, fields = self.steps[-1], _body(request.get("json"), new=method == "POST")
        fields |= {key: request[key] for key in ("params", "reason") if request.get(key)}
        fields |= {file.filename: _contents(file) for file in request.get("files") or ()}
        step.requests.append(Request(int(self._world.now - step.at + 0.001), method, path, fields))
        try:
            return self._world.gate(backend, method, path, **request)
        except Exception as error:
            fields["refused"] = str(error)
            raise
        finally:
            self._name_new_things()

    def transcript(self):
        return [self._lines(step) for step in self.steps]

    def _hear(self, event, payload):
        self._name_new_things()
        if event == "INTERACTION_CREATE":
            interaction, number = self._backend.interactions[int(payload["id"])], len(self.steps)
            self._names[interaction.id] = f"step {number}"
            act = f"{interaction.user_id} in {interaction.channel_id}: {_describe(payload)}"
            self.steps.append(Step(f"Step {number}, {act}", self._world.now))

    def _name_new_things(self):
        """Ids depend on how many were given out before, and so on races. Names do not."""
        backend, names = self._backend, self._names
        roles = (role for guild in backend.guilds.values() for role in guild.roles.values())
        for thing in (*backend.users.values(), *backend.guilds.values(), *roles):
            names.setdefault(thing.id, thing.name)
        for channel in backend.channels.values():
            if channel.id not in names:
                people = " ".join(names[user] for user in channel.recipient_ids)
                names[channel.id] = self._numbered(channel.name or f"DM of {people}")
            for message in reversed(backend.messages.get(channel.id, {}).values()):
                if message.id in names:
                    break
                kind = "private message" if message.is_ephemeral else "message"
                names[message.id] = self._numbered(f"{names[channel.id]}, {kind}")

    def _numbered(self, name):
        self._counts[name] += 1
        return name if self._counts[name] == 1 else f"{name} {self._counts[name]}"

    def _named(self, text):
        return _ID.sub(lambda found: f"‹{self._names.get(int(found[1]), 'an id')}›", text)

    def _place(self, request):
        """An interaction, a channel, or the person with whom a DM is opened."""
        parts = request.path.split("/")
        if parts[1] in ("interactions", "webhooks"):
            return f"0 {self._named(parts[3])}"
        return self._named(f"1 {request.fields.get('recipient_id', parts[2])}")

    def _lines(self, step):
        lines = [step.act]
        for request in sorted(step.requests, key=self._place):
            lines.append(f"  +{request.second} s {request.method} {request.path}")
            lines += (f"    {line}" for line in _flattened("", request.fields))
        return [self._named(line) for line in lines]


def _describe(interaction):
    data = interaction["data"]
    if "name" in data:
        return f"/{_typed(data)}"
    controls = walk_components(interaction["message"].get("components", []))
    used = next((each for each in controls if each.get("custom_id") == data["custom_id"]), {})
    label = used.get("label") or used.get("placeholder") or "a form"
    return " ".join([label, *data.get("values", ())])


def _typed(node):
    if "value" in node:
        return f"{node['name']}:{node['value']}"
    return " ".join([node["name"], *map(_typed, node.get("options") or ())])


def _body(body, *, new):
    """In a `new` message, an empty list means the same as none. In an edit it clears."""
    if isinstance(body, list):
        return {"commands": _by_name(body)}
    fields = deepcopy(body or {})
    for part, name in ((fields, "embeds"), (fields.get("allowed_mentions", {}), "users")):
        if new and part.get(name) == []:
            del part[name]
    return fields | {"nonce": "given"} if "nonce" in fields else fields


def _by_name(commands):
    """Discord sorts commands and subcommands itself. Options are shown in their given order."""

    def definition(command):
        options = command.get("options") or []
        nested = options and options[0]["type"] in _SUBCOMMANDS
        return command | {"options": _by_name(options)} if nested else command

    return {command["name"]: definition(command) for command in commands}


def _contents(file):
    data = file.fp.read()
    file.reset()
    if file.filename.endswith(".json"):
        return json.loads(data)
    return data.decode() if file.filename.endswith(".csv") else hashlib.sha256(data).hexdigest()


def _flattened(path, value):
    """A line for each value, and for each line of a text. A button or an option takes just one."""
    if isinstance(value, dict) and value and not ("label" in value and "component" not in value):
        for key in sorted(value):
            yield from _flattened(f"{path}.{key}" if path else key, value[key])
    elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
        for number, item in enumerate(value):
            yield from _flattened(f"{path}[{number}]", item)
    else:
        for part in value.split("\n") if isinstance(value, str) else [value]:
            yield f"{path}: {json.dumps(part, ensure_ascii=False, sort_keys=True)}"


async def record(scenario):
    errors, faults = BufferingHandler(sys.maxsize), []
    errors.setLevel(logging.ERROR)
    logging.getLogger().addHandler(errors)
    async with SimulatedDiscord() as world:
        recorder = Recorder(world)
        with patch("simcord.http.router.dispatch", recorder):
            try:
                await scenario(world)
            except Exception:
                faults.append(f"the script could not go on.\n{traceback.format_exc()}")
    logging.getLogger().removeHandler(errors)
    return {
        "steps": recorder.transcript(),
        "requests": sum(len(step.requests) for step in recorder.steps),
        "faults": [*map(errors.format, errors.buffer), *faults],
    }


def main(*names):
    gc.set_threshold(20_000, 20, 20)  # The simulated Discord makes many short-lived objects.
    for name in names:
        print(json.dumps(asyncio.run(record(SCENARIOS[name]))), flush=True)
