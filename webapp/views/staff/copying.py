"""Similar programs, for a person to judge. Nothing here changes a mark."""

from collections import defaultdict

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from grading.copying.ranking import HARDLY_CHANCE
from webapp.access import staff_of
from webapp.context import db
from webapp.copying.marked_text import stretches
from webapp.copying.search import MOST_PAIRS, find_similar
from webapp.models import Assignment, Member, Role, SimilarPair, Submission
from webapp.paging import page_of
from webapp.people.searching import matching
from webapp.standing import students_seen_by

blueprint = Blueprint("copying", __name__, url_prefix="/courses/<slug>/staff/similar")


@blueprint.context_processor
def limits() -> dict[str, float]:
    return {"HARDLY_CHANCE": HARDLY_CHANCE, "MOST_PAIRS": MOST_PAIRS}


@blueprint.get("")
def pairs(slug: str) -> ResponseReturnValue:
    """One row for two students, however many of their programs are alike."""
    viewer = staff_of(slug)
    students = {student.id: student for student in students_seen_by(db(), viewer)}
    wanted = {each.id for each in matching(students.values(), request.args.get("name", ""))}
    found = _strongest_first(course_id=viewer.course_id)
    couples = defaultdict(list)
    for each in found:
        both = frozenset([each.first_member_id, each.second_member_id])
        if both <= students.keys() and both & wanted:
            couples[both].append(each)
    page = page_of(len(couples), 50)
    shown = list(couples.values())[page.rows]
    return render_template(
        "staff/copying/pairs.html",
        course=viewer.course,
        job=find_similar.job(db(), course=viewer.course_id),
        students=students,
        couples=shown,
        places=_places([alike[0] for alike in shown]),
        page=page,
        is_cut=len(found) == MOST_PAIRS,
    )


@blueprint.post("")
def search(slug: str) -> ResponseReturnValue:
    course_id = staff_of(slug).course_id
    find_similar.start(db(), course_id, course=course_id)
    db().commit()
    return redirect(url_for(".pairs", slug=slug))


@blueprint.get("/<id:pair_id>")
def pair(slug: str, pair_id: int) -> ResponseReturnValue:
    viewer, shown = staff_of(slug), db().get(SimilarPair, pair_id) or abort(404)
    ids = shown.first_submission_id, shown.second_submission_id
    submissions = [db().get_one(Submission, each) for each in ids]
    first, second = (submission.assignment.member for submission in submissions)
    if not all(_is_open(viewer, student) for student in (first, second)):
        abort(404)
    alike = _strongest_first(first_member_id=first.id, second_member_id=second.id)
    alike += _strongest_first(first_member_id=second.id, second_member_id=first.id)
    return render_template(
        "staff/copying/pair.html",
        course=viewer.course,
        pair=shown,
        submissions=submissions,
        texts=[stretches(each.source, shown.clauses, n) for n, each in enumerate(submissions)],
        alike=alike,
        places=_places(alike),
    )


def _is_open(viewer: Member, student: Member) -> bool:
    return student.role is Role.STUDENT and viewer.may_see(student)


def _strongest_first(**which: int) -> list[SimilarPair]:
    ranked = select(SimilarPair).order_by(SimilarPair.strength.desc(), SimilarPair.id)
    return list(db().scalars(ranked.filter_by(**which)))


def _places(shown: list[SimilarPair]) -> dict[int, Assignment]:
    """By submission."""
    ids = [n for each in shown for n in (each.first_submission_id, each.second_submission_id)]
    rows = db().execute(
        select(Submission.id, Assignment).join(Assignment).where(Submission.id.in_(ids))
    )
    return dict(rows.all())
