"""How far a background job has got."""

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from webapp.access import staff_of
from webapp.context import db
from webapp.models import Job

blueprint = Blueprint("jobs", __name__)


@blueprint.get("/api/courses/<slug>/jobs/<id:job_id>")
def status(slug: str, job_id: int) -> ResponseReturnValue:
    viewer, job = staff_of(slug), db().get(Job, job_id)
    if not job or job.course_id != viewer.course_id:
        abort(404)
    return {"state": job.state, "progress": job.progress}
