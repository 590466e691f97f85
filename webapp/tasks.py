"""Every background task that a worker runs."""

from webapp.authoring import predicting
from webapp.copying.search import find_similar
from webapp.demo import simulate_class
from webapp.jobs import Task
from webapp.learners.forecast.weekly import forecast_course, forecast_new_weeks
from webapp.learners.levels.learning import learn_levels, watch_levels
from webapp.lti.passback import send_marks
from webapp.marks.leaderboard import remember_points
from webapp.people.mail import send_links
from webapp.running.exams import look_for_exams, prepare_exam
from webapp.running.regrading import regrade_step

TASKS: list[Task] = [
    look_for_exams,
    prepare_exam,
    regrade_step,
    predicting.check,
    predicting.predict,
    send_links,
    simulate_class,
    learn_levels,
    watch_levels,
    forecast_course,
    forecast_new_weeks,
    find_similar,
    remember_points,
    send_marks,
]
