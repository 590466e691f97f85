"""The kinds of generated maze, and the difficulty at which a course deals each."""

from random import Random
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from plman.mazes.generator.recipes import DIFFICULTIES, recipe_for
from webapp.models import KindRating


class Kind(NamedTuple):
    stage: int
    puzzle: str
    recipe: int
    """The difficulty that the generator is asked for."""

    @property
    def key(self) -> str:
        return f"kind-{self.stage}-{self.puzzle}-{self.recipe}"


def moved_kinds(db: Session, course_id: int) -> dict[Kind, int]:
    rows = db.scalars(select(KindRating).filter_by(course_id=course_id))
    return {Kind(row.stage, row.puzzle, row.recipe): row.difficulty for row in rows}


def rated_kinds(moved: dict[Kind, int], stage: int) -> dict[Kind, int]:
    kinds = (
        Kind(stage, gate.kind, recipe)
        for recipe in DIFFICULTIES
        for gate in recipe_for(stage, recipe).pools[0]
    )
    return {kind: moved.get(kind, kind.recipe) for kind in kinds}


def order_for(
    db: Session, course_id: int, stage: int, difficulty: int, seed: int
) -> tuple[int, list[str]]:
    """The recipe and the main puzzles to ask the generator for. Each kind is as likely."""
    rated = rated_kinds(moved_kinds(db, course_id), stage)
    kinds = [kind for kind in rated if rated[kind] == difficulty]
    recipe = Random(seed).choice(kinds).recipe if kinds else difficulty
    return recipe, [kind.puzzle for kind in kinds if kind.recipe == recipe]
