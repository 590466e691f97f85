"""Deals a student a maze: one from the course's pool, or one that is generated for them."""

import hmac

from sqlalchemy import Select, false, func, select
from sqlalchemy.orm import Session

from grading.course import TUTORIALS, Stage
from grading.ladder import State
from plman.mazes.generator import GeneratedMaze, generate
from webapp.learners.levels.kinds import order_for
from webapp.models import (
    Assignment,
    Course,
    Maze,
    MazeVersion,
    Member,
    utc_now,
)
from webapp.models.mazes import PRIVATE
from webapp.sandboxes import Sandboxes
from webapp.standing import progress_of, take_turn, touch
from webapp.stocking import version_of


class NotOnOffer(Exception):
    """The ladder does not offer that rung at that difficulty."""


class NoMaze(Exception):
    """The course has no maze to deal there."""


def deal(
    db: Session, sandboxes: Sandboxes, member: Member, stage: int, slot: int, difficulty: int
) -> Assignment:
    """The member's maze at that rung. Asking again gives the same one, at any difficulty."""
    if dealt := _dealt_if_allowed(db, member, stage, slot, difficulty):
        return dealt
    terms = member.ladder.stage(stage)
    # This can take seconds, so it is done before the other requests are made to wait.
    version = private_maze(db, sandboxes, member, terms, slot, difficulty)
    take_turn(db, member)
    if dealt := _dealt_if_allowed(db, member, stage, slot, difficulty):
        return dealt
    assignment = _assigned(db, member, terms, slot, difficulty, version)
    touch(db, [member.id])
    db.commit()
    return assignment


def deal_by_staff(
    db: Session, sandboxes: Sandboxes, member: Member, stage: Stage, slot: int, difficulty: int
) -> Assignment:
    """The member's maze at that rung, even if it is locked or closed. The caller commits."""
    version = private_maze(db, sandboxes, member, stage, slot, difficulty)
    touch(db, [member.id])
    own = select(Assignment).filter_by(member=member, replaced_at=None)
    dealt = db.scalar(own.filter_by(stage=stage.number, slot=slot))
    return dealt or _assigned(db, member, stage, slot, difficulty, version)


def deal_again(db: Session, sandboxes: Sandboxes, old: Assignment, difficulty: int) -> Assignment:
    """Another maze in the place of this one, whose work is kept. The caller commits."""
    member, terms = old.member, old.terms
    if terms.maze_stage == TUTORIALS or difficulty not in terms.worth:
        raise NotOnOffer
    version = private_maze(db, sandboxes, member, terms, old.slot, difficulty, after=old)
    touch(db, [member.id])
    db.refresh(old)
    if old.replaced_at:
        raise NotOnOffer
    version = version or _from_pool(db, member, terms, difficulty)
    seen = select(Assignment.id).filter_by(member=member).join(MazeVersion)
    if db.scalar(seen.filter_by(maze_id=version.maze_id).limit(1)):
        raise NoMaze
    old.replaced_at = utc_now()
    db.flush()
    new = Assignment(
        member=member, stage=old.stage, slot=old.slot, difficulty=difficulty, version=version
    )
    db.add(new)
    return new


def _assigned(
    db: Session,
    member: Member,
    stage: Stage,
    slot: int,
    difficulty: int,
    private: MazeVersion | None,
) -> Assignment:
    version = stored(db, private) if private else _from_pool(db, member, stage, difficulty)
    assignment = Assignment(
        member=member, stage=stage.number, slot=slot, difficulty=difficulty, version=version
    )
    db.add(assignment)
    return assignment


def _dealt_if_allowed(
    db: Session, member: Member, stage: int, slot: int, difficulty: int
) -> Assignment | None:
    """The maze that is already there, or None if one may be dealt."""
    rung = progress_of(db, member).rung(stage, slot)
    if rung and rung.work:
        return db.get(Assignment, rung.work.id)
    if not rung or rung.state is not State.OPEN or difficulty not in rung.choices:
        raise NotOnOffer
    return None


def private_name(member: Member, stage: Stage, slot: int, difficulty: int) -> str:
    name = f"{PRIVATE}{member.id}-{stage.number}-{slot}"
    # An exam's mazes are made beforehand, and the exam may be changed after that.
    return f"{name}-like-{stage.maze_stage}-{difficulty}" if stage.exam else name


def private_maze(
    db: Session,
    sandboxes: Sandboxes,
    member: Member,
    stage: Stage,
    slot: int,
    difficulty: int,
    after: Assignment | None = None,
) -> MazeVersion | None:
    """The maze that was prepared, or a new one that is not stored. None if it is a shared one."""
    if stage.maze and not after:
        return None
    if not _generates(member.course, stage) or db.scalar(_pool(member, stage, difficulty)):
        return None
    name = private_name(member, stage, slot, difficulty) + (f"-after-{after.id}" if after else "")
    if prepared := _named(db, member.course_id, name):
        return prepared
    secret = hmac.digest(str(member.course.seed).encode(), name.encode(), "sha256")
    seed = int.from_bytes(secret[:8]) >> 1
    recipe, kinds = order_for(db, member.course_id, stage.maze_stage, difficulty, seed)
    with sandboxes.borrow() as sandbox:
        made = generate(sandbox, stage.maze_stage, recipe, seed, kinds)
    return private_version(member.course, name.removeprefix(PRIVATE), made)


def private_version(course: Course, owner: str, made: GeneratedMaze) -> MazeVersion:
    version = version_of(made.card)
    version.maze = Maze(
        course_id=course.id,
        name=f"{PRIVATE}{owner}",
        stage=made.card.stage,
        difficulty=made.card.difficulty or TUTORIALS,
        kind=made.kind,
        in_pool=False,
    )
    return version


def stored(db: Session, version: MazeVersion) -> MazeVersion:
    """Keeps a private maze, unless its twin got there first. Call it in its member's turn."""
    version = _named(db, version.maze.course_id, version.maze.name) or version
    db.add(version)
    return version


def exam_maze(db: Session, course: Course, stage: Stage) -> Maze | None:
    """The one that staff set for everyone, if they did."""
    named = select(Maze).filter_by(course_id=course.id, name=stage.maze)
    return db.scalar(named) if stage.maze else None


def _named(db: Session, course_id: int, name: str) -> MazeVersion | None:
    return db.scalar(select(MazeVersion).join(Maze).filter_by(course_id=course_id, name=name))


def _generates(course: Course, stage: Stage) -> bool:
    """An exam always does, since classmates have solved the mazes of the pool."""
    return (course.settings.mazes == "generated" or stage.exam) and stage.maze_stage != TUTORIALS


def _from_pool(db: Session, member: Member, stage: Stage, difficulty: int) -> MazeVersion:
    maze = exam_maze(db, member.course, stage) or db.scalar(_pool(member, stage, difficulty))
    if not (maze and maze.published):
        raise NoMaze
    return maze.published


def _pool(member: Member, stage: Stage, difficulty: int) -> Select[Maze]:
    """A maze that is new to the member: the next tutorial, or else the least dealt.

    A course that generates its mazes deals first those that its staff have published, but never in
    an exam.
    """
    pool = select(Maze).filter_by(course_id=member.course_id, stage=stage.maze_stage, in_pool=True)
    pool = pool.where((Maze.difficulty == difficulty) | (Maze.also_at == difficulty))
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
