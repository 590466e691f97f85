"""The queue of submissions to mark.

Students take turns: each has one submission marked at a time, and their others then go to the back
of the line. So a flood of endless loops holds up only its author.
"""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Select, func, select, update
from sqlalchemy.orm import Session, lazyload

from webapp.assessing import ALL_OF_A_PAPER, assess, paper_of
from webapp.models import Assignment, Grading, GradingState, Member, Submission, utc_now
from webapp.queues import Queue
from webapp.standing import touch

_USUAL_SECONDS_EACH = 0.05
_MOST_COUNTED = 200
_WAITING = Grading.state == GradingState.WAITING
_AUTHORS = select(Assignment.member_id).join(Submission).join(Grading).correlate(None)


def with_authors(gradings: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    """Joins a query of gradings to their submissions, assignments and members."""
    return gradings.join(Grading.submission).join(Submission.assignment).join(Assignment.member)


def seconds_to_turn(db: Session, grading: Grading) -> float:
    """A guess, so that a long line's students do not swamp the site by asking for their marks."""
    before = select(Grading.submission_id).where(_WAITING, Grading.due_at < grading.due_at)
    mazes = select(func.count(Submission.assignment_id.distinct()))
    ahead = db.scalars(mazes.where(Submission.id.in_(before.limit(_MOST_COUNTED)))).one()
    return round(ahead * _USUAL_SECONDS_EACH, 2)


class Marker(Queue[Grading]):
    table = Grading
    lease = timedelta(seconds=6)

    def _waiting(self, now: datetime) -> Select[int]:
        being_served = _AUTHORS.where(_WAITING, Grading.leased_until >= now)
        waiting = with_authors(select(Grading.id)).where(_WAITING, Member.id.not_in(being_served))
        return waiting.with_for_update(of=[Grading, Member], skip_locked=True, key_share=True)

    def _perform(self, row: Grading, beat: dict[str, Any]) -> dict[str, Any]:
        with self._installation.session() as db:
            loading = *ALL_OF_A_PAPER, lazyload(Submission.gradings)
            paper = paper_of(db.get_one(Submission, row.submission_id, options=loading))
        return assess(self._sandboxes, paper)._asdict()

    def _conclude(
        self, db: Session, row: Grading, fault: str | None, result: dict[str, Any]
    ) -> None:
        author, now = db.scalar(_AUTHORS.where(Grading.id == row.id)), utc_now()
        if author is None:  # erased meanwhile
            return
        touch(db, [author])
        state = GradingState.DONE if fault is None else GradingState.FAILED
        self._release(db, row, _WAITING, state=state, finished_at=now, fault=fault, **result)
        own = with_authors(select(Grading.id)).where(Member.id == author).correlate(None)
        behind = update(Grading).where(Grading.id.in_(own), _WAITING, Grading.due_at < now)
        db.execute(behind.values(due_at=now), execution_options={"synchronize_session": False})
