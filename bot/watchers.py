"""Lets one part tell others of an event, without knowing who they are."""

import logging
from collections.abc import Callable
from typing import Generic, TypeVarTuple

log = logging.getLogger(__name__)

Details = TypeVarTuple("Details")


class Watchers(Generic[*Details]):
    def __init__(self) -> None:
        self._watchers: list[Callable[[*Details], object]] = []

    def add(self, watcher: Callable[[*Details], object]) -> None:
        self._watchers.append(watcher)

    def tell(self, *details: *Details) -> None:
        for watcher in self._watchers:
            try:
                watcher(*details)
            except Exception:  # The event stands, and the others must hear of it.
                log.exception("a watcher failed")
