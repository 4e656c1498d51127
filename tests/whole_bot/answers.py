"""Checks that every interaction is acknowledged, and that none is left on "thinking…"."""

from collections import deque

_SECONDS_TO_ANSWER = 90


class Answers:
    def __init__(self, world):
        self._world = world
        self._waiting = deque()
        self._answered, self._excused = set(), set()

    def on_interaction(self, interaction):
        self._waiting.append((self._world.now, interaction))

    def on_request(self, path, *, delivered, injected):
        kind, *rest = path.strip("/").split("/")
        if kind in ("interactions", "webhooks") and injected:
            self._excused.add(rest[1])
        elif kind == "webhooks" and delivered:
            self._answered.add(rest[1])

    def check(self):
        while self._waiting and self._world.now - self._waiting[0][0] >= _SECONDS_TO_ANSWER:
            _, interaction = self._waiting.popleft()
            gone = interaction.channel_id not in self._world.env.backend.channels
            if interaction.token in self._excused or gone:
                continue
            assert interaction.responded, f"Never acknowledged: {interaction}"
            thinking = interaction.loading and interaction.token not in self._answered
            assert not thinking, f"Left on “thinking…”: {interaction}"
