"""Makes the forecast of each week once it has ended."""

from datetime import timedelta

from sqlalchemy import delete, insert, select
from sqlalchemy.orm import Session

from webapp.jobs import Lane, Run, task
from webapp.learners.forecast.setup import basis_of, cohorts_of, setup_of, weeks_ended
from webapp.models import Course, ForecastWeek, Member, PastCohort, StudentForecast


@task("forecast", Lane.SLOW)
def forecast_course(run: Run, course: int) -> None:
    from predictor.forecast.cohort import OUTCOMES
    from predictor.forecast.forecasting import forecast
    from webapp.learners.forecast.history import History, outcome_of, past_history

    with run.installation.session() as db:
        taught = db.get_one(Course, course)
        basis, setup, missing = basis_of(db, taught), setup_of(db, taught), _missing(db, taught)
        present = History(db, taught)
        histories = [past_history(db, each, setup) for each in cohorts_of(db, taught)]
    with run.installation.session.begin() as db:
        old = select(ForecastWeek.id).filter_by(course_id=course).where(ForecastWeek.basis != basis)
        db.execute(delete(StudentForecast).where(StudentForecast.week_id.in_(old)))
        db.execute(delete(ForecastWeek).where(ForecastWeek.id.in_(old)))

    for done, number in enumerate(missing):
        run.report(done / len(missing))
        cohort, past = present.at(number), [c for at in histories if (c := at(number)).students]
        result = forecast(cohort, past, number, explain=True) if cohort.students and past else None
        earned = present.points(number)
        with run.installation.session.begin() as db:
            week = ForecastWeek(course_id=course, basis=basis, number=number)
            db.add(week)
            if not result:
                continue
            week.validation = result.validation
            db.flush()
            unerased = set(db.scalars(select(Member.id).filter_by(course_id=course)))
            each = zip(cohort.students, result.chances.tolist(), result.reasons, strict=True)
            rows = [
                {"week_id": week.id, "member_id": int(student), "reasons": reasons}
                | dict(
                    zip(
                        OUTCOMES,
                        _at_least(outcome_of(earned[student], setup), chances),
                        strict=True,
                    )
                )
                for student, chances, reasons in each
                if int(student) in unerased
            ]
            db.execute(insert(StudentForecast), rows)


@task("forecast-new-weeks", Lane.SLOW, every=timedelta(hours=1))
def forecast_new_weeks(run: Run) -> None:
    with run.installation.session.begin() as db:
        learning = select(Course).where(Course.id.in_(select(PastCohort.course_id)))
        for course in [each for each in db.scalars(learning).all() if _missing(db, each)]:
            forecast_course.start(db, course.id, course=course.id)


def _at_least(outcome: int, chances: list[float]) -> list[float]:
    """The models compare students, and know nothing of the points that one has already earned."""
    return [*chances[:outcome], sum(chances[outcome:]), *[0.0] * len(chances[outcome + 1 :])]


def _missing(db: Session, course: Course) -> list[int]:
    """The newest first, since that is the one that staff are waiting for."""
    made = select(ForecastWeek.number).filter_by(course_id=course.id, basis=basis_of(db, course))
    ended = weeks_ended(db, course) if cohorts_of(db, course) else 0
    return sorted(set(range(1, ended + 1)).difference(db.scalars(made)), reverse=True)
