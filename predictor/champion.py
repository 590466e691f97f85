"""The best evolved player's game, as a log that `plman -r` shows."""

from plman.errors import MazeError
from plman.logs import Log
from plman.match import Match
from plman.results import Versions
from plman.sandbox import Sandbox
from predictor.measurements import LEARNER_NAMES, Learner, Measurements

_CONTROLLER = """:- use_module('pl-man-game/main').
:- dynamic plan/1.
plan([{actions}]).
do(Action) :- retract(plan([Action|Rest])), assert(plan(Rest)).
do(endGame).
"""
_EVOLVED: tuple[Learner, ...] = ("neat", "hyperneat")


def champion_log(maze: str, name: str, found: Measurements, only: Learner | None = None) -> Log:
    learner, best = max(
        (
            (learner, run)
            for learner in ([only] if only else _EVOLVED)
            for run in found.attempts[learner]
        ),
        key=lambda pair: (pair[1].share, -len(pair[1].actions)),
    )
    controller = _CONTROLLER.format(actions=", ".join(best.actions))
    with Sandbox() as sandbox, Match(sandbox, maze, controller) as match:
        try:
            game = match.play(best.seed, 0, record=True)
        except MazeError as error:
            # A game that the maze's code ended is shown as far as it went.
            if error.game is None:
                raise
            game = error.game
        return Log(
            maze=name,
            controller=LEARNER_NAMES[learner],
            limit_given=False,
            game=game,
            versions=Versions(*sandbox.versions()),
        )
