"""Checks an installation and its machine, and says what to do about each fault."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grading.course import Ladder
from grading.grader import grade
from plman.errors import PlmanError
from plman.mazes.catalogue import shipped_mazes
from plman.original.client import is_original
from plman.sandbox import Sandbox
from webapp.database import is_sqlite
from webapp.installation import Installation
from webapp.models import Course, Grading, GradingState, Job, JobState, utc_now
from webapp.operations.health import checks, redis_fault
from webapp.people.mail import connected
from webapp.settings import Settings

_MOST_CLOCK_DRIFT = timedelta(seconds=2)
_HEALTH = {
    "database": ("The database answers, and its schema is up to date.", ""),
    "marking": ("A worker is marking.", "No worker is marking. Start `plman serve` or `worker`."),
    "slow_jobs": (
        "A worker runs slow jobs.",
        "No worker runs predictions and regrades. Start `plman serve` or `worker`.",
    ),
    "queue": ("No submission has waited long.", "Submissions wait for minutes. Add a worker."),
    "disk": ("The disk has room.", "The data folder's disk has under 500 MiB free. Make room."),
}


class Finding(NamedTuple):
    level: Literal["ok", "note", "FAULT"]
    text: str


def examine(folder: Path) -> Iterator[Finding]:
    yield _sandbox()
    try:
        installation = Installation(folder)
    except PlmanError as error:
        yield Finding("FAULT", str(error))
        return
    yield _check(
        not installation.folder.stat().st_mode & 0o007,
        "Other users of this machine cannot read the data folder.",
        f"Other users can read the data folder. Run: chmod 700 {installation.folder}",
    )
    with installation.session() as db:
        for name, is_well in checks(installation, db).items():
            yield _check(is_well, *_HEALTH[name])
        if not is_sqlite(installation.engine):
            yield from _postgresql(db)
        yield from _failures(db)
        for original in set(db.scalars(select(Course.original_folder))):
            if original and not is_original(original):
                yield Finding(
                    "FAULT", f"A course grades on the original PLMan. Copy it to {original}."
                )
    yield from _settings(installation.settings)
    installation.engine.dispose()


def _check(is_well: bool, well: str, unwell: str) -> Finding:
    return Finding("ok", well) if is_well else Finding("FAULT", unwell)


def _sandbox() -> Finding:
    maze = min(shipped_mazes(), key=lambda card: (card.stage, card.name))
    try:
        with Sandbox() as sandbox:
            marked = grade(sandbox, maze.text, "do(move(none)).", Ladder().stage(0).rules, 1)
            prolog = sandbox.versions()[1]
    except PlmanError as error:
        return Finding("FAULT", str(error))
    well = f"A game runs inside the sandbox, on SWI-Prolog {prolog}."
    return _check(bool(marked.runs), well, "A sound controller did not load. Install PLMan again.")


def _postgresql(db: Session) -> Iterator[Finding]:
    values = [db.scalar(select(func.current_setting(n))) for n in ("fsync", "synchronous_commit")]
    yield _check(
        "off" not in values,
        "PostgreSQL puts each commit on its disk.",
        "A crash could lose submissions. Turn on PostgreSQL's fsync and synchronous_commit.",
    )
    before = utc_now()
    theirs: datetime = db.scalars(select(func.clock_timestamp())).one().astimezone(UTC)
    yield _check(
        before - _MOST_CLOCK_DRIFT < theirs < utc_now() + _MOST_CLOCK_DRIFT,
        "This machine's clock agrees with the database's.",
        "This machine's clock and the database's differ, which upsets deadlines. Turn on NTP.",
    )


def _failures(db: Session) -> Iterator[Finding]:
    submissions = db.scalar(select(func.count()).where(Grading.state == GradingState.FAILED))
    if submissions:
        yield Finding("note", f"Markings that failed: {submissions}. See each Marking queue.")
    failed = select(Job.task, Job.fault).where(Job.fault.is_not(None), Job.state != JobState.DONE)
    for task, fault in dict(db.execute(failed.order_by(Job.due_at)).all()).items():
        yield Finding("note", f"A {task} job failed: {fault}")


def _settings(settings: Settings) -> Iterator[Finding]:
    if settings.redis_url:
        fault = redis_fault(settings.redis_url)
        unwell = f"Redis cannot be used, so limits are per process. Check redis_url. {fault}"
        yield _check(fault is None, "Redis answers.", unwell)
    if not settings.is_https:
        yield Finding("note", "No https url is set. Off this machine, passwords travel in clear.")
    elif not settings.proxies:
        yield Finding("FAULT", "With https there is a proxy in front. Set proxies = 1.")
    if not settings.smtp_url:
        yield Finding("note", "No smtp_url is set, so teachers hand out invitations themselves.")
        return
    try:
        with connected(settings):
            yield Finding("ok", "The mail server takes this site's login. No mail was sent.")
    except OSError as error:
        yield Finding("FAULT", f"The mail server cannot be used. Check smtp_url. It says: {error}")
