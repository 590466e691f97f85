"""The workbench's games. Nothing here is stored, or touches a mark."""

import time
from typing import Annotated

from flask import Blueprint, abort, g
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from msgspec import Meta, Struct, structs

from grading.course import replayable_runs
from grading.grader import run_seed
from grading.marks import breakdown
from grading.rules import FULL_MARK
from plman import debugger
from plman.debugger.views import NEIGHBOURS
from plman.errors import ControllerError
from plman.match import Match
from plman.results import Ban
from plman.sources import program_text
from webapp.access import visible_assignment
from webapp.context import json_body
from webapp.errors import refuse
from webapp.feedback import as_json, worded
from webapp.models import Assignment
from webapp.playing import own_sandbox, tried, unplayable

blueprint = Blueprint("practice", __name__, url_prefix="/api/mazes/<id:assignment_id>")

MOST_SEEDS_SEARCHED = 200
_SECONDS_TO_SEARCH = 3
_LAST_PRACTICE_SEED = 999_999_999


class Luck(Struct, kw_only=True):
    """A practice seed, or the number from 0 of a graded run that may be replayed."""

    seed: Annotated[int, Meta(ge=0, le=_LAST_PRACTICE_SEED)] = 1
    run: Annotated[int, Meta(ge=0)] | None = None

    def seed_for(self, assignment: Assignment) -> int:
        if self.run is None:
            return self.seed
        rules = assignment.terms.rules
        if self.run >= (rules.runs if g.member.is_staff else replayable_runs(rules)):
            refuse(403, _("That run is secret. Use “Find a failing game” instead."))
        return run_seed(assignment.seed, self.run)


class Play(Luck, kw_only=True):
    source: str
    rule: Annotated[str, Meta(max_length=100)] = "do"

    def programs(self, assignment: Assignment) -> tuple[str, str, str, frozenset[Ban]]:
        controller = program_text(self.source.encode(), "controller")
        return assignment.version.text, controller, self.rule, assignment.terms.rules.bans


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
    rules, seed = assignment.terms.rules, asked.seed_for(assignment)
    try:
        return as_json(tried(asked.programs(assignment), seed, rules))
    except ControllerError as error:
        return as_json(unplayable(error))


@blueprint.post("/why-not")
def why_not(assignment_id: int) -> ResponseReturnValue:
    assignment, asked = visible_assignment(assignment_id), json_body(Question)
    programs, seed = asked.programs(assignment), asked.seed_for(assignment)
    with own_sandbox() as sandbox:
        answer = debugger.Debugger(sandbox, *programs).why_not(
            seed, assignment.terms.rules.max_moves, asked.turn, asked.clause
        )
    return as_json(worded(answer))


@blueprint.post("/failing-game")
def failing_game(assignment_id: int) -> ResponseReturnValue:
    """The first practice seed after the given one on which the controller drops a mark."""
    assignment, asked = visible_assignment(assignment_id), json_body(Play)
    programs, rules = asked.programs(assignment), assignment.terms.rules
    with own_sandbox() as sandbox, Match(sandbox, *programs) as match:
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
    maze, seed = assignment.version.text, asked.seed_for(assignment)
    with own_sandbox() as sandbox:
        steered = debugger.steer(
            sandbox, maze, seed, assignment.terms.rules.max_moves, asked.actions
        )
    if Ban.LIST_SENSOR in assignment.terms.rules.bans:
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
