"""One maze's page: its prediction, its place, and how students did."""

from flask import Blueprint, Response, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.access import teachers_maze
from webapp.authoring import publishing, versions
from webapp.authoring.pool import Pool
from webapp.authoring.predicting import check_now, predict, queue_prediction, waits_in_line
from webapp.context import db, user
from webapp.languages import N_, language
from webapp.models import Maze, MazeVersion
from webapp.objections import Objection
from webapp.playing import own_sandbox

blueprint = Blueprint("maze", __name__, url_prefix="/courses/<slug>/staff/mazes/<id:maze_id>")


@blueprint.get("")
def page(slug: str, maze_id: int) -> ResponseReturnValue:
    return _page(teachers_maze(slug, maze_id))


@blueprint.get("/download")
def download(slug: str, maze_id: int) -> ResponseReturnValue:
    version = _version(teachers_maze(slug, maze_id))
    headers = {"Content-Disposition": f"attachment; filename=maze-{maze_id}.pl"}
    return Response(version.text, mimetype="text/plain", headers=headers)


@blueprint.post("/predict")
def ask_for_prediction(slug: str, maze_id: int) -> ResponseReturnValue:
    maze = teachers_maze(slug, maze_id)
    queue_prediction(db(), maze.versions[-1])
    db().commit()
    return _to_page(maze)


@blueprint.post("/publish")
def publish(slug: str, maze_id: int) -> ResponseReturnValue:
    maze = teachers_maze(slug, maze_id)
    version = _version(maze)
    stage, difficulty, position = (
        request.form.get(name, 0, int) for name in ("stage", "difficulty", "position")
    )
    try:
        if version not in (maze.versions[-1], maze.published):
            raise Objection(N_("A newer version has been saved. Look at that one first."))
        check_now(db(), own_sandbox, version)
        publishing.publish(db(), user(), g.member.course, version, stage, difficulty, position)
    except Objection as objection:
        return _page(maze, objection.worded()), 422
    db().commit()
    return _to_page(maze)


@blueprint.post("/withdraw")
def withdraw(slug: str, maze_id: int) -> ResponseReturnValue:
    maze = teachers_maze(slug, maze_id)
    if maze.in_pool:
        publishing.withdraw(db(), user(), g.member.course, maze)
        db().commit()
    return _to_page(maze)


@blueprint.post("/discard")
def discard(slug: str, maze_id: int) -> ResponseReturnValue:
    maze = teachers_maze(slug, maze_id)
    publishing.discard(db(), user(), g.member.course, maze)
    db().commit()
    return _to_page(maze) if maze.published else redirect(url_for("mazes.pool", slug=slug))


def _version(maze: Maze) -> MazeVersion:
    """The newest, unless the request names another."""
    wanted = request.values.get("version", maze.versions[-1].id, int)
    return next((version for version in maze.versions if version.id == wanted), None) or abort(404)


def _to_page(maze: Maze) -> ResponseReturnValue:
    return redirect(url_for(".page", slug=g.member.course.slug, maze_id=maze.id))


def _page(maze: Maze, objection: str | None = None) -> str:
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
        objection=objection,
    )
