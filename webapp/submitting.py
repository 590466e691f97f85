"""Takes a submission, if the course's rules allow it."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from grading.ladder import Refusal, refusal
from webapp.models import Assignment, Grading, GradingState, Submission, utc_now
from webapp.standing import take_turn, touch, work_on
from webapp.working_time import count_work


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def submit(db: Session, assignment: Assignment, source: str, rule: str) -> Submission:
    """Commit a submission with its job. The same code twice running is one submission."""
    now = utc_now()
    take_turn(db, assignment.member)
    db.refresh(assignment)
    if assignment.replaced_at:
        raise Refused(Refusal(Refusal.Reason.REPLACED))
    newest_first = (
        select(Submission).filter_by(assignment=assignment).order_by(Submission.id.desc())
    )
    last = db.scalar(newest_first.limit(1))
    failed = last and last.grading.state is GradingState.FAILED
    if last and not failed and (last.source, last.rule) == (source, rule):
        db.commit()
        return last
    if refused := refusal(assignment.member.ladder, work_on(db, assignment), now):
        raise Refused(refused)
    submission = Submission(
        assignment_id=assignment.id, received_at=now, source=source, rule=rule, gradings=[Grading()]
    )
    if assignment.worked_at:
        count_work(assignment, now)
        submission.seconds_worked = assignment.seconds_worked
    db.add(submission)
    touch(db, [assignment.member_id])
    db.commit()
    return submission
