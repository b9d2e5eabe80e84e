"""The loop over a server's sockets. waitress's own asks each what it wants on every turn, though most lie idle."""

import selectors
import time
from typing import Any

from waitress import wasyncore

_SWEEP = 1  # seconds between looks at every socket, which is how one that has timed out gets closed


class Sockets:
    def __init__(self, dispatchers: dict[int, Any]) -> None:
        self._open = dispatchers  # waitress's map, which it keeps
        self._known: set[int] = set()
        self._stirring: set[int] = set()  # those whose wants may change before the next event on them
        self._selector = selectors.DefaultSelector()

    def run(self) -> None:
        swept = 0.0
        while self._open:
            if time.monotonic() - swept > _SWEEP:
                swept = time.monotonic()
                self._stirring.update(self._known)
            for number in self._stirring | (self._open.keys() - self._known):
                self._watch(number)
            for key, events in self._selector.select(_SWEEP):
                self._stirring.add(key.fd)
                if events & selectors.EVENT_READ and self._open.get(key.fd) is key.data:
                    wasyncore.read(key.data)
                if events & selectors.EVENT_WRITE and self._open.get(key.fd) is key.data:
                    wasyncore.write(key.data)

    def stir(self, number: int) -> None:
        self._stirring.add(number)

    def _watch(self, number: int) -> None:
        """Brings the selector up to date with a socket. It may have closed, and its number gone to another."""
        dispatcher, key = self._open.get(number), self._selector.get_map().get(number)
        reads, writes = (dispatcher.readable(), dispatcher.writable()) if dispatcher else (False, False)
        events = (selectors.EVENT_READ if reads else 0) | (selectors.EVENT_WRITE if writes else 0)
        if key and (key.data, key.events) != (dispatcher, events):
            self._selector.unregister(number)
            key = None
        if events and not key:
            self._selector.register(number, events, dispatcher)
        if dispatcher is None:
            self._known.discard(number)
        else:
            self._known.add(number)
        if dispatcher is None or (events == selectors.EVENT_READ and not dispatcher.accepting):
            self._stirring.discard(number)
        else:
            self._stirring.add(number)
