"""The workbench's games. Nothing here is stored, or touches a mark."""

import time
from typing import Annotated, NamedTuple

from flask import Blueprint, abort, g
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from msgspec import Meta, Struct, structs

from grading.course import replayable_runs
from grading.grader import run_seed
from grading.marks import breakdown
from grading.rules import FULL_MARK, Rules
from plman import debugger
from plman.debugger.views import NEIGHBOURS
from plman.errors import ControllerError
from plman.match import Match
from plman.results import Ban
from plman.sources import program_text
from webapp.access import visible_assignment
from webapp.context import db, json_body
from webapp.errors import refuse
from webapp.feedback import as_json, worded
from webapp.models import Assignment, Submission
from webapp.playing import Programs, own_sandbox, tried, unplayable

blueprint = Blueprint("practice", __name__, url_prefix="/api/mazes/<id:assignment_id>")

MOST_SEEDS_SEARCHED = 200
_SECONDS_TO_SEARCH = 3
_LAST_PRACTICE_SEED = 999_999_999


class Terms(NamedTuple):
    maze: str
    rules: Rules
    seed: int
    original_folder: str | None


class Luck(Struct, kw_only=True):
    """A practice seed, or the number from 0 of a graded run that may be replayed."""

    seed: Annotated[int, Meta(ge=0, le=_LAST_PRACTICE_SEED)] = 1
    run: Annotated[int, Meta(ge=0)] | None = None
    submission: Annotated[int, Meta(ge=0, lt=2**31)] | None = None
    """Whose run it is. The rules, the maze or the engine may have changed since it was marked."""

    def terms(self, assignment: Assignment) -> Terms:
        version, rules = assignment.version, assignment.terms.rules
        folder = assignment.member.course.original_folder
        if self.run is None:
            return Terms(version.text, rules, self.seed, folder)
        if self.submission is not None:
            marked = db().get(Submission, self.submission)
            if not (marked and marked.assignment is assignment and marked.grading.grade):
                abort(404)
            version, grade = marked.grading.version or version, marked.grading.grade
            if grade.versions.is_original and not folder:
                refuse(
                    409, _("That run was played on the original PLMan, so it has no replay now.")
                )
            rules, folder = grade.rules, folder if grade.versions.is_original else None
        if self.run >= (rules.runs if g.member.is_staff else replayable_runs(rules)):
            refuse(403, _("That run is secret. Use “Find a failing game” instead."))
        return Terms(version.text, rules, run_seed(assignment.seed, self.run), folder)


class Play(Luck, kw_only=True):
    source: str
    rule: Annotated[str, Meta(max_length=100)] = "do"

    def programs(self, terms: Terms) -> Programs:
        controller = program_text(self.source.encode(), "controller")
        return terms.maze, controller, self.rule, terms.rules.bans


class Question(Play, kw_only=True):
    turn: int
    clause: int


class Steering(Luck, kw_only=True):
    actions: list[str]


class Views(Struct):
    views: Annotated[list[debugger.View], Meta(min_length=1, max_length=2)]
    action: str = "move(none)"
    rule: str = "do"

    def __post_init__(self) -> None:
        if any(set(view.near) != set(NEIGHBOURS) for view in self.views):
            raise ValueError("A view needs all nine cells")


@blueprint.post("/try")
def play(assignment_id: int) -> ResponseReturnValue:
    assignment, asked = visible_assignment(assignment_id), json_body(Play)
    terms = asked.terms(assignment)
    try:
        return as_json(tried(asked.programs(terms), terms.seed, terms.rules, terms.original_folder))
    except ControllerError as error:
        return as_json(unplayable(error))


@blueprint.post("/why-not")
def why_not(assignment_id: int) -> ResponseReturnValue:
    assignment, asked = visible_assignment(assignment_id), json_body(Question)
    terms = asked.terms(assignment)
    programs = asked.programs(terms)
    with own_sandbox() as sandbox:
        answer = debugger.Debugger(sandbox, *programs).why_not(
            terms.seed, terms.rules.max_moves, asked.turn, asked.clause
        )
    return as_json(worded(answer))


@blueprint.post("/failing-game")
def failing_game(assignment_id: int) -> ResponseReturnValue:
    """The first practice seed after the given one on which the controller drops a mark."""
    assignment, asked = visible_assignment(assignment_id), json_body(Play)
    terms = asked.terms(assignment)
    programs, rules = asked.programs(terms), terms.rules
    with own_sandbox(terms.original_folder) as sandbox, Match(sandbox, *programs) as match:
        give_up = time.monotonic() + _SECONDS_TO_SEARCH
        for count in range(1, MOST_SEEDS_SEARCHED + 1):
            game = match.play((asked.seed + count) % (_LAST_PRACTICE_SEED + 1), rules.max_moves)
            failed = breakdown(game, rules.penalties).mark < FULL_MARK
            if failed or not game.random or time.monotonic() > give_up:
                break
    return {"failed": failed, "seed": game.seed, "tried": count, "random": game.random}


@blueprint.post("/steer")
def steer(assignment_id: int) -> ResponseReturnValue:
    assignment, asked = visible_assignment(assignment_id), json_body(Steering)
    maze, rules, seed, _folder = asked.terms(assignment)
    with own_sandbox() as sandbox:
        steered = debugger.steer(sandbox, maze, seed, rules.max_moves, asked.actions)
    if Ban.LIST_SENSOR in rules.bans:
        steered = structs.replace(steered, view=structs.replace(steered.view, rays={}))
    return as_json(steered)


@blueprint.post("/rule")
def rule_from_view(assignment_id: int) -> ResponseReturnValue:
    if not visible_assignment(assignment_id).member.course.settings.rule_from_view:
        abort(404)
    asked = json_body(Views)
    return {"clause": debugger.rule_from_view(asked.views[0], asked.action, rule=asked.rule)}


@blueprint.post("/differences")
def differences(assignment_id: int) -> ResponseReturnValue:
    visible_assignment(assignment_id)
    views = json_body(Views).views
    return as_json(debugger.differences(views[0], views[-1]))
