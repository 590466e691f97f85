"""Fits new settings to the mazes that have already been dealt."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from grading.course import Ladder
from plman.errors import InputError
from webapp.dealing import exam_maze
from webapp.dependent_rows import delete_rows, with_dependents
from webapp.languages import N_
from webapp.models import (
    STUDENT_ROLES,
    Assignment,
    Course,
    CourseSettings,
    Member,
)
from webapp.objections import Objection
from webapp.standing import touch

_IS_OF_A_STUDENT = Member.role.in_(STUDENT_ROLES)


class StillDealt(InputError):
    def __init__(self, stage: int, slot: int, difficulty: int) -> None:
        self.stage, self.label, self.difficulty = stage, f"{stage}-{slot}", difficulty
        super().__init__(
            f"A student has maze {self.label} at difficulty {difficulty},"
            " so the ladder must keep it."
        )


def change_settings(db: Session, course: Course, settings: CourseSettings) -> None:
    """What staff have tried at a place that the new ladder lacks is deleted."""
    check_room(db, course, settings.ladder)
    for stage in settings.ladder.stages:
        maze = exam_maze(db, course, stage)
        if stage.maze and not (maze and maze.published and not maze.in_pool):
            message = N_("An exam's maze must have been withdrawn, and %(maze)s has not.")
            raise Objection(message, "maze", maze=stage.maze)
    course.settings = settings
    tried = select(Assignment).join(Member).filter_by(course=course).where(~_IS_OF_A_STUDENT)
    if gone := [
        a for a in db.scalars(tried) if not settings.ladder.has_place(a.stage, a.slot, a.difficulty)
    ]:
        touch(db, {each.member_id for each in gone})
        delete_rows(db, with_dependents(db, {Assignment: {each.id for each in gone}}))


def check_room(db: Session, course: Course, ladder: Ladder) -> None:
    """Refuses a ladder that has no place for a maze that a student has."""
    dealt = select(Assignment.stage, Assignment.slot, Assignment.difficulty).distinct()
    for place in db.execute(dealt.join(Member).filter_by(course=course).where(_IS_OF_A_STUDENT)):
        if not ladder.has_place(*place):
            raise StillDealt(*place)
