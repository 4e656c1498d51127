"""What an earlier release left behind: its database, and controls that today's bot may not post."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from discord import ComponentType, InteractionType
from simcord import actors
from simcord.backend.serializers import message_payload

RELEASES = Path(__file__).parents[1] / "releases"


async def start_from(world, release, then=""):
    """Restart the bot on a release's database, whose players are the members of the same names."""
    async with world.stopped():
        for file in world.data_dir.glob("kings.db*"):
            file.unlink()
        with closing(
            sqlite3.connect(world.data_dir / "kings.db", isolation_level=None)
        ) as database:
            database.executescript((RELEASES / f"{release}.sql").read_text("utf-8"))
            # simcord numbers users after commands, so each new command changes their ids.
            database.execute("UPDATE players SET user_id = -user_id")
            ids = [(user.id, user.name) for user in world.env.backend.users.values()]
            database.executemany("UPDATE players SET user_id = ? WHERE name = ?", ids)
            database.executescript(then)


async def choose_by_id(person, custom_id, value, on):
    """Pick from a select that the message `on` need not have."""
    options = [{"label": value, "value": value}]
    select = {"type": ComponentType.select.value, "custom_id": custom_id, "options": options}
    return await person.choose(value, _with_only(select, on))


async def choose_user_by_id(person, custom_id, user, on):
    select = {"type": ComponentType.user_select.value, "custom_id": custom_id}
    return await person.choose_user(user, on=_with_only(select, on))


async def submit_by_id(world, person, custom_id, answers, on):
    """Send a form that was opened from `on`. A list is ticked boxes, and a string one choice."""

    def field(name, answer):
        ticked = isinstance(answer, list)
        kind = ComponentType.checkbox_group if ticked else ComponentType.select
        control = {"type": kind.value, "custom_id": name, "values": answer if ticked else [answer]}
        return {"type": ComponentType.label.value, "component": control}

    sending = actors._dispatch_actor_interaction(
        person.actor(on.channel_id),
        InteractionType.modal_submit.value,
        world.channel_with_id(on.channel_id),
        {"custom_id": custom_id, "components": [field(*each) for each in answers.items()]},
        extra={"message": message_payload(world.env.backend, on.raw)},
        source_message_id=on.id,
    )
    return await person._act(sending, None)


def _with_only(control, message):
    row = {"type": ComponentType.action_row.value, "components": [control]}
    return replace(message, raw=replace(message.raw, components=[row]))
