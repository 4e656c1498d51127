"""What the people do. They know no command and no control but those that Discord shows them."""

import asyncio
import re
from collections import Counter, defaultdict, deque
from contextlib import suppress

from discord import ButtonStyle
from simcord import BackendError, SetupError
from simcord.interactions import command_leaves

from tests.support.simulation.messages import ShownButton
from tests.support.simulation.replies import InteractionReply
from tests.whole_bot.inputs import Inputs

# A screen gives its way forward a colour. Following that is what brings games to their ends.
_APPEAL = {ButtonStyle.primary: 30, ButtonStyle.success: 30, ButtonStyle.danger: 0.05}
_APPEAL_OF_A_MENU, _APPEAL_OF_THE_REST, _APPEAL_OF_WAITING = 2, 0.2, 4
_ON_SCREEN, _ENOUGH_TABLES = 40, 2


def controls_on(message):
    shown = (*message.buttons, *message.selects, *message.user_selects)
    return [control for control in shown if control.custom_id and not control.disabled]


def name_of(custom_id):
    return custom_id.split(":")[1]


def _identity(control):
    """A coloured button is worth pressing again once its message has changed. The rest are not."""
    if isinstance(control, ShownButton):
        return (
            control.custom_id,
            control.message if control.style in _APPEAL else control.message.id,
        )
    return control.custom_id, control.message.id, *control.options.values()


