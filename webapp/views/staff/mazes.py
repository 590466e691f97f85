"""The list of a course's mazes, and adding to it."""

from collections import defaultdict

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from grading.course import TUTORIALS
from webapp import audit
from webapp.access import accepts_upload, teacher_of
from webapp.authoring import publishing, uploads, versions
from webapp.authoring.importing import Fate, import_mazes
from webapp.authoring.pool import Entry, Pool, mazes_of
from webapp.authoring.predicting import waiting_predictions
from webapp.context import db, user
from webapp.feedback import worded
from webapp.languages import N_, language
from webapp.models import Story
from webapp.objections import Objection
from webapp.paging import page_of

blueprint = Blueprint("mazes", __name__, url_prefix="/courses/<slug>/staff/mazes")
blueprint.add_app_template_global(worded)


@blueprint.get("")
def pool(slug: str) -> ResponseReturnValue:
    pool = Pool(db(), teacher_of(slug).course)
    entries = pool.entries
    if (stage := request.args.get("stage", type=int)) is not None:
        place = stage, request.args.get("difficulty", 0, int)
        placed = (entry for entry in entries if entry.maze.published)
        entries = [each for each in placed if (each.maze.stage, each.maze.difficulty) == place]
    page = page_of(len(entries))
    return render_template(
        "staff/mazes.html",
        pool=pool,
        entries=entries[page.rows],
        page=page,
        waiting=waiting_predictions(db(), pool.course),
        limits=uploads,
    )


@blueprint.post("/upload")
@accepts_upload(uploads.LARGEST_UPLOAD)
def upload(slug: str) -> ResponseReturnValue:
    course = teacher_of(slug).course
    sent = ((f.filename, f.read()) for f in request.files.getlist("files") if f.filename)
    try:
        if not (files := uploads.read_uploads(sent)):
            raise Objection(N_("Choose a maze, several, or a zip that has some."))
    except Objection as objection:
        flash(objection.worded(), "bad")
        return redirect(url_for("mazes.pool", slug=slug))
    imported = import_mazes(db(), course, files, language())
    if changed := sum(each.fate is not Fate.KNOWN for each in imported):
        audit.record(db(), user(), course, N_("Uploaded mazes: %(count)s"), count=changed)
    db().commit()
    if changed == len(files) == 1:
        return redirect(url_for("maze.page", slug=slug, maze_id=imported[0].maze.id))
    by_kind = defaultdict(list)
    for file in files:
        by_kind[file.kind].append(file)
    return render_template("staff/maze_upload.html", imported=imported, files=by_kind)


@blueprint.post("/new")
def new(slug: str) -> ResponseReturnValue:
    course, title = teacher_of(slug).course, _("New maze")
    maze = versions.new_maze(db(), course, title, {maze.name for maze in mazes_of(db(), course)})
    versions.add_version(db(), maze, versions.BLANK_MAZE, {language(): Story(title)})
    db().commit()
    return redirect(url_for("maze_editor.editor", slug=slug, maze_id=maze.id))


@blueprint.post("/drafts")
def settle_drafts(slug: str) -> ResponseReturnValue:
    """Publish or discard the chosen drafts."""
    pool, action = Pool(db(), teacher_of(slug).course), request.form.get("action")
    chosen = request.form.getlist("version", int)
    drafts = [each for each in pool.entries if each.latest.id in chosen and each.latest.is_draft]
    refused: defaultdict[str, list[str]] = defaultdict(list)
    for entry in drafts:
        try:
            if action == "discard":
                publishing.discard(db(), user(), pool.course, entry.maze)
            else:
                place = _place(pool, entry, as_filed=action == "filed")
                publishing.publish(db(), user(), pool.course, entry.latest, *place)
        except Objection as objection:
            refused[objection.worded()].append(entry.maze.name)
    db().commit()
    count = len(drafts) - sum(map(len, refused.values()))
    if not drafts:
        flash(_("Tick the drafts first."), "bad")
    elif action == "discard":
        flash(_("Drafts discarded: %(n)d.", n=count))
    else:
        flash(_("Mazes published: %(n)d.", n=count))
    for why, names in list(refused.items())[:5]:
        listed = ", ".join(names[:4]) + (f" (+{len(names) - 4})" if names[4:] else "")
        flash(_("Not published: %(mazes)s.", mazes=listed) + f" {why}", "bad")
    return redirect(url_for("mazes.pool", slug=slug))


def _place(pool: Pool, entry: Entry, *, as_filed: bool) -> tuple[int, int]:
    """An edit stays where its maze is. What a file does not say, the prediction does."""
    if entry.maze.published:
        return entry.maze.stage, entry.maze.difficulty
    stage, difficulty = entry.filed if as_filed else (None, None)
    if stage is not None and (difficulty or stage == TUTORIALS):
        return stage, difficulty or TUTORIALS
    assessment = entry.latest.assessment
    if assessment and assessment.checkup and assessment.checkup.errors:
        raise Objection(N_("It has errors. Mend them in the editor first."))
    if not (prediction := assessment and assessment.prediction):
        raise Objection(N_("It has no prediction yet."))
    stage, proposed = pool.proposal(prediction, stage)
    return stage, difficulty or proposed
