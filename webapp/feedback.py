"""What a reader is shown of a game or a submission, in their language.

Of a graded run that cannot be replayed, a student gets the outcome and the mark. Its seed and its
diagnostics, which can quote what the controller saw, stay on the server.
"""

from typing import Any, TypeVar

from flask import Response
from msgspec import json, structs

from grading.course import replayable_runs
from grading.grader import Grade
from grading.marks import breakdown
from grading.rules import Rules
from plman.debugger import Reason, WhyNot
from plman.results import Diagnostic, Game, Report
from plman.wording import message
from webapp.languages import language

Worded = TypeVar("Worded", Diagnostic, Reason, WhyNot)


def as_json(value: object, status: int = 200) -> Response:
    return Response(json.encode(value), status, mimetype="application/json")


def worded(item: Worded) -> Worded:
    inner = {
        name: [worded(reason) for reason in getattr(item, name)]
        for name in ("reasons", "because")
        if hasattr(item, name)
    }
    return structs.replace(item, message=message(item, language()), **inner)


def notes(report: Report, games: list[Game]) -> dict[str, list[Diagnostic]]:
    """The errors, warnings and hints about the controller, each once."""
    found = {
        "errors": [*report.errors, *(game.error for game in games if game.error)],
        "warnings": report.warnings,
        "hints": [*report.hints, *(hint for game in games for hint in game.hints)],
    }
    return {
        kind: list({str(each): worded(each) for each in all if each.file == "controller"}.values())
        for kind, all in found.items()
    }


def scored(game: Game, rules: Rules) -> dict[str, Any]:
    parts = breakdown(game, rules.penalties)
    return {"outcome": game.outcome, "mark": parts.mark, "breakdown": parts, **game.counters()}


def shown_grade(grade: Grade, *, for_staff: bool) -> dict[str, Any]:
    open_runs = len(grade.runs) if for_staff else replayable_runs(grade.rules)
    # A grade's own lists hold the runs' diagnostics as well as the loader's.
    of_runs = {str(each) for run in grade.runs for each in (run.error, *run.hints)}
    loading = Report(
        [error for error in grade.errors if str(error) not in of_runs],
        grade.warnings,
        [hint for hint in grade.hints if str(hint) not in of_runs],
    )
    runs = [
        {**scored(run, grade.rules), "replayable": True}
        if number < open_runs
        else {"outcome": run.outcome, "mark": breakdown(run, grade.rules.penalties).mark}
        for number, run in enumerate(grade.runs)
    ]
    return {
        "mark": grade.thousandths,
        "runs": runs,
        "random": any(run.random for run in grade.runs),
        "warning_cost": len(grade.warnings) * grade.rules.penalties.warning,
        **notes(loading, grade.runs[:open_runs]),
    }
