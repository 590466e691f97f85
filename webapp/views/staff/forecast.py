"""Whom to talk to first, and how each student is likely to end."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.access import staff_of
from webapp.context import db
from webapp.learners import questionnaire
from webapp.learners.forecast import outlook, setup, signals
from webapp.learners.forecast.weekly import forecast_course
from webapp.models import Member, utc_now
from webapp.paging import page_of
from webapp.people.groups import in_order
from webapp.standing import progress_of_all, students_of

blueprint = Blueprint("forecast", __name__, url_prefix="/courses/<slug>/staff/forecast")
blueprint.add_app_template_global(outlook.trend, "forecast_trend")
blueprint.add_app_template_global(outlook.in_words, "forecast_reason")

_ROWS = 30
_WEEKS_IN_A_ROW = 8


@blueprint.get("")
def students(slug: str) -> ResponseReturnValue:
    viewer = staff_of(slug)
    course, now = viewer.course, utc_now()
    everyone, start = students_of(db(), course), setup.start_of(db(), course)
    starts = {each.id: max(filter(None, (start or now, each.joined_at))) for each in everyone}
    signs = signals.signals_of(progress_of_all(db(), course, everyone), starts, now)
    weeks = outlook.weeks_of(db(), course)
    urgency = outlook.urgency(db(), weeks)

    seen = [student for student in everyone if viewer.may_see(student)]
    group = request.args.get("group", type=int)
    listed = [s for s in seen if group in (None, s.group_id) and (weeks or any(signs[s.id]))]
    listed.sort(key=lambda s: (urgency.get(s.id, 0), signs[s.id].urgency), reverse=True)
    page = page_of(len(listed), _ROWS)
    shown = listed[page.rows]
    return render_template(
        "staff/forecast/students.html",
        course=course,
        start=start,
        weeks=weeks,
        cohorts=setup.cohorts_of(db(), course),
        job=forecast_course.job(db(), course=course.id),
        groups=in_order(student.group for student in seen),
        group=group,
        page=page,
        students=shown,
        forecasts=outlook.forecasts_of(db(), weeks[-_WEEKS_IN_A_ROW:], [s.id for s in shown]),
        signs=signs,
        thresholds=signals,
    )


@blueprint.app_template_global()
def forecast_of(student: Member) -> dict[str, Any]:
    """For the staff's page about one student."""
    weeks = outlook.weeks_of(db(), student.course)
    asked = zip(
        questionnaire.QUESTIONS, questionnaire.answers_of(db(), student) or (), strict=False
    )
    return {
        "weeks": outlook.forecasts_of(db(), weeks, [student.id]).get(student.id, []),
        "answers": [(each.text, each.answers[choice]) for each, choice in asked if choice],
    }
