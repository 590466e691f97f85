"""Work that waits in a table: submissions to mark, and background jobs.

The row is the only record, and workers poll for it, so there is no message to lose. A worker leases
a row, and renews the lease while it works. If it is killed, the lease ends and another takes the
row. Only the latest lease may write a result, so a row never gets two.
"""

import logging
import secrets
import time
from abc import ABC, abstractmethod
from datetime import datetime, timedelta
from typing import Any, Generic, TypeVar

from sqlalchemy import ColumnElement, Select, case, or_, update
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from plman.errors import InputError, MazeError, SandboxError
from webapp.installation import Installation
from webapp.models import Grading, Job, utc_now
from webapp.repeating import repeating
from webapp.sandboxes import Sandboxes

MOST_TRIES = 4
"""For an error in the work itself."""
MOST_STOPS = 25
"""For a killed worker or game, or a database that is away. It is finite, since the work may be
what kills them."""
_SECONDS_BETWEEN_BEATS = 1
_LONGEST_PAUSE_SECONDS = 64

Row = TypeVar("Row", Grading, Job)

log = logging.getLogger(__name__)


class Queue(ABC, Generic[Row]):
    table: type[Row]
    lease: timedelta

    def __init__(self, installation: Installation, sandboxes: Sandboxes) -> None:
        self._installation, self._sandboxes = installation, sandboxes

    @abstractmethod
    def _waiting(self, now: datetime) -> Select[int]:
        """The ids of the rows that this queue may run, with the lock that a choice needs."""

    @abstractmethod
    def _perform(self, row: Row, beat: dict[str, Any]) -> dict[str, Any]:
        """Returns the columns of the result. Those put in `beat` are saved with each renewal."""

    @abstractmethod
    def _conclude(self, db: Session, row: Row, fault: str | None, result: dict[str, Any]) -> None:
        """Give the row its final state, with `_release`."""

    def run_next(self) -> bool:
        """Whether there was anything to run."""
        if row := self.take():
            self.run(row)
        return row is not None

    def take(self) -> Row | None:
        table, now = self.table, utc_now()
        due = table.due_at <= now, or_(table.leased_until.is_(None), table.leased_until < now)
        oldest = self._waiting(now).where(*due).order_by(table.due_at, table.id).limit(1)
        with self._installation.session.begin() as db:
            # Reading first keeps an idle worker from taking SQLite's one write lock.
            if db.scalar(oldest) is None:
                return None
            lease = update(table).where(table.id == oldest.correlate(None).scalar_subquery())
            lease = lease.values(
                lease=secrets.randbits(31),
                leased_until=now + self.lease,
                stops=table.stops + case((table.leased_until.is_(None), 0), else_=1),
            )
            return db.scalar(lease.returning(table), execution_options=_NO_SYNC)

    def run(self, row: Row) -> None:
        """If this raises, as when the disk is full, the row is taken again when its lease ends."""
        if row.stops >= MOST_STOPS:
            self._end(row, row.fault or "Its workers kept being stopped.", {})
            return
        beat: dict[str, Any] = {}
        about, started = {"table": row.__tablename__, "id": row.id}, time.monotonic()
        try:
            with repeating(lambda: self._renew(row, beat), _SECONDS_BETWEEN_BEATS):
                result = self._perform(row, beat)
        except (InputError, MazeError) as error:
            self._end(row, str(error), {"tries": row.tries + 1})
        except (SandboxError, OperationalError) as error:
            log.warning("interrupted", extra=about | {"cause": _brief(error)})
            self._put_back(row, error, 2 ** (row.stops - 3), stops=row.stops + 1)
        except Exception as error:
            log.exception("try failed", extra=about)
            tries = row.tries + 1
            if tries < MOST_TRIES:
                self._put_back(row, error, 4**tries, tries=tries)
            else:
                self._end(row, _brief(error), {"tries": tries})
        else:
            self._end(row, None, result)
            seconds = time.monotonic() - started
            if self.table is Grading or seconds > 1:  # Some jobs run every other second.
                log.info("done", extra=about | {"ms": round(1000 * seconds)})

    def _release(self, db: Session, row: Row, *only_if: ColumnElement[bool], **values: Any) -> bool:
        """False if the row has passed to another worker, or a condition does not hold."""
        return self._change(db, row, *only_if, lease=None, leased_until=None, **values)

    def _end(self, row: Row, fault: str | None, result: dict[str, Any]) -> None:
        with self._installation.session.begin() as db:
            self._conclude(db, row, fault, result)
        if fault is not None:
            log.error("gave up", extra={"table": row.__tablename__, "id": row.id, "cause": fault})

    def _put_back(self, row: Row, error: Exception, seconds: float, **counts: int) -> None:
        due_at = utc_now() + timedelta(seconds=min(seconds, _LONGEST_PAUSE_SECONDS))
        with self._installation.session.begin() as db:
            self._release(db, row, due_at=due_at, fault=_brief(error), **counts)

    def _renew(self, row: Row, beat: dict[str, Any]) -> None:
        with self._installation.session.begin() as db:
            self._change(db, row, leased_until=utc_now() + self.lease, **beat)

    def _change(self, db: Session, row: Row, *only_if: ColumnElement[bool], **values: Any) -> bool:
        own = update(self.table).filter_by(id=row.id, lease=row.lease).where(*only_if)
        changed = own.values(values).returning(self.table.id)
        return db.scalar(changed, execution_options=_NO_SYNC) is not None


_NO_SYNC = {"synchronize_session": False}


def _brief(error: Exception) -> str:
    return str(getattr(error, "orig", error)) or type(error).__name__
