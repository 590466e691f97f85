"""Puts the mazes of the catalogue in a course's pool."""

from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from grading.course import TUTORIALS
from plman.mazes.catalogue import MazeCard
from webapp.languages import LANGUAGES
from webapp.models import (
    Course,
    Maze,
    MazeVersion,
    Story,
)


def stock(db: Session, course: Course, cards: Iterable[MazeCard]) -> None:
    """Put mazes in the pool. A changed one gets a new version, unless staff have taken it over."""
    for card in cards:
        maze = db.scalar(select(Maze).filter_by(course_id=course.id, name=card.name))
        if maze and (maze.curated or maze.versions[-1].is_draft):
            continue
        maze = maze or Maze(course_id=course.id, name=card.name, in_pool=True)
        version = version_of(card)
        if [(v.text, v.stories) for v in maze.versions[-1:]] != [(version.text, version.stories)]:
            maze.stage, maze.difficulty = card.stage, card.difficulty or TUTORIALS
            maze.also_at = None
            maze.versions.append(version)
        db.add(maze)


def version_of(card: MazeCard) -> MazeVersion:
    def story(language: str) -> Story:
        title, brief, teaches, *hints = (
            text.in_language(language)
            for text in (card.title, card.brief, card.teaches, *card.hints)
        )
        return Story(title, brief, teaches, hints)

    return MazeVersion(text=card.text, stories={code: story(code) for code in LANGUAGES})
