"""How the scenarios' people play. They go by the labels on their screens, and nothing else."""

import re
from collections import deque

_MOVE = re.compile(r".+ (·|→) ([NS]?[EW]|[NS]|corner)|Joker: .+")
_MOST_STEPS = 400


def gather(world, names):
    """Mod is an admin."""
    return [world.add_member(name, admin=name == "Mod") for name in names.split()]


def hand(person):
    """The newest hand on a person's screen."""
    return next((m for m in person.screen() if m.private and "Your cards" in m.text), None)


def moves(person):
    """The labels of the moves on offer, with Draw or Pass last."""
    if not (shown := hand(person)):
        return []
    options = [label for menu in shown.selects if not menu.disabled for label in menu.options]
    closing = [label for label in shown.labels if label in ("Draw", "Pass")]
    return [*filter(_MOVE.fullmatch, shown.labels), *options, *closing]


async def use(person, label, message):
    """Press the button or pick the option that has this label."""
    return await (person.click if label in message.labels else person.choose)(label, message)


async def move(person):
    """Make the first move on offer. False if there is none."""
    if offered := moves(person):
        await use(person, offered[0], hand(person))
    return bool(offered)


async def play(world, people, until):
    """Everyone moves when they can, until the condition holds."""
    queue = deque(people)
    for _ in range(_MOST_STEPS):
        if until():
            return
        for _ in range(len(queue)):
            queue.rotate(-1)
            if await move(queue[-1]):
                break
        else:
            await world.advance(3)
    raise AssertionError(f"{people} played on and on")


def can_press(person, label):
    """A condition: that button is on the person's screen."""
    return lambda: person.button(label)


def has_a_play(person):
    """A condition: the person can do more than draw or pass."""
    return lambda: len(moves(person)) > 1


def said(world, words):
    """A script uses this to check that it got to where it was meant to."""
    return any(words in version.text for version in reversed(world.gate.versions))


async def finish_a_round(world, host, *guests, **options):
    await host.slash("kings new", **options)
    for guest in guests:
        await guest.click("Join")
    await host.click("Start")
    await play(world, [host, *guests], can_press(host, "Rematch"))


async def set_match(person, button, scoring, target):
    """Through the form of rules, in which 1.1.0 has a field for each of the two."""
    form = await person.click(button)
    apart = {"Scoring": scoring, "Length": str(target)}
    together = {"Scoring and length": f"{scoring} {target}"}
    await person.submit(form, apart if "Length" in form.form else together)
