"""From a stage, a difficulty and a seed to a proved maze."""

from collections.abc import Collection
from contextlib import suppress
from random import Random

from msgspec import Struct

from plman.errors import PlmanError
from plman.mazes.catalogue import MazeCard
from plman.mazes.generator.cards import card_for
from plman.mazes.generator.controller import controller_text, count_rules
from plman.mazes.generator.drafting import draft
from plman.mazes.generator.geometry import DeadEnd
from plman.mazes.generator.proof import proved_maze
from plman.mazes.generator.recipes import recipe_for
from plman.runner import Runner
from plman.stages import STANDARD_STAGES

_NO_PUZZLE = "first_steps"
# The kind is kept over many drafts, or the kinds that are easy to draw would crowd out the others.
_DRAFTS_PER_KIND = 100
_MOST_DRAFTS = 5_000


class GeneratedMaze(Struct, frozen=True, kw_only=True):
    card: MazeCard
    kind: str
    """The puzzle that the card is named after."""
    puzzles: tuple[str, ...]
    """All of them, in the order in which they are met."""
    controller: str
    """Scores 10 within the stage's bans. Never show it to the maze's student."""
    rules: int
    """The number of the controller's clauses."""


def generate(
    sandbox: Runner, stage: int, difficulty: int | None, seed: int, kinds: Collection[str] = ()
) -> GeneratedMaze:
    """The same arguments always give the same maze.

    At stage 0, `difficulty` is the tutorial's number, and None means the first. `kinds` limits
    the main puzzle to some of the recipe's.
    """
    level = difficulty or (1 if stage == 0 else 0)
    recipe = recipe_for(stage, level)
    rng = Random(f"stage {stage}, difficulty {level}, seed {seed}")
    first = None
    for attempt in range(_MOST_DRAFTS):
        if recipe.pools and attempt % _DRAFTS_PER_KIND == 0:
            first = rng.choice(
                [gate for gate in recipe.pools[0] if not kinds or gate.kind in kinds]
            )
        with suppress(DeadEnd):
            drawn = draft(rng, recipe, first, level if stage else 1)
            controller = controller_text(drawn.sections)
            maze = proved_maze(sandbox, drawn, controller, STANDARD_STAGES[stage])
            kind, gates = first.kind if first else _NO_PUZZLE, drawn.layout.gates
            return GeneratedMaze(
                card=card_for(maze, stage, level, kind, drawn.layout),
                kind=kind,
                puzzles=tuple(gate.kind for gate in gates),
                controller=controller,
                rules=count_rules(drawn.sections),
            )
    raise PlmanError(f"No maze of stage {stage} and difficulty {level} could be proved.")
