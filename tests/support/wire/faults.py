"""Failures that a test can put in the way of chosen requests."""

import re
from dataclasses import dataclass

from tests.support.wire.limits import too_fast
from tests.support.wire.payloads import Refusal

DROP = 0
"""In place of a status: cut the connection without a response."""


@dataclass
class Fault:
    pattern: str
    """A regular expression, searched for in text such as `PATCH /channels/12/messages/34`."""
    status: int
    code: int = 0
    times: int | None = 1
    """None is until the test sets it to 0."""
    carried_out: bool = False
    """The request takes effect, and only its response is lost."""
    retry_after: float = 0.3
    scope: str = "user"
    hits: int = 0

    def strikes(self, line):
        spent = self.times is not None and self.hits >= self.times
        if spent or not re.search(self.pattern, line):
            return False
        self.hits += 1
        return True

    def refusal(self):
        if self.status == 429:
            return too_fast(self.retry_after, scope=self.scope)
        return Refusal(self.status, self.code, "A fault that the test asked for")
