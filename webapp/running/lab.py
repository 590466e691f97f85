"""Who is working in this hour, and who of them is stuck."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session, undefer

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
    """Of work in the editor since then."""

    @property
    def is_stuck(self) -> bool:
        long = self.fruitless >= STUCK_AFTER_SUBMISSIONS or self.minutes >= STUCK_AFTER_MINUTES
        return long and self.rung.state is not State.PASSED


def seats(db: Session, students: Sequence[Member]) -> list[Seat]:
    """The stuck come first, and of them the longest stuck."""
    since = utc_now() - HOUR
    active = {s.id: s for s in students if s.active_at and s.active_at >= since}
    if not active:
        return []
    standings = progress_of_all(db, students[0].course, list(active.values()))
    rungs = {r.work.id: r for each in standings.values() for _, r in each.rungs() if r.work}
    newest = select(func.max(Submission.received_at)).filter_by(assignment_id=Assignment.id)
    submitted = newest.scalar_subquery()
    recent = select(Assignment, submitted).where(
        Assignment.member_id.in_(active),
        (Assignment.worked_at >= since) | (Assignment.dealt_at >= since) | (submitted >= since),
    )
    latest: dict[int, tuple[datetime, Assignment]] = {}
    for assignment, received in db.execute(recent):
        seen = max(filter(None, (assignment.dealt_at, assignment.worked_at, received)))
        if assignment.id in rungs and seen >= latest.get(assignment.member_id, (seen,))[0]:
            latest[assignment.member_id] = seen, assignment
    clocks, newest_ids = {}, {}
    for id, assignment_id, received, seconds in db.execute(
        select(Submission.id, Submission.assignment_id, Submission.received_at)
        .add_columns(Submission.seconds_worked)
        .where(Submission.assignment_id.in_([each.id for _, each in latest.values()]))
        .order_by(Submission.id)
    ):
        clocks[assignment_id, received], newest_ids[assignment_id] = seconds, id
    found = []
    for member_id, (seen, assignment) in latest.items():
        rung = rungs[assignment.id]
        rose, fruitless = _since_it_rose(rung, since)
        seconds = (assignment.seconds_worked or 0) - (clocks.get((assignment.id, rose)) or 0)
        newest_id = newest_ids.get(assignment.id)
        found.append(
            Seat(
                active[member_id], assignment, rung, seen, newest_id, fruitless, int(seconds // 60)
            )
        )
    return sorted(found, key=lambda seat: (not seat.is_stuck, -seat.minutes, -seat.fruitless))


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
