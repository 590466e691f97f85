"""A game whose actions come from a person."""

from collections.abc import Sequence

import msgspec

from plman.debugger.results import Steered, View
from plman.errors import InputError, MazeError
from plman.runner import EngineDied, Runner
from plman.session import Progress, Session, cause_of, checked_seed, move_limit

LONGEST_ACTION = 200


def steer(runner: Runner, maze: str, seed: int, max_moves: int, actions: Sequence[str]) -> Steered:
    """Play these actions, such as "move(up)", from the start. Any after the end are ignored.

    Nothing is kept between calls, so a page sends all its actions each time, and one fewer to undo.
    An action is read and never run. Raises `InputError` if it cannot be read, or `MazeError`.
    """
    seed, max_moves = checked_seed(seed), move_limit(max_moves)
    actions = actions[: max_moves + 1]
    if not all(action.strip() and len(action) <= LONGEST_ACTION for action in actions):
        raise InputError(f"An action has from 1 to {LONGEST_ACTION} characters.")
    session = Session(runner, {"maze": maze})
    try:
        session.load_maze()
        request = "steer", seed, max_moves, actions
        progress = session.ask(Progress, *request, moves=len(actions))
        if progress.error and progress.error.file == "maze":
            raise MazeError(session.explain(session.located(progress.error, *request)))
    except EngineDied as death:
        raise MazeError(cause_of(death, "maze")) from None
    finally:
        runner.renew()
    if progress.error:
        raise InputError(f"{actions[progress.moves]!r} is not an action.")
    return Steered(
        outcome=progress.outcome,
        view=msgspec.json.decode(progress.observation, type=View),
        replay=progress.replay,
        **progress.counters(),
    )
