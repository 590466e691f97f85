"""Warm sandboxes, shared by a process's threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Semaphore

from plman.sandbox import Sandbox


class Sandboxes:
    """Starts one at once, and more, up to `most`, only when several are needed together."""

    def __init__(self, most: int) -> None:
        self._idle = [Sandbox()]
        self._places = Semaphore(most)

    @contextmanager
    def borrow(self) -> Iterator[Sandbox]:
        with self._places:
            try:
                sandbox = self._idle.pop()
            except IndexError:
                sandbox = Sandbox()
            try:
                yield sandbox
            finally:
                self._idle.append(sandbox)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
