"""Keeps each course's levels, ratings and predictor up with its class."""

from datetime import timedelta

from sqlalchemy import delete, func, insert, select
from sqlalchemy.orm import Session

from predictor.adjustment import Adjustment, Observed, fit_adjustment
from predictor.levels.rerating import FEWEST_VOTES, Evidence, votes_by_maze, weigh
from predictor.levels.scores import history
from webapp.jobs import Lane, Run, task
from webapp.learners.levels.class_model import class_model
from webapp.learners.levels.ratings import Subject, subjects_of
from webapp.learners.levels.results import results_of
from webapp.learners.levels.students import ability_from
from webapp.models import ClassModel, Course, Learnt, Member, Role, StudentLevel, utc_now


@task("watch-levels", Lane.SLOW, every=timedelta(minutes=15))
def watch_levels(run: Run) -> None:
    with run.installation.session.begin() as db:
        known = dict(db.execute(select(ClassModel.course_id, ClassModel.revisions)).all())
        for course_id, revisions in _revisions(db).items():
            if revisions != known.get(course_id, 0):
                learn_levels.start(db, course_id, course=course_id)


@task("learn-levels", Lane.SLOW)
def learn_levels(run: Run, course: int) -> None:
    with run.installation.session.begin() as db:
        if found := db.get(Course, course):
            _learn(db, found)


def _revisions(db: Session) -> dict[int, int]:
    totals = select(Member.course_id, func.sum(Member.revision)).filter_by(role=Role.STUDENT)
    return dict(db.execute(totals.group_by(Member.course_id)).all())


def _learn(db: Session, course: Course) -> None:
    from predictor.levels.fitting import fit_yardstick
    from predictor.levels.kohonen import adapted, first_map

    revisions, results = _revisions(db).get(course.id, 0), results_of(db, course)
    model = class_model(db, course.id) or ClassModel(course_id=course.id)
    learnt, evidence, levels = None, {}, []
    if yardstick := fit_yardstick(list(results.values())):
        units = model.learnt.units if model.learnt else first_map()
        histories = [last for own in results.values() if (last := history(yardstick.scores(own)))]
        subjects, votes = subjects_of(db, course), votes_by_maze(yardstick, results.values())
        evidence = {key: weigh(subjects[key].start, votes[key]) for key in votes if key in subjects}
        learnt = Learnt(yardstick, adapted(units, histories), _adjustment(subjects, evidence))
        abilities = {member: ability_from(learnt, own) for member, own in results.items()}
        levels = [{"member_id": m, **each._asdict()} for m, each in abilities.items() if each]
    # Only now is anything written, so that students' submissions do not wait for the fitting.
    model.revisions, model.made_at = revisions, utc_now()
    model.learnt, model.evidence = learnt, evidence
    db.add(model)
    members = select(Member.id).filter_by(course_id=course.id)
    db.execute(delete(StudentLevel).where(StudentLevel.member_id.in_(members)))
    if levels:
        db.execute(insert(StudentLevel), levels)


def _adjustment(subjects: dict[str, Subject], evidence: dict[str, Evidence]) -> Adjustment:
    """From the ratings that students bear out, which include the accepted ones."""
    from predictor.model import read_model

    observed = [
        Observed(
            subject.stage,
            subject.rated,
            found.minutes,
            subject.assessment.features if subject.assessment else None,
        )
        for key, found in evidence.items()
        for subject in [subjects[key]]
        if found.passed >= FEWEST_VOTES and not found.suggestion(subject.rated, subject.offered)
    ]
    return fit_adjustment(read_model(), observed)
