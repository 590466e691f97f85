"""What a teacher decides about a maze, each with its entry in the audit log."""

from sqlalchemy.orm import Session

from webapp import audit
from webapp.authoring import versions
from webapp.languages import N_
from webapp.models import Course, Maze, MazeVersion, User
from webapp.presentation import story_of


def publish(
    db: Session,
    actor: User,
    course: Course,
    version: MazeVersion,
    stage: int,
    difficulty: int,
    position: int = 0,
) -> None:
    maze = version.maze
    versions.publish(db, course, version, stage, difficulty, position)
    message = N_("Published the maze %(maze)s in stage %(stage)s at difficulty %(difficulty)s")
    audit.record(
        db, actor, course, message, maze=_title(maze), stage=maze.stage, difficulty=maze.difficulty
    )


def withdraw(db: Session, actor: User, course: Course, maze: Maze) -> None:
    maze.in_pool = False
    audit.record(db, actor, course, N_("Withdrew the maze %(maze)s"), maze=_title(maze))


def discard(db: Session, actor: User, course: Course, maze: Maze) -> None:
    message = N_("Discarded the draft of the maze %(maze)s")
    audit.record(db, actor, course, message, maze=_title(maze))
    versions.discard_drafts(db, maze)


def _title(maze: Maze) -> str:
    return story_of(maze.versions[-1]).title
