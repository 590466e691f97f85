"""Makes SQLite's writers queue.

SQLite has one writer at a time, and leaves the others to sleep and try again. In a rush, some would
wait for half a minute while newcomers passed them. So a writer first takes a turn among its
process's threads, and then among the processes, by locking the database's folder. SQLite's own lock
still keeps the data safe from any writer that does not.
"""

import fcntl
import os
import sqlite3
from pathlib import Path
from threading import Lock
from typing import Any

from sqlalchemy import Engine, event

SECONDS_TO_WAIT = 30


class QueueingConnection(sqlite3.Connection):
    _turn: "tuple[Lock, int] | None" = None

    def take_turn(self, threads: Lock, folder: Path) -> None:
        if self._turn or self.in_transaction:
            return
        descriptor = os.open(folder, os.O_RDONLY)
        if not threads.acquire(timeout=SECONDS_TO_WAIT):
            os.close(descriptor)
            raise sqlite3.OperationalError("database is locked")
        self._turn = threads, descriptor
        fcntl.flock(descriptor, fcntl.LOCK_EX)

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self._end_turn()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._end_turn()

    def close(self) -> None:
        super().close()
        self._end_turn()

    def _end_turn(self) -> None:
        if turn := self._turn:
            self._turn, (threads, descriptor) = None, turn
            fcntl.flock(descriptor, fcntl.LOCK_UN)  # A forked child may share it.
            os.close(descriptor)
            threads.release()


def queue_writers(engine: Engine, folder: Path) -> None:
    """The engine's connections must be `QueueingConnection`s."""
    threads = Lock()

    def before(cursor: Any, statement: str, *_: object) -> None:
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            cursor.connection.take_turn(threads, folder)

    for moment in ("do_execute", "do_executemany"):
        event.listen(engine, moment, before)
