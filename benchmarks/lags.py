"""How long after a press the table's board, and the next player, got to hear of it."""

import math
from collections import defaultdict

from bot.engine.rounds import replay_steps
from bot.engine.views import public_view
from bot.text.board import board_alt_text
from tests.support.wire.players import offers


class Lags:
    """Notes each message as it changes, and works the lags out later from the stored records."""

    def __init__(self, parties):
        self._parties = parties
        self._texts = defaultdict(list)
        """By message: (when, its words) for each version in a table's channel."""
        self._calls = {}
        """By (table id, position): when a hand first offered moves there."""
        for party in parties:
            party.channel.watchers.append(self._see_channel)
            for player in party.players:
                player.dm.watchers.append(self._see_hand)

    def _see_channel(self, message):
        if not message.only_for:
            self._texts[message].append((message.changed_at, message.text))

    def _see_hand(self, message):
        if offer := next((offer for offer in offers(message) if offer.is_move), None):
            self._calls.setdefault((offer.table_id, offer.position), message.changed_at)

    def measure(self, stored, since):
        """Seconds until the board showed each move, and until each turn's alert arrived."""
        boards, alerts = [], []
        for party in self._parties:
            by_table = defaultdict(list)
            for press in party.presses:
                if press.offer.is_move and press.confirmed and press.interaction.sent_at >= since:
                    by_table[press.offer.table_id].append(press)
            for table_id, presses in by_table.items():
                steps = [step for each in stored.records[table_id] for step in replay_steps(each)]
                boards += self._board_lags(party.boards[table_id], steps, presses)
                alerts += self._alert_lags(steps, presses)
        return boards, alerts

    def _board_lags(self, boards, steps, presses):
        words = [board_alt_text(public_view(step)) for step in steps]
        versions = [version for board in boards for version in self._texts[board]]
        for press in presses:
            sent, later = press.interaction.sent_at, words[press.offer.position + 1 :]
            shown = (at for at, text in versions if at > sent and any(w in text for w in later))
            yield next(shown, math.inf) - sent

    def _alert_lags(self, steps, presses):
        for press in presses:
            at = press.offer.position
            if at + 1 >= len(steps):  # A lost move, which is reported as that.
                continue
            before, after = steps[at].state, steps[at + 1].state
            if after.turn not in (before.turn, None):
                called = self._calls.get((press.offer.table_id, at + 1), math.inf)
                yield called - press.interaction.sent_at
