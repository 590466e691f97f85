"""Compares each student's best submission for each maze with the rest of the course's."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from grading.copying.handouts import handouts
from grading.copying.ranking import Comparison, Likeness, Program
from grading.copying.shapes import Shape, shapes_of
from grading.course import TUTORIALS
from plman.clauses import read_clauses
from plman.runner import Runner
from webapp.jobs import Lane, Run, task
from webapp.models import (
    Assignment,
    Grading,
    Maze,
    MazeVersion,
    Member,
    Role,
    SharedClause,
    SimilarPair,
    Submission,
)
from webapp.models.mazes import PRIVATE

MOST_PAIRS = 2000
_AT_ONCE = 200
_MOST_OF_IT = 0.8


class _Work(NamedTuple):
    submission_id: int
    received_at: datetime
    assignment_id: int
    member_id: int
    task: Hashable


@task("find_similar", Lane.SLOW)
def find_similar(run: Run, course: int) -> None:
    with run.installation.session() as db, run.sandboxes.borrow() as sandbox:
        works = _best_submissions(db, course)
        programs: list[Program] = []
        for start in range(0, len(works), _AT_ONCE):
            batch = works[start : start + _AT_ONCE]
            shapes = _stored_shapes(db, sandbox, [work.submission_id for work in batch])
            programs += [Program(w.member_id, w.task, shapes[w.submission_id]) for w in batch]
            run.report(0.8 * len(programs) / len(works))
        given = _shapes(sandbox, handouts(_hints(db, course)))
        comparison = Comparison(programs, (shape for each in given for shape in each))
        describe = _Describer(db, sandbox, works, comparison)
        pairs = [describe.pair(course, each) for each in comparison.ranked()[:MOST_PAIRS]]
    with run.installation.session.begin() as db:
        db.execute(delete(SimilarPair).filter_by(course_id=course))
        db.add_all(pairs)


def _best_submissions(db: Session, course: int) -> list[_Work]:
    """The latest of those with the best mark. One not marked counts as 0."""
    newest = select(func.max(Grading.id)).group_by(Grading.submission_id)
    rows = db.execute(
        select(Submission.id, Submission.received_at, Assignment.id, Assignment.member_id)
        .add_columns(Assignment.stage, Maze.name)
        .select_from(Grading)
        .join(Submission)
        .join(Assignment)
        .join(Member, Member.id == Assignment.member_id)
        .join(MazeVersion, MazeVersion.id == Assignment.version_id)
        .join(Maze, Maze.id == MazeVersion.maze_id)
        .where(Member.course_id == course, Member.role == Role.STUDENT)
        .where(Assignment.stage != TUTORIALS, Grading.id.in_(newest))
        .order_by(func.coalesce(Grading.mark, 0), Submission.id)
    )
    best = {row[2]: row for row in rows}
    # Mazes made for one student each are alike within a stage.
    return [
        _Work(submission, at, assignment, member, stage if maze.startswith(PRIVATE) else maze)
        for submission, at, assignment, member, stage, maze in best.values()
    ]


def _hints(db: Session, course: int) -> set[str]:
    stories = db.scalars(select(MazeVersion.stories).join(Maze).where(Maze.course_id == course))
    return {text for each in stories for s in each.values() for text in (s.brief, *s.hints)}


def _shapes(sandbox: Runner, texts: Sequence[str]) -> list[list[Shape]]:
    return [shapes_of(clauses) for clauses in read_clauses(sandbox, texts)]


def _stored_shapes(db: Session, sandbox: Runner, ids: list[int]) -> defaultdict[int, list[Shape]]:
    """A submission that was erased meanwhile has none."""
    rows = db.execute(select(Submission.id, Submission.source).where(Submission.id.in_(ids))).all()
    shapes = _shapes(sandbox, [row.source for row in rows])
    return defaultdict(list, zip((row.id for row in rows), shapes, strict=True))


class _Describer:
    def __init__(
        self, db: Session, sandbox: Runner, works: list[_Work], comparison: Comparison
    ) -> None:
        self._db, self._sandbox, self._works, self._comparison = db, sandbox, works, comparison
        self._history = cache(self._read_history)
        self._by_member = defaultdict(list)
        for n, work in enumerate(works):
            self._by_member[work.member_id].append(n)

    def pair(self, course: int, likeness: Likeness) -> SimilarPair:
        weights = self._comparison.shared(likeness.first, likeness.second)
        (first_since, first), (second_since, second) = sorted(
            (self._since(n, weights), n) for n in (likeness.first, likeness.second)
        )
        ours, theirs = self._spans(first), self._spans(second)
        return SimilarPair(
            course_id=course,
            first_member_id=self._works[first].member_id,
            second_member_id=self._works[second].member_id,
            first_submission_id=self._works[first].submission_id,
            second_submission_id=self._works[second].submission_id,
            first_since=first_since,
            second_since=second_since,
            strength=likeness.strength,
            share=likeness.share,
            uncommon_clauses=len(weights),
            clauses=[
                SharedClause(
                    (spans, theirs[key]), key in weights, self._comparison.others_with(key)
                )
                for key, spans in ours.items()
                if key in theirs
            ],
        )

    def _spans(self, n: int) -> dict[int, list[tuple[int, int]]]:
        spans = defaultdict(list)
        for shape in self._comparison.programs[n].shapes:
            spans[shape.key].append((shape.start, shape.end))
        return spans

    def _since(self, n: int, weights: dict[int, float]) -> datetime:
        """An author who polishes or reuses their code after it was copied is still the first."""
        enough = _MOST_OF_IT * sum(weights.values())

        def holds_it(keys: set[int]) -> bool:
            return sum(weights[key] for key in keys & weights.keys()) >= enough

        own = self._by_member[self._works[n].member_id]
        mazes = [self._works[m].assignment_id for m in own if holds_it(set(self._spans(m)))]
        times = (at for maze in mazes for at, keys in self._history(maze) if holds_it(keys))
        return min(times, default=self._works[n].received_at)

    def _read_history(self, assignment: int) -> list[tuple[datetime, set[int]]]:
        handed_in = select(Submission.id, Submission.received_at).filter_by(
            assignment_id=assignment
        )
        rows = self._db.execute(handed_in).all()
        shapes = _stored_shapes(self._db, self._sandbox, [row.id for row in rows])
        return [(row.received_at, {shape.key for shape in shapes[row.id]}) for row in rows]