class Crowd:
    def __init__(self, town, rng, tally, note):
        self.town, self.rng, self.tally, self.note = town, rng, tally, note
        self._inputs = Inputs(town, rng)
        self._newest = {}
        """The messages with controls that changed last, by id, each with those who can see it."""
        self._tried = defaultdict(set)
        self._opened = Counter()
        """By control: the presses that opened a table."""
        self._old = deque(maxlen=3000)
        self._to_run = []

    def see(self, message):
        self._newest.pop(message.id, None)
        if controls := controls_on(message):
            people = [person for person in self.town.people if self.town.can_press(person, message)]
            self._newest[message.id] = (message, people)
            self._old.append(message)
            self._inputs.numbers += re.findall(r":(\d+)", controls[0].custom_id)[:1]
            self.tally.shown.update(name_of(control.custom_id) for control in controls)
        if len(self._newest) > _ON_SCREEN:
            del self._newest[next(iter(self._newest))]

    def commands(self):
        roots = self.town.backend.commands[None].values()
        return {" ".join(path): leaf for root in roots for path, leaf in command_leaves(root)}

    async def play_on(self):
        """Press what is new and looks like the way forward. False if nothing tempts anyone."""
        offers, weights, busy = [], [], self.tally.open_tables() >= _ENOUGH_TABLES
        for message, people in self._newest.values():
            for control in controls_on(message) if self.town.exists(message) else ():
                tried = self._tried[_identity(control)]
                if left := [person for person in people if person not in tried]:
                    offers.append((left, control))
                    weights.append(self._appeal(control, busy) * len(left) / len(people))
        if self.rng.random() * (sum(weights) + _APPEAL_OF_WAITING) >= sum(weights):
            return False
        ((people, control),) = self.rng.choices(offers, weights)
        self._tried[_identity(control)].add(person := self.rng.choice(people))
        if self.town.can_press(person, control.message):
            await self._press(person, control)
        return True

    def _appeal(self, control, busy):
        name = name_of(control.custom_id)
        opens_tables = self._opened[name] > self.tally.saved[name] / 2
        if (busy and opens_tables) or self.tally.is_in_the_way(name):
            return _APPEAL_OF_THE_REST
        if isinstance(control, ShownButton):
            return _APPEAL.get(control.style, _APPEAL_OF_THE_REST) * self.tally.share_that_saved(
                name
            )
        return _APPEAL_OF_A_MENU * self.tally.share_that_saved(name)

    async def press_anything(self):
        """Of the controls on screen, the one that has been pressed least."""
        messages = [message for message, _ in self._newest.values()]
        if offers := self._offers(messages):
            await self._press(*self._least_pressed(offers))

    async def press_something_old(self):
        """A control on a version of a message that has since been edited, or deleted."""
        recent = list(self._old)[-self.rng.choice((10, 100, 3000)) :]
        if offers := self._offers(self.rng.sample(recent, min(5, len(recent)))):
            await self._press(*self.rng.choice(offers))

    async def press_twice(self):
        if offers := self._offers(list(self._old)[-3:]):
            press = self.rng.choice(offers)
            await asyncio.gather(self._press(*press), self._press(*press))

    async def press_at_once(self):
        offers = self._offers(list(self._old)[-self.rng.choice((1, 4)) :])
        presses = self.rng.sample(offers, min(len(offers), self.rng.randint(2, 4)))
        await asyncio.gather(*(self._press(*press) for press in presses))

    async def run_command(self):
        """Each command has its turn before any has another."""
        names = list(self.commands())
        self._to_run = self._to_run or self.rng.sample(names, len(names))
        await self.run(self._to_run.pop())

    async def run_command_together(self):
        """Everyone who can runs one command at once, in one place, as a pause needs."""
        name, definition = self.rng.choice(list(self.commands().items()))
        where = self._somewhere(self.rng.choice(self.town.people))

        async def run(person):
            with suppress(SetupError):
                person.check_offered(name, where)
                await self._run(
                    person, where, name, await self._inputs.options(person, where, name, definition)
                )

        await asyncio.gather(
            *(run(one) for one in self.town.people if self.town.can_act(one, where.id))
        )

    async def _run(self, person, where, name, options):
        self.note(f"{person} runs /{name} {options!r:.200} in {where.id}")
        result = await person.slash(name, where=where, **options)
        self.tally.commands[name] += 1
        return result

    async def begin_short(self, ending):
        people, onward = ending.company or (1, None)
        name, answers = ending.form or (onward, None)
        for _ in range(people):
            person = await self.run(ending.command, ending.short)
            if person and name:
                await self.town.world.advance(2)
                offers = self._offers(message for message, _ in reversed(self._newest.values()))
                own = (c for one, c in offers if one is person and name_of(c.custom_id) == name)
                if control := next(own, None):
                    await self._press(person, control, answers)

    async def run(self, name, options=None):
        """With any options, unless they are given. Gives the person who ran it."""
        for _ in range(30):
            person = self.rng.choice(self.town.people)
            where = self._somewhere(person) if options is None else self._quiet_place(person)
            with suppress(SetupError):  # Discord does not offer it to that person, or there.
                person.check_offered(name, where)
                given = options
                if given is None:
                    given = await self._inputs.options(person, where, name, self.commands()[name])
                result = await self._run(person, where, name, given)
                if options is None:
                    await self._follow_up(person, result)
                return person
        return None

    def _somewhere(self, person):
        """Half of the time, where something has just happened."""
        places = [*self.town.places_of(person), person.dm]
        lively = [message.channel_id for message, _ in self._newest.values()][-10:]
        near = [place for place in places if place.id in lively]
        return self.rng.choice(near if near and self.rng.random() < 0.5 else places)

    def _quiet_place(self, person):
        """The channel that has been silent longest, where a new game is in nobody's way."""
        channels = [each for each in self.town.places_of(person) if not self.town.is_thread(each)]
        latest = {message.channel_id: message.id for message in self._old}
        return min(channels, key=lambda each: latest.get(each.id, 0), default=person.dm)

    async def _follow_up(self, person, result):
        world = self.town.world
        while result and self.rng.random() < 0.6:
            await world.advance(1)
            answers = world.gate.by_token[result._interaction.token].values()
            offers = [offer for offer in self._offers(answers) if offer[0] is person]
            result = offers and await self._press(*self._least_pressed(offers))

    def _offers(self, messages):
        return [
            (person, control)
            for message in messages
            for person in self.town.people
            if self.town.can_press(person, message)
            for control in controls_on(message)
        ]

    def _least_pressed(self, offers):
        weights = [(1 + self.tally.controls[name_of(c.custom_id)]) ** -2 for _, c in offers]
        return self.rng.choices(offers, weights)[0]

    async def _press(self, person, control, answers=None):
        name, saves, tables = (
            name_of(control.custom_id),
            self.tally.saves(),
            self.tally.open_tables(),
        )
        if isinstance(control, ShownButton):
            what, press = "", person.click(control)
        elif control.options:
            what = self.rng.choice(list(control.options.values()))
            press = person.choose(what, control)
        else:
            what = self.rng.choice(self.town.people)
            press = person.choose_user(what, on=control.message)
        self.note(f"{person} presses {control.custom_id} {what} in {control.message.channel_id}")
        result = await press
        self.tally.controls[name] += 1
        self.tally.saved[name] += self.tally.saves() != saves
        self._opened[name] += self.tally.open_tables() > tables
        return await self._submit(person, result, answers) if result.modal else result

    async def _submit(self, person, opened, answers):
        form = InteractionReply([], opened)
        answers = answers or self._inputs.form(form.form)
        await self.town.world.advance(self.rng.choice((0, 1, 10)))
        with suppress(SetupError, BackendError):  # Its message has gone meanwhile.
            self.note(f"{person} submits {opened.modal['custom_id']} {answers!r:.200}")
            result = await person.submit(form, answers)
            self.tally.controls[name_of(opened.modal["custom_id"])] += 1
            return result
        return None
