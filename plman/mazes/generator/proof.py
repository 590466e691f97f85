"""Plays a draft on the engine."""

from collections.abc import Iterable
from random import Random

from plman.match import Match
from plman.mazes.generator.controller import controller_text
from plman.mazes.generator.drafting import Draft
from plman.mazes.generator.geometry import DeadEnd
from plman.results import Game, Outcome
from plman.runner import Runner
from plman.stages import Stage

PROOF_GAMES = 30
# A proof leaves this share of the move limit unused, for slower solutions and unlucky games.
_SPARE_MOVES = 0.3


def is_flawless(game: Game) -> bool:
    """Whether it earns a 10."""
    slips = game.collisions + game.failed_attempts + game.erroneous_actions + game.rule_failures
    return game.outcome is Outcome.WON and not slips


def proved_maze(runner: Runner, draft: Draft, controller: str, stage: Stage, rng: Random) -> str:
    """The text of the draft, once its controller has won every game of the proof."""
    maze = draft.layout.board.text(_telling_versions(runner, draft, stage))
    seeds = [rng.getrandbits(53) for _ in range(PROOF_GAMES)]
    if not _always_wins(runner, maze, controller, stage, seeds):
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
            if not _always_wins(runner, board.text(versions), heedless, stage, [0]):
                break
        else:
            raise DeadEnd("A puzzle can be ignored.")
    return versions


def _always_wins(
    runner: Runner, maze: str, controller: str, stage: Stage, seeds: Iterable[int]
) -> bool:
    moves = round(stage.max_moves * (1 - _SPARE_MOVES))
    with Match(runner, maze, controller, bans=stage.bans) as match:
        if match.report.warnings:
            return False
        for seed in seeds:
            game = match.play(seed, moves)
            if not is_flawless(game):
                return False
            if not game.random:
                break
    return True
