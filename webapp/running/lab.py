"""Who is working in this hour, and who of them is stuck."""

from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session, aliased, undefer

from grading.ladder import Rung, State
from webapp.models import Assignment, Grading, Member, Submission, utc_now
from webapp.standing import progress_of_all

HOUR = timedelta(hours=1)
STUCK_AFTER_SUBMISSIONS = 3
STUCK_AFTER_MINUTES = 20


@dataclass(frozen=True)
class Seat:
    """A student, at the maze that they touched last."""

    student: Member
    assignment: Assignment
    rung: Rung
    last_seen: datetime
    newest_submission: int | None
    fruitless: int
    """This hour's submissions since their best mark last rose."""
    minutes: int
    """Of work in the editor since then. Both are 0 once the maze is passed."""

    @property
    def is_stuck(self) -> bool:
        return self.fruitless >= STUCK_AFTER_SUBMISSIONS or self.minutes >= STUCK_AFTER_MINUTES


def seats(db: Session, students: Sequence[Member]) -> list[Seat]:
    """The stuck come first, and of them the longest stuck."""
    since = utc_now() - HOUR
    active = {s.id: s for s in students if s.active_at and s.active_at >= since}
    if not active:
        return []
    standings = progress_of_all(db, students[0].course, list(active.values()))
    rungs = {r.work.id: r for each in standings.values() for _, r in each.rungs() if r.work}
    latest = _latest(db, rungs, active, since)
    unsolved = [each.id for _, each, _ in latest if rungs[each.id].state is not State.PASSED]
    timed = select(Submission.assignment_id, Submission.received_at, Submission.seconds_worked)
    rows = db.execute(timed.where(Submission.assignment_id.in_(unsolved)))
    clocks: dict[object, float | None] = {(id, received): seconds for id, received, seconds in rows}
    found = []
    for seen, assignment, newest in latest:
        student, rung = active[assignment.member_id], rungs[assignment.id]
        fruitless = minutes = 0
        if rung.state is not State.PASSED:
            rose, fruitless = _since_it_rose(rung, since)
            seconds = (assignment.seconds_worked or 0) - (clocks.get((assignment.id, rose)) or 0)
            minutes = max(0, int(seconds // 60))
        found.append(Seat(student, assignment, rung, seen, newest, fruitless, minutes))
    return sorted(found, key=lambda seat: (not seat.is_stuck, -seat.minutes, -seat.fruitless))


def _latest(
    db: Session, among: Container[int], students: Collection[int], since: datetime
) -> list[tuple[datetime, Assignment, int | None]]:
    """For each student: when they last touched a maze, which, and its newest submission."""
    newest = select(func.max(Submission.id)).filter_by(assignment_id=Assignment.id)
    last = aliased(Submission)
    times = Assignment.dealt_at, Assignment.worked_at, last.received_at
    latest: dict[int, tuple[datetime, Assignment, int | None]] = {}
    for assignment, submission_id, received in db.execute(
        select(Assignment, last.id, last.received_at)
        .outerjoin(last, last.id == newest.correlate(Assignment).scalar_subquery())
        .where(Assignment.member_id.in_(students), or_(*(time >= since for time in times)))
    ):
        seen = max(filter(None, (assignment.dealt_at, assignment.worked_at, received)))
        if assignment.id in among and seen >= latest.get(assignment.member_id, (seen,))[0]:
            latest[assignment.member_id] = seen, assignment, submission_id
    return list(latest.values())


def newest_gradings(db: Session, shown: Sequence[Seat]) -> dict[int, Grading]:
    """By submission, with their grades."""
    gradings = (
        select(Grading)
        .where(Grading.submission_id.in_([seat.newest_submission for seat in shown]))
        .options(undefer(Grading.grade))
        .order_by(Grading.id)
    )
    return {grading.submission_id: grading for grading in db.scalars(gradings)}


def _since_it_rose(rung: Rung, since: datetime) -> tuple[datetime | None, int]:
    best, rose, fruitless = 0, None, 0
    for attempt in rung.work.attempts if rung.work else ():
        if attempt.mark is not None and attempt.mark > best:
            best, rose, fruitless = attempt.mark, attempt.received, 0
        elif attempt.mark is not None and attempt.received >= since:
            fruitless += 1
    return rose, fruitless
