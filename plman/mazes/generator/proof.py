"""Plays a draft on the engine."""

from msgspec import structs

from plman.match import Match
from plman.mazes.check import prove
from plman.mazes.generator.controller import controller_text
from plman.mazes.generator.drafting import Draft
from plman.mazes.generator.geometry import DeadEnd
from plman.results import Outcome
from plman.runner import Runner
from plman.stages import Stage

# The rest of the move limit is left for slower solutions and unlucky games.
_SHARE_OF_MOVES = 0.7


def proved_maze(runner: Runner, draft: Draft, controller: str, stage: Stage) -> str:
    """The draft's text, if its controller passes the proof of `plman maze check`."""
    stricter = structs.replace(stage, max_moves=round(stage.max_moves * _SHARE_OF_MOVES))
    maze = draft.layout.board.text(_telling_versions(runner, draft, stricter))
    if prove(runner, maze, controller, "do", stricter).errors:
        raise DeadEnd("The controller does not win.")
    return maze


def _telling_versions(runner: Runner, draft: Draft, stage: Stage) -> dict[str, int]:
    """Time each ghost so that the controller loses without its rules about that ghost."""
    board, versions = draft.layout.board, {}
    counts = {setup.name: len(setup.versions) for setup in board.setups}
    for gate in draft.layout.gates:
        if counts.get(gate.setup_name, 1) == 1:
            continue
        heedless = controller_text([each for each in draft.sections if each.topic != gate.kind])
        for version in range(counts[gate.setup_name]):
            versions[gate.setup_name] = version
            with Match(runner, board.text(versions), heedless) as match:
                if match.play(0, stage.max_moves).outcome is not Outcome.WON:
                    break
        else:
            raise DeadEnd("A puzzle can be ignored.")
    return versions
