"""The pages of one maze: its workbench, its file and its history."""

from flask import Blueprint, Response, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from grading.achievements import achievements
from grading.ladder import submissions_left
from plman.lessons import lesson, starter
from webapp.access import is_own, visible_assignment, visible_submission
from webapp.comparing import side_by_side
from webapp.context import db
from webapp.feedback import shown_grade
from webapp.languages import language
from webapp.models import Assignment, Submission
from webapp.standing import work_on, works_of

blueprint = Blueprint("workbench", __name__)


@blueprint.get("/mazes/<id:assignment_id>")
def workbench(assignment_id: int) -> ResponseReturnValue:
    assignment = visible_assignment(assignment_id)
    own, submissions = is_own(assignment), assignment.submissions
    if not own and "draft" in request.args:
        # One who works in an editor of their own has no draft, and their newest code is submitted.
        newest = submissions[-1] if submissions and assignment.draft is None else None
        return _bench(assignment, newest, editable=False)
    if not own:  # Staff come here from a best mark.
        submissions = sorted(submissions, key=lambda each: each.grading.mark or 0)
    return _bench(
        assignment,
        submissions[-1] if submissions else None,
        editable=own and not assignment.replaced_at,
    )


@blueprint.get("/submissions/<id:submission_id>")
def submission(submission_id: int) -> ResponseReturnValue:
    shown = visible_submission(submission_id)
    return _bench(shown.assignment, shown, editable=False)


@blueprint.get("/mazes/<id:assignment_id>/download")
def download(assignment_id: int) -> ResponseReturnValue:
    assignment = visible_assignment(assignment_id)
    headers = {"Content-Disposition": f"attachment; filename=maze-{assignment.label}.pl"}
    return Response(assignment.version.text, mimetype="text/plain", headers=headers)


@blueprint.get("/mazes/<id:assignment_id>/history")
def history(assignment_id: int) -> ResponseReturnValue:
    """Compares the submissions numbered `a` and `b`: the last two, unless others are chosen."""
    assignment = visible_assignment(assignment_id)
    numbered = dict(enumerate(assignment.submissions, start=1))
    sides = []
    for name, usual in (("a", max(1, len(numbered) - 1)), ("b", len(numbered))):
        number = chosen if (chosen := request.args.get(name, 0, int)) in numbered else usual
        if each := numbered.get(number):
            grade = each.grading.grade and shown_grade(each.grading.grade, for_staff=False)
            sides.append((number, each, grade))
    return render_template(
        "history.html",
        assignment=assignment,
        numbered=numbered,
        sides=sides,
        comparison=sides and side_by_side(sides[0][1].source, sides[1][1].source),
    )


def _bench(assignment: Assignment, shown: Submission | None, *, editable: bool) -> str:
    course, work = assignment.member.course, work_on(db(), assignment)
    draft = assignment.draft if editable or not shown else None
    setup = {
        "api": url_for("practice.play", assignment_id=assignment.id).removesuffix("/try"),
        "draftKey": f"plman-draft-{assignment.id}-{assignment.dealt_at.timestamp()}",
        "source": draft if draft is not None else shown.source if shown else _starter(),
        "rule": shown.rule if shown else "do",
        "editable": editable,
        "submission": shown and url_for("submissions.status", submission_id=shown.id),
        "earned": list(achievements(course.ladder, works_of(db(), g.member))),
    }
    return render_template(
        "workbench.html",
        assignment=assignment,
        course=course,
        stage=assignment.terms,
        work=work,
        left=submissions_left(course.ladder, work),
        shown=shown,
        own=is_own(assignment),
        setup=setup,
        lesson=lesson(f"stage-{assignment.terms.maze_stage}", language()),
        reference=lesson("reference", language()),
    )


def _starter() -> str:
    return starter(_("The first rule that holds chooses the action. Edit this one."))
