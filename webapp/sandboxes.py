"""Warm sandboxes, shared by a process's threads."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Semaphore

from plman.errors import SandboxError
from plman.original.client import OriginalSandbox, is_original
from plman.sandbox import Sandbox
from webapp.repeating import repeating

_CPU_SECONDS_AT_FULL_PRIORITY = 1


class Sandboxes:
    """Starts one at once, and more, up to `most`, only when several are needed together."""

    def __init__(self, most: int) -> None:
        self._idle: defaultdict[str | None, list[Sandbox]] = defaultdict(list, {None: [Sandbox()]})
        self._places = Semaphore(most)

    @contextmanager
    def borrow(self, original_folder: str | None = None) -> Iterator[Sandbox]:
        """A game that goes on and on gives way to the others, and keeps its limits."""
        if original_folder and not is_original(original_folder):
            raise SandboxError(f"The original PLMan is missing from {original_folder}.")
        with self._places:
            idle = self._idle[original_folder]
            try:
                sandbox = idle.pop()
            except IndexError:
                sandbox = OriginalSandbox(original_folder) if original_folder else Sandbox()
            try:
                with repeating(lambda: sandbox.give_way(_CPU_SECONDS_AT_FULL_PRIORITY), 0.25):
                    yield sandbox
            finally:
                idle.append(sandbox)

    def close(self) -> None:
        for idle in self._idle.values():
            while idle:
                idle.pop().close()
