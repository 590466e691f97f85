"""A simulated class that has finished its term, for the demo's forecasts to learn from."""

from datetime import timedelta
from random import Random
from zoneinfo import ZoneInfo

from sqlalchemy.orm import Session

from grading.ladder import Attempt, Work, progress
from grading.rules import FULL_MARK
from predictor.simulation import DAY
from webapp.learners.forecast.history import outcome_of, score_of, worth_shares
from webapp.learners.forecast.setup import imported, revise
from webapp.learners.forecast.weekly import forecast_course
from webapp.models import Course, utc_now
from webapp.simulated.loading import WHOLE_TERM, simulated_students

_STUDENTS = 400
_SEED = 2


def add_past_cohort(db: Session, course: Course, weeks_so_far: int) -> None:
    ladder, now, setup = course.ladder, utc_now(), revise(db, course)
    today = now.astimezone(ZoneInfo(course.settings.time_zone)).date()
    setup.starts_on = today - timedelta(weeks=weeks_so_far)
    shares, outcomes, scores = worth_shares(ladder), {}, []
    students = simulated_students(Random(_SEED), ladder, _STUDENTS, WHOLE_TERM)
    for number, student in enumerate(students):
        works = []
        for episode in student.episodes:
            place = episode.maze.stage, episode.slot, episode.maze.rated
            marks = [(each.at / DAY, round(each.score * FULL_MARK)) for each in episode.attempts]
            scores += [score_of(shares, number, day, *place, mark) for day, mark in marks]
            works.append(Work(*place, [Attempt(now, mark) for _, mark in marks]))
        outcomes[str(number)] = outcome_of(progress(ladder, works, now).points, setup)
    cohort = imported(course, str(today.year - 1), outcomes, scores)
    cohort.simulated = True
    db.add(cohort)
    forecast_course.start(db, course.id, course=course.id)
