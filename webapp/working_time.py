"""How long students work on a maze.

For a student who types in the workbench, each saved draft and each submission adds the time since
the last. For one who works elsewhere, there are only the deal and the submissions to go by. Either
way a long gap is a break, and counts only up to a cap.
"""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from webapp.models import Assignment, Grading, Member, Role, Submission

LONGEST_PAUSE = timedelta(minutes=10)
LONGEST_UNSEEN_WORK = timedelta(minutes=60)


class Step(NamedTuple):
    minutes: float
    """Of work on the maze, up to this submission."""
    mark: int


def count_work(assignment: Assignment, now: datetime) -> None:
    pause = now - (assignment.worked_at or assignment.dealt_at)
    assignment.seconds_worked = (assignment.seconds_worked or 0) + _seconds(pause, LONGEST_PAUSE)
    assignment.worked_at = now


def work_histories(db: Session, *which: ColumnElement[bool]) -> dict[int, list[Step]]:
    """Students' marked submissions in order, by assignment id, in one query.

    `which` are conditions on `Assignment` or `Member`.
    """
    rows = db.execute(
        select(Assignment.id, Assignment.dealt_at, Submission.id, Submission.received_at)
        .add_columns(Submission.seconds_worked, Grading.mark)
        .select_from(Assignment)
        .join(Member, Member.id == Assignment.member_id)
        .join(Submission, Submission.assignment_id == Assignment.id)
        .join(Grading, Grading.submission_id == Submission.id)
        # Asked for by state, SQLite would go through every grading by the queue's index.
        .where(*which, Member.role == Role.STUDENT, Grading.mark.is_not(None))
        .order_by(Submission.id, Grading.id)
    )
    newest_gradings = {row[2]: row for row in rows}
    histories: defaultdict[int, list[Step]] = defaultdict(list)
    clocks: dict[int, tuple[datetime, float]] = {}
    for assignment_id, dealt, _, received, counted, mark in newest_gradings.values():
        since, seconds = clocks.get(assignment_id, (dealt, 0.0))
        if counted is None:
            counted = seconds + _seconds(received - since, LONGEST_UNSEEN_WORK)
        seconds = max(seconds, counted)
        clocks[assignment_id] = received, seconds
        histories[assignment_id].append(Step(seconds / 60, mark))
    return dict(histories)


def _seconds(gap: timedelta, cap: timedelta) -> float:
    return max(0.0, min(gap, cap).total_seconds())
