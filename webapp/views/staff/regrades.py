"""Marking submissions again, with a preview."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import joinedload

from webapp import typed
from webapp.access import teacher_of
from webapp.context import db, user
from webapp.forms import Form
from webapp.models import Assignment, Course, Maze, MazeVersion, Member
from webapp.models.mazes import PRIVATE
from webapp.models.regrades import Regrade, RegradeEffect, RegradeResult, RegradeState
from webapp.paging import page_of
from webapp.presentation import stage_name
from webapp.running import regrades, regrading
from webapp.standing import lock_course

blueprint = Blueprint("regrades", __name__, url_prefix="/courses/<slug>/staff/regrade")


@blueprint.get("")
def overview(slug: str) -> ResponseReturnValue:
    return _page(teacher_of(slug).course, Form(request.args))


@blueprint.post("")
def start(slug: str) -> ResponseReturnValue:
    course, form = teacher_of(slug).course, Form(request.form)
    if not form.read("scope", typed.one_of, _scopes(course)):
        return _page(course, form), 422
    kind, _dash, number = form.typed["scope"].strip().partition("-")
    stage = int(number) if kind == "stage" else None
    maze = db().get(Maze, int(number)) if kind == "maze" else None
    if not regrades.start(db(), course, stage, maze, "moves" in request.form):
        flash(_("Another regrade is open. Apply or discard it first."), "bad")
    db().commit()
    return redirect(url_for(".overview", slug=slug))


@blueprint.post("/decide")
def decide(slug: str) -> ResponseReturnValue:
    course, form = teacher_of(slug).course, Form(request.form)
    lock_course(db(), course)
    regrade, action = regrades.open_regrade(db(), course), form.typed.get("action")
    if not regrade or form.typed.get("regrade") != str(regrade.id):
        flash(_("That regrade is no longer open."), "bad")
    elif action == "retry":
        regrades.carry_on(db(), regrade)
    elif action == "discard" and regrade.state is not RegradeState.APPLYING:
        regrades.discard(db(), regrade)
        flash(_("The regrade is discarded. No mark has changed."))
    elif action == "apply" and regrade.state is RegradeState.READY:
        reason = form.read("reason", typed.reason)
        if not reason or regrades.is_out_of_date(db(), regrade):
            db().rollback()
            return _page(course, form), 422
        regrades.apply(db(), user(), regrade, form.typed.get("lowers") == "yes", reason)
    db().commit()
    return redirect(url_for(".overview", slug=slug))


def _scopes(course: Course) -> dict[str, str]:
    dealt = select(MazeVersion.maze_id).join(Assignment, Assignment.version_id == MazeVersion.id)
    mazes = select(Maze.id, Maze.name).filter_by(course_id=course.id).order_by(Maze.name)
    mazes = mazes.where(~Maze.name.startswith(PRIVATE), Maze.id.in_(dealt))
    return {
        **{f"stage-{stage.number}": stage_name(stage) for stage in course.ladder.stages},
        "course": _("The whole course"),
        **{f"maze-{id}": _("Maze %(maze)s", maze=name) for id, name in db().execute(mazes)},
    }


def _preview(regrade: Regrade) -> dict[str, Any]:
    def tally(table: type[RegradeResult | RegradeEffect], **kinds: ColumnElement[bool]) -> Any:
        counts = (func.count().filter(kind).label(name) for name, kind in kinds.items())
        return db().execute(select(*counts).where(table.regrade_id == regrade.id)).one()

    result, effect = RegradeResult, RegradeEffect
    students = tally(
        effect,
        all=effect.id > 0,
        gain=effect.raised > effect.before,
        lose=effect.replaced < effect.before,
        relocked=effect.relocked.is_(True),
    )
    page = page_of(students.all)
    shown = (
        select(effect)
        .filter_by(regrade_id=regrade.id)
        .order_by(func.abs(effect.replaced - effect.before).desc(), effect.id)
        .slice(page.rows.start, page.rows.stop)
        .options(joinedload(effect.member).joinedload(Member.user))
    )
    faults = select(result.fault).filter_by(regrade_id=regrade.id).where(result.mark.is_(None))
    return {
        "marks": tally(
            result,
            rise=result.mark > func.coalesce(result.old_mark, -1),
            fall=result.mark < result.old_mark,
            stay=result.mark == result.old_mark,
            fail=result.mark.is_(None),
        ),
        "students": students,
        "effects": db().scalars(shown).all(),
        "faults": db().scalars(faults.distinct().limit(3)).all(),
        "out_of_date": regrades.is_out_of_date(db(), regrade),
        "page": page,
    }


def _page(course: Course, form: Form) -> str:
    regrade = regrades.open_regrade(db(), course)
    shown: dict[str, Any] = {"course": course, "form": form, "scopes": _scopes(course)}
    if not regrade:
        applied = select(Regrade).filter_by(course=course, state=RegradeState.APPLIED)
        shown["past"] = db().scalars(applied.order_by(Regrade.id.desc()).limit(10)).all()
    elif regrade.state is RegradeState.READY:
        shown |= _preview(regrade)
    else:
        shown["job"] = regrading.regrade_step.job(db(), regrade_id=regrade.id)
        shown["total"] = regrading.counts(db(), regrade)[1]
    return render_template("staff/regrade.html", regrade=regrade, **shown)
