"""Games that a request waits for, in the web process."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask_babel import gettext as _
from msgspec import structs

from grading.marks import final_mark
from grading.rules import Rules
from plman.debugger import Debugger
from plman.errors import ControllerError
from plman.results import Ban
from plman.sandbox import Sandbox
from webapp.context import db, services, user
from webapp.errors import refuse
from webapp.feedback import notes, scored
from webapp.operations.game_guard import StillPlaying


@contextmanager
def own_sandbox() -> Iterator[Sandbox]:
    """One at a time for each user, so that nobody's endless loops can take them all."""
    try:
        with services().guard.held_by(user().id):
            db().commit()  # frees the connection
            with services().sandboxes.borrow() as sandbox:
                yield sandbox
    except StillPlaying:
        refuse(429, _("Your last game is still running."))


def tried(
    programs: tuple[str, str, str, frozenset[Ban]], seed: int, rules: Rules
) -> dict[str, Any]:
    """One traced game and its mark. `programs` are the maze, controller, rule and bans."""
    with own_sandbox() as sandbox:
        trace = Debugger(sandbox, *programs).trace(seed, rules.max_moves)
    game, report = trace.game, trace.report
    return {
        "mark": final_mark([game], len(report.warnings), rules.penalties),
        "runs": [scored(game, rules)],
        "random": game.random,
        "warning_cost": len(report.warnings) * rules.penalties.warning,
        **notes(report, [game]),
        "replay": game.replay,
        "trace": structs.asdict(trace) | {"game": None, "report": None},  # no seed
    }


def unplayable(error: ControllerError) -> dict[str, Any]:
    return {"mark": 0, "runs": [], **notes(error.report, [])}
