"""A course's mazes: the list, uploads, and each maze's page."""

from collections import defaultdict

from flask import Blueprint, Response, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from grading.course import TUTORIALS
from plman.mazes.check import check_maze
from webapp import audit
from webapp.access import accepts_upload, teacher_of, teachers_maze
from webapp.authoring import uploads, versions
from webapp.authoring.assessing import assess, predict, store, waiting_predictions, waits_in_line
from webapp.authoring.importing import Fate, import_mazes
from webapp.authoring.mistakes import Mistake
from webapp.authoring.pool import Entry, Pool, mazes_of
from webapp.context import db, user
from webapp.feedback import worded
from webapp.languages import N_, language
from webapp.models import Maze, MazeVersion, Story
from webapp.paging import page_of
from webapp.playing import own_sandbox
from webapp.presentation import story_of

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
            raise Mistake(N_("Choose a maze, several, or a zip that has some."))
    except Mistake as mistake:
        flash(mistake.worded(), "bad")
        return redirect(url_for(".pool", slug=slug))
    imported = import_mazes(db(), course, files, language())
    if changed := sum(each.fate is not Fate.KNOWN for each in imported):
        audit.record(db(), user(), course, N_("Uploaded mazes: %(count)s"), count=changed)
    db().commit()
    if changed == len(files) == 1:
        return _to_page(imported[0].maze)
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


@blueprint.get("/<id:maze_id>")
def maze(slug: str, maze_id: int) -> ResponseReturnValue:
    return _page(teachers_maze(slug, maze_id))


@blueprint.get("/<id:maze_id>/download")
def download(slug: str, maze_id: int) -> ResponseReturnValue:
    version = _version(teachers_maze(slug, maze_id))
    headers = {"Content-Disposition": f"attachment; filename=maze-{maze_id}.pl"}
    return Response(version.text, mimetype="text/plain", headers=headers)


@blueprint.post("/<id:maze_id>/predict")
def ask_for_prediction(slug: str, maze_id: int) -> ResponseReturnValue:
    maze = teachers_maze(slug, maze_id)
    assess(db(), maze.versions[-1])
    db().commit()
    return _to_page(maze)


@blueprint.post("/<id:maze_id>/publish")
def publish(slug: str, maze_id: int) -> ResponseReturnValue:
    maze = teachers_maze(slug, maze_id)
    version = _version(maze)
    stage, difficulty, position = (
        request.form.get(name, 0, int) for name in ("stage", "difficulty", "position")
    )
    try:
        if version not in (maze.versions[-1], maze.published):
            raise Mistake(N_("A newer version has been saved. Look at that one first."))
        if not (version.assessment and version.assessment.checkup):
            with own_sandbox() as sandbox:
                checkup = check_maze(sandbox, version.text)
            db().expire(version)  # A worker may have checked it too by now.
            store(db(), version, checkup=checkup)
        _publish(version, stage, difficulty, position)
    except Mistake as mistake:
        return _page(maze, mistake.worded()), 422
    db().commit()
    return _to_page(maze)


@blueprint.post("/<id:maze_id>/withdraw")
def withdraw(slug: str, maze_id: int) -> ResponseReturnValue:
    maze = teachers_maze(slug, maze_id)
    if maze.in_pool:
        maze.in_pool = False
        _record(maze, N_("Withdrew the maze %(maze)s"))
        db().commit()
    return _to_page(maze)


@blueprint.post("/<id:maze_id>/discard")
def discard(slug: str, maze_id: int) -> ResponseReturnValue:
    maze = teachers_maze(slug, maze_id)
    _discard(maze)
    db().commit()
    return _to_page(maze) if maze.published else redirect(url_for(".pool", slug=slug))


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
                _discard(entry.maze)
            else:
                _publish(entry.latest, *_place(pool, entry, as_filed=action == "filed"))
        except Mistake as mistake:
            refused[mistake.worded()].append(entry.maze.name)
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
    return redirect(url_for(".pool", slug=slug))


def _place(pool: Pool, entry: Entry, *, as_filed: bool) -> tuple[int, int]:
    """An edit stays where its maze is. What a file does not say, the prediction does."""
    if entry.maze.published:
        return entry.maze.stage, entry.maze.difficulty
    stage, difficulty = entry.filed if as_filed else (None, None)
    if stage is not None and (difficulty or stage == TUTORIALS):
        return stage, difficulty or TUTORIALS
    assessment = entry.latest.assessment
    if assessment and assessment.checkup and assessment.checkup.errors:
        raise Mistake(N_("It has errors. Mend them in the editor first."))
    if not (prediction := assessment and assessment.prediction):
        raise Mistake(N_("It has no prediction yet."))
    stage, proposed = pool.proposal(prediction, stage)
    return stage, difficulty or proposed


def _publish(version: MazeVersion, stage: int, difficulty: int, position: int = 0) -> None:
    maze = version.maze
    versions.publish(db(), g.member.course, version, stage, difficulty, position)
    message = N_("Published the maze %(maze)s in stage %(stage)s at difficulty %(difficulty)s")
    _record(maze, message, stage=maze.stage, difficulty=maze.difficulty)


def _discard(maze: Maze) -> None:
    _record(maze, N_("Discarded the draft of the maze %(maze)s"))
    versions.discard_drafts(db(), maze)


def _record(maze: Maze, message: str, **details: int) -> None:
    named = {"maze": story_of(maze.versions[-1]).title, **details}
    audit.record(db(), user(), g.member.course, message, about=None, reason="", **named)


def _version(maze: Maze) -> MazeVersion:
    """The newest, unless the request names another."""
    wanted = request.values.get("version", maze.versions[-1].id, int)
    return next((version for version in maze.versions if version.id == wanted), None) or abort(404)


def _to_page(maze: Maze) -> ResponseReturnValue:
    return redirect(url_for(".maze", slug=g.member.course.slug, maze_id=maze.id))


def _page(maze: Maze, mistake: str | None = None) -> str:
    from webapp.authoring import evidence

    pool, version = Pool(db(), g.member.course), _version(maze)
    played = maze.published if version.is_draft else version
    job = predict.job(db(), version_id=version.id)
    predictions = version.assessment and version.assessment.predictions
    return render_template(
        "staff/maze.html",
        pool=pool,
        entry=pool.entry(maze),
        maze=maze,
        version=version,
        checkup=version.assessment and version.assessment.checkup,
        prediction=predictions and predictions.get(language(), predictions["en"]),
        job=job,
        in_line=job and waits_in_line(job),
        curves=evidence.learner_curves(version),
        similar=evidence.similar_mazes(pool, version),
        played=played,
        experience=played and evidence.experience_of(db(), played),
        heights=evidence.heights,
        unsaved=versions.has_unsaved_edits(maze),
        mistake=mistake,
    )
