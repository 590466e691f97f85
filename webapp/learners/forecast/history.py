"""Reads a course as it was known at the end of an earlier week.

A submission has the mark that it had then, and the class is those who had joined by then. Staff's
overrides carry no date and are not the student's work, so they count only in a past outcome.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from grading.course import Ladder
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

History = Callable[[int], Cohort]
"""From the number of a week."""


def history_of(db: Session, course: Course, outcomes: dict[str, int] | None = None) -> History:
    start, ladder = start_of(db, course) or utc_now(), course.ladder
    members = db.execute(select(Member.id, Member.joined_at).where(in_class(course))).all()
    filled = db.scalars(select(Questionnaire).join(Member).where(in_class(course)))
    answers = [
        Answers(str(q.member_id), days_from(start, q.answered_at), q.choices) for q in filled
    ]
    rows = db.execute(
        select(Submission.id, Submission.received_at, Grading.finished_at, Grading.mark)
        .add_columns(Member.id, Assignment.stage, Assignment.slot, Assignment.difficulty)
        .select_from(Grading)
        .join(Submission)
        .join(Assignment)
        .join(Member)
        .where(in_class(course), Grading.mark.is_not(None), Grading.finished_at.is_not(None))
        .order_by(Grading.id)
    )
    shares = worth_shares(ladder)
    gradings: list[tuple[int, datetime, Score]] = [
        (id, marked, score_of(shares, who, days_from(start, received), stage, slot, level, mark))
        for id, received, marked, mark, who, stage, slot, level in rows
        if marked and mark is not None
    ]

    def at(week: int) -> Cohort:
        end = start + timedelta(weeks=week)
        students = [str(id) for id, joined in members if not joined or joined < end]
        scores = list({id: score for id, marked, score in gradings if marked < end}.values())
        if outcomes is None:
            return Cohort.of(students, scores, answers)
        return Cohort.finished({s: outcomes[s] for s in students if s in outcomes}, scores, answers)

    return at


def past_history(db: Session, past: PastCohort, setup: ForecastSetup) -> History:
    if past.source:
        return history_of(db, past.source, outcomes_of(db, past, setup))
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
