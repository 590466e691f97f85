"""Reads a course as it was known at the end of an earlier week.

A submission has the mark that it had then, and the class is those who had joined by then. Staff's
overrides carry no date and are not the student's work, so they count only in a past outcome.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from grading.course import Ladder
from grading.ladder import Attempt, Work, progress
from grading.rules import FULL_MARK
from predictor.forecast.cohort import HIGH, LOW, MIDDLE, Answers, Cohort, Score
from webapp.learners.forecast.setup import days_from, in_class, start_of
from webapp.models import (
    Assignment,
    Course,
    ForecastSetup,
    Grading,
    Member,
    PastCohort,
    Questionnaire,
    Role,
    Submission,
    utc_now,
)
from webapp.standing import progress_of_all


class _Marked(NamedTuple):
    """One grading of one submission."""

    submission: int
    received: datetime
    marked: datetime
    mark: int
    member: int
    stage: int
    slot: int
    difficulty: int
    replaced: datetime | None


class History:
    def __init__(self, db: Session, course: Course) -> None:
        self._start, self._ladder = start_of(db, course) or utc_now(), course.ladder
        self._members = db.execute(
            select(Member.id, Member.joined_at).where(in_class(course))
        ).all()
        self._answers = [
            Answers(str(each.member_id), days_from(self._start, each.answered_at), each.choices)
            for each in db.scalars(select(Questionnaire).join(Member).where(in_class(course)))
        ]
        rows = db.execute(
            select(Submission.id, Submission.received_at, Grading.finished_at, Grading.mark)
            .add_columns(Member.id, Assignment.stage, Assignment.slot, Assignment.difficulty)
            .add_columns(Assignment.replaced_at)
            .select_from(Grading)
            .join(Submission)
            .join(Assignment)
            .join(Member)
            .where(in_class(course), Grading.mark.is_not(None), Grading.finished_at.is_not(None))
            .order_by(Grading.id)
        )
        self._gradings = list(map(_Marked._make, rows))

    def at(self, week: int, outcomes: dict[str, int] | None = None) -> Cohort:
        end, shares = self._start + timedelta(weeks=week), worth_shares(self._ladder)
        students = [str(id) for id, joined in self._members if not joined or joined < end]
        scores = [
            score_of(shares, who, days_from(self._start, received), stage, slot, difficulty, mark)
            for _, received, _, mark, who, stage, slot, difficulty, _ in self._as_marked(end)
        ]
        if outcomes is None:
            return Cohort.of(students, scores, self._answers)
        known = {student: outcomes[student] for student in students if student in outcomes}
        return Cohort.finished(known, scores, self._answers)

    def points(self, week: int) -> Counter[str]:
        """What each student had earned, without extensions or overrides."""
        end = self._start + timedelta(weeks=week)
        works: defaultdict[int, dict[tuple[int, int], Work]] = defaultdict(dict)
        for _, received, _, mark, who, stage, slot, difficulty, replaced in self._as_marked(end):
            if not replaced or replaced >= end:
                work = works[who].setdefault((stage, slot), Work(stage, slot, difficulty, []))
                work.attempts.append(Attempt(received, mark))
        return Counter(
            {
                str(who): progress(self._ladder, own.values(), end).points
                for who, own in works.items()
            }
        )

    def _as_marked(self, end: datetime) -> Iterable[_Marked]:
        return {each.submission: each for each in self._gradings if each.marked < end}.values()


def past_history(db: Session, past: PastCohort, setup: ForecastSetup) -> Callable[[int], Cohort]:
    """From the number of a week."""
    if past.source:
        return partial(History(db, past.source).at, outcomes=outcomes_of(db, past, setup))
    cohort = Cohort.finished(past.outcomes or {}, [Score(*row) for row in past.scores or ()])
    return lambda _week: cohort


def outcomes_of(db: Session, past: PastCohort, setup: ForecastSetup) -> dict[str, int]:
    if not past.source:
        return past.outcomes or {}
    members = list(db.scalars(select(Member).where(in_class(past.source))))
    ends = progress_of_all(db, past.source, members)
    return {
        str(m.id): LOW if m.role is Role.DROPPED else outcome_of(ends[m.id].points, setup)
        for m in members
    }


def outcome_of(points: int, setup: ForecastSetup) -> int:
    return HIGH if points >= setup.high_from else MIDDLE if points >= setup.middle_from else LOW


def worth_shares(ladder: Ladder) -> dict[tuple[int, int], float]:
    """By stage and difficulty: a maze's points as a share of the most in its stage."""
    return {
        (stage.number, difficulty): worth / most
        for stage in ladder.stages
        if (most := max(stage.worth.values()))
        for difficulty, worth in stage.worth.items()
    }


def score_of(
    shares: dict[tuple[int, int], float],
    student: int,
    day: float,
    stage: int,
    slot: int,
    difficulty: int,
    mark: int,
) -> Score:
    """A task is a rung of the ladder, and a harder maze there gives a higher score."""
    score = 100 * shares.get((stage, difficulty), 1) * mark / FULL_MARK
    return Score(str(student), day, f"{stage}-{slot}", score)
