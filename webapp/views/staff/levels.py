"""Students' ability levels, and the ratings that their work suggests for the mazes."""

import math
from collections import Counter

from babel.numbers import format_decimal
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from sqlalchemy import select

from plman.mazes.generator.texts import texts
from predictor.levels.ability import LEVELS
from predictor.levels.rerating import FEWEST_VOTES
from webapp.access import staff_of, teacher_of
from webapp.collation import folded
from webapp.context import db, user
from webapp.languages import language
from webapp.learners.levels.class_model import class_model
from webapp.learners.levels.kinds import Kind
from webapp.learners.levels.learning import learn_levels
from webapp.learners.levels.ratings import Subject, move, subjects_of, written
from webapp.learners.levels.students import Ability, ability_of
from webapp.models import Member, StudentLevel
from webapp.paging import page_of
from webapp.presentation import story_of
from webapp.standing import lock_course, students_seen_by

blueprint = Blueprint("levels", __name__, url_prefix="/courses/<slug>/staff/levels")


@blueprint.app_template_global()
def ability(member: Member) -> Ability | None:
    return ability_of(db(), member)


@blueprint.app_template_filter()
def tenths(number: float) -> str:
    return format_decimal(round(number, 1) + 0.0, "0.0", language())


@blueprint.get("")
def students(slug: str) -> ResponseReturnValue:
    viewer = staff_of(slug)
    stored = select(StudentLevel.member_id, StudentLevel.level, StudentLevel.scores).join(Member)
    levels = {row.member_id: row for row in db().execute(stored.filter_by(course=viewer.course))}
    seen = students_seen_by(db(), viewer)
    rows = [(student, levels[student.id]) for student in seen if student.id in levels]
    counts = Counter(row.level for _student, row in rows)
    only = request.args.get("level", type=int)
    rows = [(student, row) for student, row in rows if only in (None, row.level)]
    rows.sort(key=lambda pair: (pair[1].level, folded(pair[0].user.name)))
    return render_template(
        "staff/levels/students.html",
        course=viewer.course,
        model=class_model(db(), viewer.course_id),
        job=learn_levels.job(db(), course=viewer.course_id),
        counts={level: counts[level] for level in range(1, LEVELS + 1)},
        without=len(seen) - counts.total(),
        only=only,
        rows=rows,
        page=page_of(len(rows)),
    )


@blueprint.get("/ratings")
def ratings(slug: str) -> ResponseReturnValue:
    course = teacher_of(slug).course
    model = class_model(db(), course.id)
    evidence = model.evidence if model else {}
    rows = [
        (subject, found, found and found.placing(subject.rated, subject.offered))
        for subject in subjects_of(db(), course).values()
        if (found := evidence.get(subject.key)) or subject.is_moved
    ]
    rows.sort(key=lambda row: (row[0].stage, row[0].rated, row[0].key))
    others = [row for row in rows if not row[2]]
    return render_template(
        "staff/levels/ratings.html",
        course=course,
        model=model,
        job=learn_levels.job(db(), course=course.id),
        suggested=[row for row in rows if row[2]],
        others=others,
        page=page_of(len(others)),
        fewest=FEWEST_VOTES,
        title_of=_title,
        written=written,
        exp=math.exp,
    )


@blueprint.post("/ratings")
def accept(slug: str) -> ResponseReturnValue:
    """Takes the suggestion that the teacher saw, or puts a kind back at its recipe's difficulty."""
    course = teacher_of(slug).course
    lock_course(db(), course)
    key, model = request.form.get("subject", ""), class_model(db(), course.id)
    subject, found = subjects_of(db(), course).get(key), model and model.evidence.get(key)
    allowed = [found.placing(subject.rated, subject.offered)] if subject and found else []
    allowed += [(subject.kind.recipe,)] if subject and subject.kind and subject.is_moved else []
    placing = {written(each): each for each in allowed}.get(request.form.get("difficulty", ""))
    if not subject or not placing:
        flash(_("That suggestion no longer stands. Nothing was changed."), "bad")
    elif subject.is_last:
        flash(_("Nothing else can be dealt at its difficulty, so it has to stay there."), "bad")
    else:
        move(db(), user(), course, subject, placing)
        learn_levels.start(db(), course.id, course=course.id)
        db().commit()
        title = _title(subject)
        flash(_("“%(title)s” is now dealt at difficulty %(n)s.", title=title, n=written(placing)))
    return redirect(url_for(".ratings", slug=slug))


@blueprint.post("/refresh")
def refresh(slug: str) -> ResponseReturnValue:
    course_id = teacher_of(slug).course_id
    learn_levels.start(db(), course_id, course=course_id)
    db().commit()
    return redirect(url_for(".ratings" if "ratings" in request.form else ".students", slug=slug))


def _title(subject: Subject) -> str:
    if isinstance(subject.what, Kind):
        title = texts().puzzles[subject.what.puzzle].title.in_language(language())
        return str(_("%(title)s, recipe %(n)d", title=title, n=subject.what.recipe))
    return story_of(subject.what).title
