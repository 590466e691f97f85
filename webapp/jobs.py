"""Declares and starts background tasks. A task may run twice, so it must be safe to repeat."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import case, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from webapp.installation import Installation
from webapp.models import Job, JobState, utc_now
from webapp.sandboxes import Sandboxes


class Lane(StrEnum):
    QUICK = "quick"
    """Waits on the network, as mail does."""
    SLOW = "slow"
    """Computes, at a lower priority than students' work."""


@dataclass(frozen=True)
class Run:
    """What a running task can reach."""

    installation: Installation
    sandboxes: Sandboxes
    report: Callable[[float], None]
    """Takes the share that is done. It is cheap, and may be called often."""


@dataclass(frozen=True)
class Task:
    name: str
    function: Callable[..., None]
    lane: Lane
    every: timedelta | None

    def start(
        self, db: Session, course_id: int | None, at: datetime | None = None, **arguments: int | str
    ) -> None:
        """Queued when `db` commits, together with the change that needs it.

        One that is in the line keeps its place, or it could be asked for too often ever to run.
        One that is running goes to the back.
        """
        fresh = {"state": JobState.WAITING, "tries": 0, "stops": 0, "progress": 0.0, "fault": None}
        fresh["due_at"] = due_at = at or utc_now()
        dialect = sqlite if db.get_bind().dialect.name == "sqlite" else postgresql
        new = dialect.insert(Job).values(
            task=self.name, arguments=_key(arguments), course_id=course_id, **fresh
        )
        is_ahead = (Job.state == JobState.WAITING) & Job.lease.is_(None) & (Job.due_at < due_at)
        place = case((is_ahead, Job.due_at), else_=new.excluded.due_at)
        again = fresh | {"asked": Job.asked + 1, "due_at": place}
        db.execute(new.on_conflict_do_update(index_elements=["task", "arguments"], set_=again))

    def job(self, db: Session, **arguments: int | str) -> Job | None:
        return db.scalar(select(Job).filter_by(task=self.name, arguments=_key(arguments)))


def task(
    name: str, lane: Lane, every: timedelta | None = None
) -> Callable[[Callable[..., None]], Task]:
    """Decorates `function(run, **arguments)`. List the result in `webapp.tasks`."""
    return lambda function: Task(name, function, lane, every)


def _key(arguments: dict[str, int | str]) -> str:
    return json.dumps(arguments, sort_keys=True)
