"""The map of the course, being dealt a maze, and the lessons."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from sqlalchemy import select
from sqlalchemy.orm import joinedload

from grading.achievements import Achievement, achievements
from grading.ladder import progress
from plman import lessons
from webapp import dealing
from webapp.access import current_place, member_of
from webapp.context import db, limiter, services, user
from webapp.languages import language
from webapp.learners.questionnaire import prefers_replays
from webapp.learners.worked_replay import worked_replay
from webapp.models import Assignment, utc_now
from webapp.presentation import exam_clock
from webapp.standing import works_of

blueprint = Blueprint("ladder", __name__)


@blueprint.get("/")
def home() -> ResponseReturnValue:
    if member := current_place():
        page = "gradebook.students" if member.is_staff else ".ladder"
        return redirect(url_for(page, slug=member.course.slug))
    return redirect(url_for("administration.courses" if user().is_admin else "account.account"))


@blueprint.get("/courses/<slug>")
def ladder(slug: str) -> ResponseReturnValue:
    member = member_of(slug)
    works = works_of(db(), member)
    dealt = select(Assignment).filter_by(member=member, replaced_at=None)
    dealt = dealt.options(joinedload(Assignment.version))
    return render_template(
        "ladder.html",
        course=member.course,
        progress=progress(member.ladder, works, utc_now()),
        assignments={(each.stage, each.slot): each for each in db().scalars(dealt)},
        achievements=list(Achievement),
        earned=achievements(member.ladder, works),
    )


@blueprint.post("/courses/<slug>/deal")
@limiter.limit("30 per minute", key_func=lambda: str(user().id))
def deal(slug: str) -> ResponseReturnValue:
    member = member_of(slug)
    stage, slot, difficulty = (
        request.form.get(name, -1, int) for name in ("stage", "slot", "difficulty")
    )
    try:
        assignment = dealing.deal(db(), services().sandboxes, member, stage, slot, difficulty)
    except dealing.NotOnOffer:
        flash(_("That maze is not open to you now."))
    except dealing.NoMaze:
        flash(_("The course has no maze of that difficulty. Pick another, or tell your teacher."))
    else:
        return redirect(url_for("workbench.workbench", assignment_id=assignment.id))
    return redirect(url_for(".ladder", slug=slug))


@blueprint.get("/api/courses/<slug>/clock")
def clock(slug: str) -> ResponseReturnValue:
    """For an exam's countdown, which must follow extra time that is given while it runs."""
    stages = {str(stage.number): stage for stage in member_of(slug).ladder.stages}
    return exam_clock(stages.get(request.args.get("stage", "")) or abort(400))


@blueprint.get("/lessons/<name>")
def lesson(name: str) -> ResponseReturnValue:
    every = {each: lessons.lesson(each, language()) for each in lessons.LESSON_NAMES}
    shown = every.get(name) or abort(404)
    form = request.args.get("form") or ("replay" if prefers_replays(db(), user()) else "text")
    if form == "replay" and shown.example:
        setup = worked_replay(shown.example)
        return render_template("worked_replay.html", lesson=shown, lessons=every, setup=setup)
    return render_template("lesson.html", lesson=shown, lessons=every)
