"""The live view of a lab."""

from collections import Counter

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from grading.grader import Grade
from grading.marks import breakdown
from plman.results import Outcome
from webapp.access import staff_of
from webapp.context import db
from webapp.feedback import worded
from webapp.paging import page_of
from webapp.people.groups import in_order
from webapp.running import lab
from webapp.standing import students_seen_by

blueprint = Blueprint("lab", __name__, url_prefix="/courses/<slug>/staff/lab")


@blueprint.get("")
def live(slug: str) -> ResponseReturnValue:
    viewer = staff_of(slug)
    students = students_seen_by(db(), viewer)
    groups = in_order(student.group for student in students)
    group = next((each for each in groups if each.id == request.args.get("group", type=int)), None)
    everyone = lab.seats(db(), students)
    seats = [seat for seat in everyone if group in (None, seat.student.group)]
    page, present = page_of(len(seats), 50), {seat.student for seat in seats}
    gradings = lab.newest_gradings(db(), seats[page.rows])
    return render_template(
        "staff/lab.html",
        course=viewer.course,
        groups=groups,
        group=group,
        working=Counter(seat.student.group for seat in everyone),
        stuck=Counter(seat.student.group for seat in everyone if seat.is_stuck),
        places=Counter(seat.assignment.label for seat in seats if seat.is_stuck).most_common(6),
        seats=seats[page.rows],
        absent=[s for s in students if group and s.group is group and s not in present],
        gradings=gradings,
        troubles={id: _trouble(each.grade) for id, each in gradings.items() if each.grade},
        limits={"n": lab.STUCK_AFTER_SUBMISSIONS, "minutes": lab.STUCK_AFTER_MINUTES},
        page=page,
    )


def _trouble(grade: Grade) -> str:
    """What a teacher walking over would want to know first."""
    for note in (*grade.errors, *grade.hints):
        if note.file == "controller":
            return worded(note).message
    if not grade.runs:
        return ""
    worst = min(grade.runs, key=lambda run: breakdown(run, grade.rules.penalties).mark)
    dots = {"eaten": worst.dots_eaten, "total": worst.dots_total}
    if worst.outcome is Outcome.DEAD:
        return str(_("Caught, with %(eaten)d of %(total)d dots.", **dots))
    if worst.outcome is Outcome.MOVE_LIMIT:
        return str(_("Out of moves, with %(eaten)d of %(total)d dots.", **dots))
    return worded(grade.warnings[0]).message if grade.warnings else ""
