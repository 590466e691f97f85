"""Stocks a course with mazes, and deals them to its students."""

import hmac
from collections.abc import Iterable

from sqlalchemy import Select, false, func, select
from sqlalchemy.orm import Session

from grading.course import TUTORIALS, Stage
from grading.ladder import State
from plman.errors import InputError
from plman.mazes.catalogue import MazeCard
from plman.mazes.generator import GeneratedMaze, generate
from webapp.languages import LANGUAGES
from webapp.models import Assignment, Course, CourseSettings, Maze, MazeVersion, Member, Story
from webapp.models.mazes import PRIVATE
from webapp.sandboxes import Sandboxes
from webapp.standing import progress_of, take_turn, touch


class NotOnOffer(Exception):
    """The ladder does not offer that rung at that difficulty."""


class NoMaze(Exception):
    """The course has no maze to deal there."""


def stock(db: Session, course: Course, cards: Iterable[MazeCard]) -> None:
    """Put mazes in the pool. A changed one gets a new version, unless staff have taken it over."""
    for card in cards:
        maze = db.scalar(select(Maze).filter_by(course_id=course.id, name=card.name))
        if maze and (maze.curated or maze.versions[-1].is_draft):
            continue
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
    if _generates(course, terms) and not db.scalar(_pool(member, terms, difficulty)):
        # This takes seconds, so it is done before the other requests are made to wait.
        version = _generated(sandboxes, member, terms, slot, difficulty)
    take_turn(db, member)
    if dealt := _dealt_if_allowed(db, member, stage, slot, difficulty):
        return dealt
    version = version or _from_pool(db, member, terms, difficulty)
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
    owner = f"{member.id}-{stage.number}-{slot}"
    secret = hmac.digest(str(member.course.seed).encode(), f"{PRIVATE}{owner}".encode(), "sha256")
    with sandboxes.borrow() as sandbox:
        made = generate(sandbox, stage.maze_stage, difficulty, int.from_bytes(secret[:8]) >> 1)
    return private_version(member.course, owner, made)


def private_version(course: Course, owner: str, made: GeneratedMaze) -> MazeVersion:
    version = _version(made.card)
    version.maze = Maze(
        course_id=course.id,
        name=f"{PRIVATE}{owner}",
        stage=made.card.stage,
        difficulty=made.card.difficulty or TUTORIALS,
        kind=made.kind,
        in_pool=False,
    )
    return version


def _generates(course: Course, stage: Stage) -> bool:
    return course.settings.mazes == "generated" and stage.maze_stage != TUTORIALS


def _from_pool(db: Session, member: Member, stage: Stage, difficulty: int) -> MazeVersion:
    maze = db.scalar(_pool(member, stage, difficulty))
    if not (maze and maze.published):
        raise NoMaze
    return maze.published


def _pool(member: Member, stage: Stage, difficulty: int) -> Select[Maze]:
    """A maze that is new to the member: the next tutorial, or else the least dealt.

    A course that generates its mazes deals first those that its staff have published, but never in
    an exam, since classmates have solved them.
    """
    pool = select(Maze).filter_by(
        course_id=member.course_id, stage=stage.maze_stage, difficulty=difficulty, in_pool=True
    )
    dealt = (
        select(func.count())
        .select_from(Assignment)
        .join(MazeVersion)
        .where(MazeVersion.maze_id == Maze.id)
    )
    own = dealt.where(Assignment.member_id == member.id).scalar_subquery()
    if _generates(member.course, stage):
        pool = pool.where(false() if stage.exam else Maze.curated, own == 0)
    if stage.maze_stage == TUTORIALS:
        return pool.order_by(own, Maze.position, Maze.name).limit(1)
    return pool.order_by(own, dealt.scalar_subquery(), func.random()).limit(1)


def _version(card: MazeCard) -> MazeVersion:
    def story(language: str) -> Story:
        title, brief, teaches, *hints = (
            text.in_language(language)
            for text in (card.title, card.brief, card.teaches, *card.hints)
        )
        return Story(title, brief, teaches, hints)

    return MazeVersion(text=card.text, stories={code: story(code) for code in LANGUAGES})
