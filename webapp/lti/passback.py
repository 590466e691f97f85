"""Sends students' totals to the LMS, by Assignment and Grade Services.

Nothing has to announce a change. Each round compares every seat's total with what was last
sent, so submissions, overrides, regrades and deadlines are all followed in the same way.
"""

import time
from datetime import timedelta
from typing import NamedTuple

import requests
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiException, LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.service_connector import ServiceConnector
from sqlalchemy import select, update
from sqlalchemy.orm import Session, contains_eager, joinedload

from webapp.jobs import Lane, Run, task
from webapp.lti.claims import SCORE_SCOPE
from webapp.lti.platforms import Client, configuration
from webapp.marks.totals import full_marks, total_of
from webapp.models import LmsCourse, LmsSeat, Member, Role, utc_now
from webapp.standing import progress_of_all

# A round is cut short, so that mail and other courses get their turn.
_SECONDS_FOR_A_COURSE = 5
_MOST_FAILURES_IN_A_ROW = 3
_MOST_MINUTES_BEFORE_A_RETRY = 60


class Entry(NamedTuple):
    """A seat, and what the LMS should hold for it."""

    seat: LmsSeat
    points: int | None
    out_of: int | None

    @property
    def is_owed(self) -> bool:
        sent = self.seat.sent_points, self.seat.sent_out_of
        return self.seat.tries > 0 or sent != (self.points, self.out_of)


def maximum(linked: LmsCourse) -> int:
    # AGS wants more than zero.
    return linked.out_of or full_marks(linked.course.ladder) or 1


def outbox(db: Session, linked: LmsCourse) -> list[Entry]:
    students = select(LmsSeat).filter_by(lms_course_id=linked.id).join(Member)
    seats = db.scalars(
        students.filter_by(role=Role.STUDENT)
        .options(contains_eager(LmsSeat.member), joinedload(LmsSeat.identity))
        .order_by(LmsSeat.tries, LmsSeat.id)
    ).all()
    progress = progress_of_all(db, linked.course, [seat.member for seat in seats])
    out_of = maximum(linked)
    totals = ((seat, total_of(progress[seat.member_id])) for seat in seats)
    return [Entry(seat, total, None if total is None else out_of) for seat, total in totals]


def send_again(db: Session, linked: LmsCourse) -> None:
    """Every mark, now, whatever the LMS is thought to hold."""
    seats = update(LmsSeat).filter_by(lms_course_id=linked.id)
    db.execute(seats.values(sent_out_of=None, retry_at=None))
    send_marks.start(db, None)


@task("send_marks", Lane.QUICK, every=timedelta(seconds=30))
def send_marks(run: Run) -> None:
    with run.installation.session() as db:
        graded = db.scalars(select(LmsCourse.id).where(LmsCourse.line_item.is_not(None))).all()
    for linked_id in graded:
        with run.installation.session() as db, Client() as client:
            if linked := db.get(LmsCourse, linked_id):
                _round(db, linked, client)


def _round(db: Session, linked: LmsCourse, client: Client) -> None:
    now, failures = utc_now(), 0
    due = [e for e in outbox(db, linked) if e.is_owed and (e.seat.retry_at or now) <= now]
    registration = configuration(linked.platform).find_registration(linked.platform.issuer)
    service = AssignmentsGradesService(
        _Connector(registration, client),
        {"scope": [SCORE_SCOPE], "lineitem": linked.line_item or ""},
    )
    deadline = time.monotonic() + _SECONDS_FOR_A_COURSE
    for entry in due:
        failures = 0 if _deliver(db, linked, service, entry) else failures + 1
        if failures == _MOST_FAILURES_IN_A_ROW:
            return
        if time.monotonic() > deadline:
            send_marks.start(db, None)
            db.commit()
            return


def _deliver(
    db: Session, linked: LmsCourse, service: AssignmentsGradesService, entry: Entry
) -> bool:
    def note(**values: object) -> None:
        # Not if the teacher has meanwhile moved the marks to another column.
        column = select(LmsCourse.id).filter_by(id=linked.id, line_item=linked.line_item)
        seat = update(LmsSeat).filter_by(id=entry.seat.id).where(column.exists())
        db.execute(seat.values(values), execution_options={"synchronize_session": False})
        db.commit()

    # Counted first: a mark may arrive although its answer does not, or this worker is killed.
    minutes = min(2**entry.seat.tries, _MOST_MINUTES_BEFORE_A_RETRY)
    note(tries=entry.seat.tries + 1, retry_at=utc_now() + timedelta(minutes=minutes))
    try:
        service.put_grade(_score(entry))
    except (LtiException, requests.RequestException, LookupError, TypeError) as error:
        note(fault=_explained(error))
        return False
    sent = {"sent_points": entry.points, "sent_out_of": entry.out_of, "sent_at": utc_now()}
    note(tries=0, retry_at=None, fault=None, **sent)
    return True


def _score(entry: Entry) -> Grade:
    score = Grade().set_user_id(entry.seat.identity.subject)
    score.set_timestamp(utc_now().isoformat(timespec="milliseconds"))
    if entry.points is None or entry.out_of is None:
        # A score without a value clears the one that was sent before.
        return score.set_activity_progress("Initialized").set_grading_progress("NotReady")
    score.set_score_given(entry.points / 1000).set_score_maximum(entry.out_of / 1000)
    return score.set_activity_progress("Submitted").set_grading_progress("FullyGraded")


def _explained(error: Exception) -> str:
    if isinstance(error, LtiServiceException):
        answer = error.response
        said = "".join(filter(str.isprintable, answer.text[:200]))
        return f"HTTP {answer.status_code}, {answer.url}: {said}"
    if isinstance(error, requests.RequestException):
        return f"{type(error).__name__}, {error.request.url if error.request else error}"
    return f"Unexpected answer: {error!r}"


class _Connector(ServiceConnector):
    """Keeps its access token for one round, which is far shorter than a token's life."""

    _token: str | None = None

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        return self._token

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self._token = access_token
