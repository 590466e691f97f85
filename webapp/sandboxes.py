"""Warm sandboxes, shared by a process's threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Semaphore, Timer

from plman.sandbox import Sandbox

_SECONDS_AT_FULL_PRIORITY = 1


class Sandboxes:
    """Starts one at once, and more, up to `most`, only when several are needed together."""

    def __init__(self, most: int) -> None:
        self._idle = [Sandbox()]
        self._places = Semaphore(most)

    @contextmanager
    def borrow(self) -> Iterator[Sandbox]:
        """A game that goes on and on gives way to the others, and keeps its limits."""
        with self._places:
            try:
                sandbox = self._idle.pop()
            except IndexError:
                sandbox = Sandbox()
            timer = Timer(_SECONDS_AT_FULL_PRIORITY, sandbox.give_way)
            timer.daemon = True
            timer.start()
            try:
                yield sandbox
            finally:
                timer.cancel()
                self._idle.append(sandbox)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
