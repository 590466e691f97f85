"""Makes a maze of a given stage and difficulty from a seed, with a controller that wins it.

    recipes ─> layout (halls, gates) ─> walker ─> induction ─> controller ─> proof ─> cards

docs/generator.md describes each step.
"""

from plman.mazes.generator.generation import GeneratedMaze, generate

__all__ = ["GeneratedMaze", "generate"]
