"""Stocks a course with mazes, and deals them to its students."""

import hmac
from collections.abc import Iterable

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grading.course import TUTORIALS, Stage
from grading.ladder import State
from plman.errors import InputError
from plman.mazes.catalogue import MazeCard
from plman.mazes.generator import generate
from webapp.languages import LANGUAGES
from webapp.models import Assignment, Course, CourseSettings, Maze, MazeVersion, Member, Story
from webapp.sandboxes import Sandboxes
from webapp.standing import progress_of, take_turn, touch


class NotOnOffer(Exception):
    """The ladder does not offer that rung at that difficulty."""


class NoMaze(Exception):
    """The course has no maze to deal there."""


def stock(db: Session, course: Course, cards: Iterable[MazeCard]) -> None:
    """Put mazes in the course's pool. One that has changed gets a new version."""
    for card in cards:
        maze = db.scalar(select(Maze).filter_by(course_id=course.id, name=card.name))
        maze = maze or Maze(course_id=course.id, name=card.name, in_pool=True)
        maze.stage, maze.difficulty = card.stage, card.difficulty or TUTORIALS
        version = _version(card)
        if [(v.text, v.stories) for v in maze.versions[-1:]] != [(version.text, version.stories)]:
            maze.versions.append(version)
        db.add(maze)


def change_settings(db: Session, course: Course, settings: CourseSettings) -> None:
    """Refuses a ladder that has no place for a maze that is already dealt."""
    dealt = select(Assignment.stage, Assignment.slot, Assignment.difficulty).distinct()
    stages = {stage.number: stage for stage in settings.ladder.stages}
    for number, slot, difficulty in db.execute(dealt.join(Member).filter_by(course=course)):
        stage = stages.get(number)
        if not stage or slot > stage.mazes or difficulty not in stage.worth:
            raise InputError(
                f"A student has maze {number}-{slot} at difficulty {difficulty},"
                " so the ladder must keep it."
            )
    course.settings = settings


def deal(
    db: Session, sandboxes: Sandboxes, member: Member, stage: int, slot: int, difficulty: int
) -> Assignment:
    """The member's maze at that rung. Asking again gives the same one, at any difficulty."""
    if dealt := _dealt_if_allowed(db, member, stage, slot, difficulty):
        return dealt
    course, terms = member.course, member.course.ladder.stage(stage)
    version = None
    if course.settings.mazes == "generated" and terms.maze_stage != TUTORIALS:
        # This takes seconds, so it is done before the other requests are made to wait.
        version = _generated(sandboxes, member, terms, slot, difficulty)
    take_turn(db, member)
    if dealt := _dealt_if_allowed(db, member, stage, slot, difficulty):
        return dealt
    version = version or _from_pool(db, member, terms, slot, difficulty)
    assignment = Assignment(
        member=member, stage=stage, slot=slot, difficulty=difficulty, version=version
    )
    db.add(assignment)
    touch(db, [member.id])
    db.commit()
    return assignment


def _dealt_if_allowed(
    db: Session, member: Member, stage: int, slot: int, difficulty: int
) -> Assignment | None:
    """The maze that is already there, or None if one may be dealt."""
    rung = progress_of(db, member).rung(stage, slot)
    if rung and rung.work:
        return db.scalar(select(Assignment).filter_by(member_id=member.id, stage=stage, slot=slot))
    if not rung or rung.state is not State.OPEN or difficulty not in rung.choices:
        raise NotOnOffer
    return None


def _generated(
    sandboxes: Sandboxes, member: Member, stage: Stage, slot: int, difficulty: int
) -> MazeVersion:
    name = f"private-{member.id}-{stage.number}-{slot}"
    secret = hmac.digest(str(member.course.seed).encode(), name.encode(), "sha256")
    with sandboxes.borrow() as sandbox:
        card = generate(sandbox, stage.maze_stage, difficulty, int.from_bytes(secret[:8]) >> 1).card
    version = _version(card)
    version.maze = Maze(
        course_id=member.course_id,
        name=name,
        stage=stage.maze_stage,
        difficulty=difficulty,
        in_pool=False,
    )
    return version


def _from_pool(
    db: Session, member: Member, stage: Stage, slot: int, difficulty: int
) -> MazeVersion:
    """Tutorials come in order. Of other mazes, the least dealt, so that classmates' differ."""
    pool = select(Maze).filter_by(
        course_id=member.course_id, stage=stage.maze_stage, difficulty=difficulty, in_pool=True
    )
    dealt = (
        select(func.count())
        .select_from(Assignment)
        .join(MazeVersion)
        .where(MazeVersion.maze_id == Maze.id)
    )
    if stage.maze_stage == TUTORIALS:
        pool = pool.order_by(Maze.name).offset(slot - 1)
    else:
        own = dealt.where(Assignment.member_id == member.id)
        pool = pool.order_by(own.scalar_subquery(), dealt.scalar_subquery(), func.random())
    if not (maze := db.scalar(pool.limit(1))):
        raise NoMaze
    return maze.versions[-1]


def _version(card: MazeCard) -> MazeVersion:
    def story(language: str) -> Story:
        title, brief, teaches, *hints = (
            text.in_language(language)
            for text in (card.title, card.brief, card.teaches, *card.hints)
        )
        return Story(title, brief, teaches, hints)

    return MazeVersion(text=card.text, stories={code: story(code) for code in LANGUAGES})
