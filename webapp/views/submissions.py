"""Drafts and submissions, for the workbench and for `plman submit`."""

from typing import Any

from flask import Blueprint, abort, g, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from msgspec import Struct
from sqlalchemy import select

from grading.achievements import achievements
from grading.ladder import submissions_left
from plman.sources import decode, program_text
from webapp import submitting
from webapp.access import accepts_token, is_own, own_assignment, visible_submission
from webapp.context import db, json_body, limiter, user
from webapp.errors import refuse
from webapp.feedback import as_json, shown_grade
from webapp.marking import seconds_to_turn
from webapp.models import Assignment, GradingState, Submission, utc_now
from webapp.presentation import badge, refusal_message, story
from webapp.standing import take_turn, work_on, works_of
from webapp.working_time import count_work

blueprint = Blueprint("submissions", __name__, url_prefix="/api")


@blueprint.get("/mazes")
@accepts_token
def mazes() -> ResponseReturnValue:
    """The user's mazes, newest first."""
    mine = Assignment.member_id.in_([member.id for member in user().places])
    own = select(Assignment).where(mine).filter_by(replaced_at=None).order_by(Assignment.id.desc())
    return [
        {"id": each.id, "label": each.label, "title": story(each).title}
        for each in db().scalars(own)
        if not each.is_sealed
    ]


class Draft(Struct):
    source: str
    replaces: list[str]
    """What the page believes to be saved. Anything else was written elsewhere, and must stay."""


@blueprint.put("/mazes/<id:assignment_id>/draft")
def save_draft(assignment_id: int) -> ResponseReturnValue:
    assignment, draft = own_assignment(assignment_id), json_body(Draft)
    source = program_text(draft.source.encode(), "controller")
    take_turn(db(), assignment.member)
    if assignment.draft not in (None, source, *(decode(text.encode()) for text in draft.replaces)):
        refuse(409, _("This draft has been changed in another tab or on another computer."))
    assignment.draft = source
    count_work(assignment, utc_now())
    db().commit()
    return {}


@blueprint.post("/text")
def text_of_file() -> ResponseReturnValue:
    """An uploaded file as text for the editor, however it was saved."""
    return {"source": _controller()}


@blueprint.post("/mazes/<id:assignment_id>/submissions")
@accepts_token
@limiter.limit("30 per minute", key_func=lambda: str(user().id))
def submit(assignment_id: int) -> ResponseReturnValue:
    assignment, rule = own_assignment(assignment_id), request.args.get("rule", "do")
    if len(rule) > 100 or not rule.isprintable():
        abort(400)
    if not (source := _controller()).strip():
        refuse(422, _("The controller is empty, so it was not submitted."))
    try:
        submission = submitting.submit(db(), assignment, source, rule)
    except submitting.Refused as refused:
        refuse(409, refusal_message(refused.refusal, assignment.member.course))
    return as_json(_status(submission), 202)


@blueprint.get("/submissions/<id:submission_id>")
@accepts_token
def status(submission_id: int) -> ResponseReturnValue:
    submission = visible_submission(submission_id)
    if g.get("by_token") and not is_own(submission.assignment):
        abort(404)
    return as_json(_status(submission))


def _controller() -> str:
    return program_text(request.get_data(), "controller")


def _status(submission: Submission) -> dict[str, Any]:
    grading, assignment = submission.grading, submission.assignment
    status = {"url": url_for(".status", submission_id=submission.id), "state": grading.state}
    if grading.state is GradingState.FAILED:
        excuse = _(
            "This could not be marked, through no fault of yours. Your teachers can see that, and"
            " it does not count as an attempt."
        )
        return status | {"error": excuse}
    if grading.state is GradingState.WAITING or not grading.grade:
        return status | {"ask_again_in": seconds_to_turn(db(), grading)}
    ladder, work = assignment.member.ladder, work_on(db(), assignment)
    earned = achievements(ladder, works_of(db(), assignment.member)) if is_own(assignment) else ()
    return {
        **status,
        **shown_grade(grading.grade, for_staff=g.member.is_staff),
        "id": submission.id,
        "source": submission.source,
        "rule": submission.rule,
        "late": assignment.terms.is_late(submission.received_at),
        "best": work.best,
        "pass_mark": ladder.pass_mark,
        "passed": ladder.passes(grading.mark),
        "submissions_left": submissions_left(ladder, work),
        "achievements": [badge(each) for each in sorted(earned)],
    }
