"""The class's marks, as a page and as a download."""

from decimal import Decimal

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp.access import staff_of
from webapp.context import db
from webapp.marks import gradebook
from webapp.marks.gradebook import Column, Line, Standing
from webapp.marks.totals import most_points
from webapp.models import Member, Role
from webapp.paging import page_of
from webapp.people.groups import groups_of, in_order
from webapp.presentation import stage_name
from webapp.spreadsheets import Cell, download

blueprint = Blueprint("gradebook", __name__, url_prefix="/courses/<slug>/staff")

_CHOICES = "q", "group", "state", "sort", "order"


@blueprint.get("")
def students(slug: str) -> ResponseReturnValue:
    viewer = staff_of(slug)
    lines, ladder = _chosen_lines(viewer), viewer.course.ladder
    page = page_of(len(lines))
    teaches = viewer.role is Role.TEACHER
    return render_template(
        "staff/gradebook.html",
        course=viewer.course,
        chosen={name: request.args[name] for name in _CHOICES if request.args.get(name)},
        groups=groups_of(db(), viewer.course) if teaches else in_order(viewer.assists),
        columns=gradebook.columns(ladder),
        heading=_heading,
        count=len(lines),
        lines=lines[page.rows],
        page=page,
        summary=gradebook.summary(lines),
        most_points=most_points(ladder),
    )


@blueprint.get("/marks")
def export(slug: str) -> ResponseReturnValue:
    viewer = staff_of(slug)
    header = [_("ID"), _("Name"), _("Email"), _("Group"), _("Total")]
    header += map(_heading, gradebook.columns(viewer.course.ladder))
    return download(f"{slug}-marks", header, map(_row, _chosen_lines(viewer)))


def _chosen_lines(viewer: Member) -> list[Line]:
    asked = request.args
    lines = gradebook.lines_for(db(), viewer, asked.get("group", ""), asked.get("q", ""))
    if standing := asked.get("state", type=Standing):
        lines = [line for line in lines if standing.fits(line)]
    descending = asked.get("order") == "down"
    return gradebook.in_order(lines, viewer.course.ladder, asked.get("sort", ""), descending)


def _heading(column: Column) -> str:
    stage = stage_name(column.stage)
    if column.slot is None:
        return str(_("%(stage)s: points", stage=stage))
    return str(_("%(stage)s: maze %(n)d", stage=stage, n=column.slot))


def _row(line: Line) -> list[Cell]:
    user = line.student.user
    figures = (None if f is None else Decimal(f) / 1000 for f in (line.total, *line.figures))
    return [line.student.student_id, user.listed_name, user.email, line.group or None, *figures]
