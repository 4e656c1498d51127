"""Checks that no card is shown to anyone but its holder before its round ends.

Many rounds are open at once, and every card is public in one of them. So a message that belongs to
a table may name only what its reader knows of one round there. Any other, such as a puzzle or a
download, may not list a hand that is still hidden. The log may name no card at all.
"""

import json
import logging
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, groupby

from bot.engine.cards import full_deck, hand_order
from bot.tables import store
from bot.text.cards import WORDS, card_name
from bot.text.language import language_names, use_language
from bot.ui.calls import Call
from tests.support.simulation.messages import plain
from tests.whole_bot.inputs import TYPED_CARDS

_DECK = re.compile(r"\b\w\w(?: \w\w){51,}\b")
_TELLING_HAND = 6
"""So many cards are not listed together by chance."""


@cache
def _spellings():
    """Each card's notation, by every way of writing it. Jokers are alike, and are left out."""
    found = {}
    for code in language_names():
        with use_language(code):
            for card in full_deck():
                ways = (str(card), card_name(card), WORDS.card(card), repr(card))
                found |= dict.fromkeys(ways, str(card))
    by_initial = groupby(sorted(found), key=lambda written: written[0])  # Many times as quick.
    ways = (f"{first}(?:{'|'.join(re.escape(w[1:]) for w in rest)})" for first, rest in by_initial)
    return found, re.compile(rf"\b(?:{'|'.join(ways)})(?!\w)")


def cards_in(text):
    notations, pattern = _spellings()
    return [notations[written] for written in pattern.findall(plain(text))]


def _notations(cards):
    return {str(card) for card in cards if not card.is_joker}


@dataclass
class _Knowledge:
    """Of one round. An undo takes back a card, but not the sight of it."""

    public: set = field(default_factory=set)
    held: defaultdict = field(default_factory=lambda: defaultdict(set))
    """By user."""
    dealt: list = field(default_factory=list)
    latest: list = field(default_factory=list)
    """Both have each hand, with its holder."""

    def is_betrayed_by(self, named, reader):
        """Whether someone else's hand is listed, as it is held or as it is sorted."""
        listed = " ".join(named)
        hands = (hand for holder, hand in (*self.dealt, *self.latest) if holder != reader)
        return any(
            " ".join(map(str, order)) in listed
            for hand in hands
            if len(hand) >= _TELLING_HAND and not _notations(hand) <= self.public
            for order in (hand, sorted(hand, key=hand_order))
        )


class HiddenCards(logging.Handler):
    def __init__(self, world, monkeypatch):
        super().__init__()
        self._world = world
        self._rounds = defaultdict(dict)
        """By table, and then by number."""
        self._in_play = {}
        self._calls, self._said, self._logged = {}, [], []
        self._tables_by_message = {}
        self._decks_done = set()
        save, made = store.save, Call.__post_init__

        async def save_and_learn(*arguments):
            self._learn(table := await save(*arguments))
            return table

        def note_call(call):
            made(call)
            self._calls[call.interaction.token] = call

        monkeypatch.setattr(store, "save", save_and_learn)
        monkeypatch.setattr(Call, "__post_init__", note_call)

    def _learn(self, table):
        if not table.current:
            return
        state = table.round.state
        known = self._rounds[table.id].setdefault(table.round_number, _Knowledge())
        known.public |= _notations(chain(*state.piles))
        known.latest = []
        for seat, hand in enumerate(state.hands):
            user_id = (person := table.person_at(seat)) and person.user_id
            known.held[user_id or "nobody"] |= _notations(hand)
            known.latest.append((user_id or "nobody", [card for card in hand if not card.is_joker]))
        known.dealt = known.dealt or known.latest
        self._in_play[table.id] = known
        if state.result or table.closure:
            known.public |= _notations(chain(*state.hands))
            self._decks_done.add(" ".join(map(str, table.round.opening.deck)))
            del self._in_play[table.id]

    def emit(self, record):
        if cards_in(line := self.format(record)):
            self._logged.append(line)

    def on_message(self, message, token):
        """Called as it is sent, since a moment later its cards may be known."""
        files = (
            data.decode(errors="replace")
            for name, data in message.files.items()
            if not name.endswith((".png", ".gif"))
        )
        text = "\n".join([message.text, json.dumps(message.raw.components), *files])
        self._on_text(text, self._reader_of(message), token, message.id)

    def on_suggestions(self, choices, interaction):
        text = json.dumps(choices, ensure_ascii=False)
        self._on_text(text, interaction.user_id, interaction.token, None)

    def _reader_of(self, message):
        """None for a whole channel."""
        if not message.private:
            return None
        return next(
            id_
            for id_, user in self._world._users.items()
            if (
                message.raw.visible_to(id_)
                if message.ephemeral
                else user.dm.id == message.channel_id
            )
        )

    def _on_text(self, text, reader, token, message_id):
        # The record of a round that is over has its whole deck, with the cards never drawn.
        text = _DECK.sub(lambda deck: "" if deck[0] in self._decks_done else deck[0], text)
        if not (named := cards_in(text)):
            return
        call = self._calls.get(token)
        own = (
            {*TYPED_CARDS, *cards_in(json.dumps(call.data, ensure_ascii=False))} if call else set()
        )
        shown = set(named) - (own if reader else set())
        unknown = {id_: self._unknown(id_, shown, reader) for id_ in self._in_play}
        lists_a_hand = any(known.is_betrayed_by(named, reader) for known in self._in_play.values())
        self._said.append(
            (message_id, call, unknown, lists_a_hand, f"to {reader or 'all'}:\n{text}")
        )

    def _unknown(self, table_id, shown, reader):
        """What is left to explain, by the round of this table that explains the most."""
        rounds = self._rounds[table_id].values()
        return min((shown - each.public - each.held[reader] for each in rounds), key=len)

    def check(self):
        """A new message's table is known only once Discord has given the message its id."""
        for table_id, display in self._world.bot.services.publisher._displays.items():
            for message in display:
                self._tables_by_message[message.posted.message_id] = table_id
        self._tables_by_message.pop(None, None)
        said, self._said = self._said, []
        logged, self._logged = self._logged, []
        assert not logged, f"The log names a card: {logged[0]}"
        for message_id, call, unknown, lists_a_hand, what in said:
            table_id = self._tables_by_message.get(message_id) or (call and call.table_id)
            if table_id in unknown:
                assert not unknown[table_id], (
                    f"Table {table_id} shows {sorted(unknown[table_id])} {what}"
                )
            else:
                assert not lists_a_hand, f"A hidden hand is shown {what}"
