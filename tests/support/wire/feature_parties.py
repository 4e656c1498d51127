"""People whose tables are dealt for them, by a game night or by `/kings find`, again and again."""

import time
from dataclasses import dataclass, field

from tests.support.wire.finder import press_ready, ready_button
from tests.support.wire.players import Party, offer_of, offers

_TRY_AGAIN = 1.5
"""Seconds. What is pressed while the bot is down is lost."""


@dataclass(eq=False)
class DealtParty(Party):
    """They look only at their DMs while they play."""

    watches_boards = False
    tried_at: float = 0.0

    def _see(self, message):
        if message.only_for or message.channel is self.channel:
            return
        for offer in offers(message):
            if not (offer.is_move or offer.action == "review"):
                continue
            if offer.table_id not in self.table_ids:
                self.table_ids.append(offer.table_id)
            if offer.is_move:
                earlier = self.furthest.get(offer.table_id, 0)
                self.furthest[offer.table_id] = max(offer.position, earlier)
            elif "Game over" in message.text:
                self.endings[offer.table_id] = [message]

    def _choice(self, player):
        return next(iter(player.moves), None) or self._ready(player)

    def press_next(self):
        if time.monotonic() > self.tried_at + _TRY_AGAIN and self._get_dealt():
            self.tried_at = time.monotonic()
        return super().press_next()

    def _get_dealt(self):
        """Take the next step towards a table, if one is needed. Says whether one was taken."""
        raise NotImplementedError


@dataclass(eq=False)
class NightParty(DealtParty):
    """The first of them opens a night of one game, and another when it is over."""

    def _get_dealt(self):
        public = [message for message in self.channel.messages.values() if not message.only_for]
        nights = [message for message in public if "Game night" in message.text]
        host = self.players[0].user
        if nights and (start := offer_of(nights[-1], "night-start")):
            join, night = offer_of(start.message, "night-join"), start.message
            absent = [p.user for p in self.players if p.user.name not in night.text]
            for user in absent:
                self.discord.press(user, night, join.control)
            return absent or self.discord.press(host, night, start.control)
        if nights and "The game night is over" not in "".join(m.text for m in public[-2:]):
            return False
        return self.discord.command(host, self.channel, "kings-night new", rounds=1)


@dataclass(eq=False)
class FoundParty(DealtParty):
    """They look for a game whenever they have none."""

    searches: dict = field(default_factory=dict, repr=False)
    """By player: how many tables they had had when they last asked, and the asking."""

    def _get_dealt(self):
        if len(self.endings) < len(self.table_ids):
            return False
        for player in self.players:
            had, asked = self.searches.get(player, (None, None))
            if ready_button(player):
                press_ready(self.discord, player)
            elif had != len(self.table_ids) or not asked.answered:
                asked = self.discord.command(
                    player.user, self.channel, "kings find", **self.options
                )
                self.searches[player] = len(self.table_ids), asked
        return True
