"""The kinds of generated maze, and the difficulty at which a course deals each."""

from random import Random
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from plman.mazes.generator.recipes import DIFFICULTIES, recipe_for
from webapp.models import KindRating, Maze

Placing = tuple[int, ...]
"""A difficulty, and perhaps a second at which to deal the same maze."""


class Kind(NamedTuple):
    stage: int
    puzzle: str
    recipe: int
    """The difficulty that the generator is asked for."""

    @property
    def key(self) -> str:
        return f"kind-{self.stage}-{self.puzzle}-{self.recipe}"


def placing_of(row: Maze | KindRating) -> Placing:
    return (row.difficulty, row.also_at) if row.also_at else (row.difficulty,)


def moved_kinds(db: Session, course_id: int) -> dict[Kind, Placing]:
    rows = db.scalars(select(KindRating).filter_by(course_id=course_id))
    return {Kind(row.stage, row.puzzle, row.recipe): placing_of(row) for row in rows}


def rated_kinds(moved: dict[Kind, Placing], stage: int) -> dict[Kind, Placing]:
    kinds = (
        Kind(stage, gate.kind, recipe)
        for recipe in DIFFICULTIES
        for gate in recipe_for(stage, recipe).pools[0]
    )
    return {kind: moved.get(kind, (kind.recipe,)) for kind in kinds}


def order_for(
    db: Session, course_id: int, stage: int, difficulty: int, seed: int
) -> tuple[int, list[str]]:
    """The recipe and the main puzzles to ask the generator for. Each kind is as likely."""
    rated = rated_kinds(moved_kinds(db, course_id), stage)
    kinds = [kind for kind in rated if difficulty in rated[kind]]
    recipe = Random(seed).choice(kinds).recipe if kinds else difficulty
    return recipe, [kind.puzzle for kind in kinds if kind.recipe == recipe]
