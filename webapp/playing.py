"""Games that a request waits for, in the web process."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from flask_babel import gettext as _
from msgspec import structs

from grading.marks import final_mark
from grading.rules import Rules
from plman.debugger import Debugger
from plman.errors import ControllerError, MazeError
from plman.match import Match
from plman.replay import Frames, read_replay
from plman.results import NO_REPLAY, Ban, Game, Report
from plman.sandbox import Sandbox
from webapp.context import db, services, user
from webapp.errors import refuse
from webapp.feedback import notes, scored
from webapp.operations.game_guard import StillPlaying

Programs = tuple[str, str, str, frozenset[Ban]]
"""The maze, the controller, its rule and the bans."""


@contextmanager
def own_sandbox(original_folder: str | None = None) -> Iterator[Sandbox]:
    """One at a time for each user, so that nobody's endless loops can take them all."""
    try:
        with services().guard.held_by(user().id):
            db().commit()  # frees the connection
            with services().sandboxes.borrow(original_folder) as sandbox:
                yield sandbox
    except StillPlaying:
        refuse(429, _("Your last game is still running."))


def tried(
    programs: Programs, seed: int, rules: Rules, original_folder: str | None = None
) -> dict[str, Any]:
    """One traced game and its mark."""
    if original_folder:
        return _tried_on_the_original(programs, seed, rules, original_folder)
    with own_sandbox() as sandbox:
        trace = Debugger(sandbox, *programs).trace(seed, rules.max_moves)
    without_seed = structs.asdict(trace) | {"game": None, "report": None}
    return _shown(trace.game, trace.report, rules) | {"trace": without_seed}


def _tried_on_the_original(
    programs: Programs, seed: int, rules: Rules, folder: str
) -> dict[str, Any]:
    """The original cannot be traced. Our trace stands in only if it is of the very same game."""
    with own_sandbox(folder) as sandbox, Match(sandbox, *programs) as match:
        theirs = _shown(match.play(seed, rules.max_moves, record=True), match.report, rules)
    with suppress(MazeError):
        ours = tried(programs, seed, rules)
        if _course_of(ours) == _course_of(theirs):
            return ours
    return theirs | {"trace": None}


def _course_of(shown: dict[str, Any]) -> object:
    frames = Frames(read_replay(shown["replay"])) if shown["replay"] != NO_REPLAY else ()
    return shown["mark"], shown["runs"], [(frame.action, frame.rows()) for frame in frames]


def _shown(game: Game, report: Report, rules: Rules) -> dict[str, Any]:
    return {
        "mark": final_mark([game], len(report.warnings), rules.penalties),
        "runs": [scored(game, rules)],
        "random": game.random,
        "warning_cost": len(report.warnings) * rules.penalties.warning,
        **notes(report, [game]),
        "replay": game.replay,
    }


def unplayable(error: ControllerError) -> dict[str, Any]:
    return {"mark": 0, "runs": [], **notes(error.report, [])}
