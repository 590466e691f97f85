"""Reads students' work as the results that `predictor.levels` takes."""

from collections import defaultdict

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session, aliased

from grading.rules import FULL_MARK
from predictor.levels.scores import Result
from webapp.learners.levels.kinds import Kind, moved_kinds
from webapp.models import Assignment, Course, Maze, MazeVersion, Member
from webapp.working_time import work_histories


def version_key(version: MazeVersion) -> str:
    """A maze whose text is changed starts afresh. One whose story is changed does not."""
    return _key(min(each.id for each in version.maze.versions if each.text == version.text))


def results_of(db: Session, course: Course, *which: ColumnElement[bool]) -> dict[int, list[Result]]:
    """By member id, oldest first. Exams are left out, since their time is fixed."""
    which = (Member.course_id == course.id, *which)
    histories, moved, ladder = work_histories(db, *which), moved_kinds(db, course.id), course.ladder
    twin = aliased(MazeVersion)
    first_twin = select(func.min(twin.id)).where(
        twin.maze_id == MazeVersion.maze_id, twin.text == MazeVersion.text
    )
    dealt = db.execute(
        select(Assignment.id, Assignment.member_id, Maze.stage, Maze.difficulty, Maze.kind)
        .add_columns(first_twin.scalar_subquery())
        .select_from(Assignment)
        .join(Member, Member.id == Assignment.member_id)
        .join(MazeVersion, MazeVersion.id == Assignment.version_id)
        .join(Maze)
        .where(*which, Assignment.stage == Maze.stage)
        .order_by(Assignment.id)
    )
    results = defaultdict(list)
    for assignment_id, member_id, stage, rated, puzzle, version_id in dealt:
        if not (steps := histories.get(assignment_id)):
            continue
        key = _key(version_id)
        if puzzle:
            kind = Kind(stage, puzzle, rated)
            key, rated = kind.key, moved[kind][0] if kind in moved else rated
        passes = (n for n, step in enumerate(steps, start=1) if ladder.passes(step.mark))
        steps = steps[: next(passes, None)]
        minutes, mark = steps[-1]
        results[member_id].append(
            Result(key, stage, rated, len(steps), minutes, mark / FULL_MARK, ladder.passes(mark))
        )
    return results


def _key(version_id: int) -> str:
    return f"version-{version_id}"
