"""How the queue and its workers are doing, for the health check, the staff and `plman doctor`."""

import shutil
from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from webapp.installation import Installation
from webapp.models import Grading, GradingState, Worker, utc_now
from webapp.operations.game_guard import REDIS_OPTIONS

_SILENT_AFTER = timedelta(seconds=20)
_LONGEST_HEALTHY_WAIT = timedelta(minutes=2)
_LEAST_FREE_BYTES = 500 << 20


def live_workers(db: Session) -> list[Worker]:
    alive = select(Worker).where(Worker.seen_at > utc_now() - _SILENT_AFTER)
    return list(db.scalars(alive.order_by(Worker.host, Worker.marks.desc(), Worker.pid)))


def checks(installation: Installation, db: Session) -> dict[str, bool]:
    """Whether each part but Redis is well. Raises if the database is not."""
    workers = live_workers(db)
    oldest = db.scalar(select(func.min(Grading.due_at)).filter_by(state=GradingState.WAITING))
    return {
        "database": True,
        "marking": any(worker.marks for worker in workers),
        "slow_jobs": any(not worker.marks for worker in workers),
        "queue": oldest is None or utc_now() - oldest < _LONGEST_HEALTHY_WAIT,
        "disk": shutil.disk_usage(installation.folder).free > _LEAST_FREE_BYTES,
    }


def redis_fault(redis_url: str) -> str | None:
    from redis import Redis, RedisError

    try:
        with Redis.from_url(redis_url, **REDIS_OPTIONS) as redis:
            redis.ping()
    except RedisError as error:
        return str(error)
    return None
