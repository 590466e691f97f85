"""The optional questionnaire on how a student likes to learn."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from sqlalchemy import delete

from webapp.access import member_of
from webapp.context import db, limiter, user
from webapp.learners.questionnaire import QUESTIONS, answers_of, prefers_replays
from webapp.models import Member, Questionnaire

blueprint = Blueprint("questionnaire", __name__, url_prefix="/courses/<slug>/questionnaire")


@blueprint.get("")
def show(slug: str) -> ResponseReturnValue:
    answers = answers_of(db(), member_of(slug))
    return render_template("questionnaire.html", questions=QUESTIONS, answers=answers)


@blueprint.post("")
@limiter.limit("30 per hour", key_func=lambda: user().session_key)
def save(slug: str) -> ResponseReturnValue:
    member = member_of(slug)
    sides = {"-1": -1, "1": 1}
    choices = tuple(sides.get(request.form.get(f"q{n}", ""), 0) for n in range(len(QUESTIONS)))
    if "forget" in request.form:
        db().execute(delete(Questionnaire).filter_by(member_id=member.id))
        flash(_("Your answers are deleted."))
    else:
        db().add(Questionnaire(member_id=member.id, choices=choices))
        flash(_("Saved. You can change your answers from your account."))
    db().commit()
    return redirect(url_for("ladder.ladder", slug=slug))


@blueprint.app_template_global()
def has_answered(member: Member) -> bool:
    return answers_of(db(), member) is not None


@blueprint.app_template_global()
def lessons_open_as_replays() -> bool:
    return prefers_replays(db(), user())
