"""The maze editor. Its games are played on the text that it sends, which need not be saved."""

from typing import Annotated

from flask import Blueprint, abort, g, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from msgspec import Meta, Struct

from grading import course
from grading.rules import Rules
from plman import debugger
from plman.documents import from_json
from plman.errors import ControllerError, MazeError
from plman.mazes.check import FIRST_SEED, Checkup, check_maze, prove
from plman.mazes.places import Place
from plman.results import Diagnostic
from plman.sources import SIZE_LIMITS, program_text
from plman.stages import Stage
from webapp import audit
from webapp.access import accepts_upload, teachers_maze
from webapp.authoring import drawing
from webapp.authoring.predicting import queue_prediction
from webapp.authoring.versions import Document, add_version, open_document
from webapp.context import db, json_body, user
from webapp.errors import refuse
from webapp.feedback import as_json, worded
from webapp.languages import N_
from webapp.objections import Objection
from webapp.playing import own_sandbox, tried, unplayable
from webapp.presentation import story_of
from webapp.views.submissions import Draft

blueprint = Blueprint("maze_editor", __name__)

_API = "/api/courses/<slug>/mazes/<id:maze_id>"
# A draft comes with the two that it may replace, all as JSON within JSON.
_takes_a_maze = accepts_upload(8 * SIZE_LIMITS["maze"])


class Text(Struct, kw_only=True):
    text: str

    @property
    def maze(self) -> str:
        return program_text(self.text.encode(), "maze")


class Stroke(Text, kw_only=True):
    tool: drawing.Tool
    cells: Annotated[list[Place], Meta(max_length=2000)]


class Resize(Text, kw_only=True):
    how: drawing.Resizing


class Game(Text, kw_only=True):
    stage: int
    seed: Annotated[int, Meta(ge=0, le=999_999_999)] = FIRST_SEED
    actions: list[str] = []
    source: str = ""

    @property
    def rules(self) -> Rules:
        stages: tuple[course.Stage, ...] = g.member.course.ladder.stages
        return next((each.rules for each in stages if each.number == self.stage), None) or abort(
            400
        )

    @property
    def controller(self) -> str:
        return program_text(self.source.encode(), "controller")


@blueprint.errorhandler(Objection)
def _objection(objection: Objection) -> ResponseReturnValue:
    return {"error": objection.worded()}, 422


@blueprint.errorhandler(MazeError)
def _fault_of_the_maze(error: MazeError) -> ResponseReturnValue:
    fault = worded(error.diagnostic)
    return as_json({"error": fault.message, "errors": [fault]}, 422)


@blueprint.get("/courses/<slug>/staff/mazes/<id:maze_id>/edit")
def editor(slug: str, maze_id: int) -> ResponseReturnValue:
    maze = teachers_maze(slug, maze_id)
    setup = {
        "api": url_for(".check", slug=slug, maze_id=maze.id).removesuffix("/check"),
        "draftKey": f"plman-maze-{slug}-{maze.name}",
        "source": open_document(maze),
    }
    return render_template("staff/maze_editor.html", maze=maze, setup=setup)


@blueprint.put(f"{_API}/draft")
@_takes_a_maze
def keep_edits(slug: str, maze_id: int) -> ResponseReturnValue:
    maze, draft = teachers_maze(slug, maze_id), json_body(Draft)
    from_json(draft.source, Document)
    if maze.edits not in (None, draft.source, *draft.replaces):
        refuse(409, _("This draft has been changed in another tab or on another computer."))
    maze.edits = draft.source
    db().commit()
    return {}


@blueprint.post(f"{_API}/versions")
@_takes_a_maze
def save(slug: str, maze_id: int) -> ResponseReturnValue:
    maze, document = teachers_maze(slug, maze_id), json_body(Document)
    last = maze.versions[-1]
    version = add_version(db(), maze, Text(text=document.text).maze, document.told())
    maze.edits = None
    maze.test_controller = program_text(document.controller.encode(), "controller")
    queue_prediction(db(), version)
    if version is not last:
        message = N_("Edited the maze %(maze)s")
        audit.record(db(), user(), g.member.course, message, maze=story_of(version).title)
    db().commit()
    return {"url": url_for("maze.page", slug=slug, maze_id=maze.id)}


@blueprint.post(f"{_API}/draw")
@_takes_a_maze
def draw(slug: str, maze_id: int) -> ResponseReturnValue:
    teachers_maze(slug, maze_id)
    asked = json_body(Stroke)
    return {"text": drawing.draw(asked.maze, asked.tool, asked.cells)}


@blueprint.post(f"{_API}/resize")
@_takes_a_maze
def resize(slug: str, maze_id: int) -> ResponseReturnValue:
    teachers_maze(slug, maze_id)
    asked = json_body(Resize)
    return {"text": drawing.resize(asked.maze, asked.how)}


@blueprint.post(f"{_API}/check")
@_takes_a_maze
def check(slug: str, maze_id: int) -> ResponseReturnValue:
    teachers_maze(slug, maze_id)
    maze = json_body(Text).maze
    with own_sandbox() as sandbox:
        return as_json(_notes(check_maze(sandbox, maze)))


@blueprint.post(f"{_API}/steer")
@_takes_a_maze
def steer(slug: str, maze_id: int) -> ResponseReturnValue:
    teachers_maze(slug, maze_id)
    asked = json_body(Game)
    game = asked.maze, asked.seed, asked.rules.max_moves, asked.actions
    with own_sandbox() as sandbox:
        return as_json(debugger.steer(sandbox, *game))


@blueprint.post(f"{_API}/try")
@_takes_a_maze
def play(slug: str, maze_id: int) -> ResponseReturnValue:
    teachers_maze(slug, maze_id)
    asked = json_body(Game)
    try:
        programs = asked.maze, asked.controller, "do", asked.rules.bans
        return as_json(tried(programs, asked.seed, asked.rules, g.member.course.original_folder))
    except ControllerError as error:
        return as_json(unplayable(error))


@blueprint.post(f"{_API}/prove")
@_takes_a_maze
def prove_winnable(slug: str, maze_id: int) -> ResponseReturnValue:
    teachers_maze(slug, maze_id)
    asked = json_body(Game)
    stage = Stage(asked.rules.runs, asked.rules.max_moves, asked.rules.bans)
    with own_sandbox(g.member.course.original_folder) as sandbox:
        checkup = prove(sandbox, asked.maze, asked.controller, "do", stage)
    return as_json({**_notes(checkup), "proof": checkup.proof})


@blueprint.post(f"{_API}/opening")
def opening(slug: str, maze_id: int) -> ResponseReturnValue:
    """A stored version as it starts, for its picture."""
    maze, wanted = teachers_maze(slug, maze_id), json_body(int)
    text = next((each.text for each in maze.versions if each.id == wanted), None) or abort(404)
    with own_sandbox() as sandbox:
        return as_json(debugger.steer(sandbox, text, FIRST_SEED, 1, []))


def _notes(checkup: Checkup) -> dict[str, list[Diagnostic]]:
    return {
        "errors": [worded(problem.diagnostic) for problem in checkup.errors],
        "warnings": [worded(problem.diagnostic) for problem in checkup.warnings],
    }
