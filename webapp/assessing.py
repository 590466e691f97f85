"""Grades one stored submission. First marks and regrades both come from here."""

from typing import NamedTuple

from sqlalchemy.orm import joinedload, undefer

from grading.grader import Grade, grade
from grading.rules import FULL_MARK, Rules
from plman.clauses import read_clauses
from webapp.models import Assignment, MazeVersion, Member, Submission
from webapp.sandboxes import Sandboxes

ALL_OF_A_PAPER = (
    undefer(Submission.source),
    joinedload(Submission.assignment).options(
        joinedload(Assignment.version), joinedload(Assignment.member).joinedload(Member.course)
    ),
)


class Paper(NamedTuple):
    """All that grading needs, so that no database connection is held while games are played."""

    version_id: int
    maze: str
    source: str
    rule: str
    rules: Rules
    seed: int
    original_folder: str | None


class Result(NamedTuple):
    """Named as the columns of a `Grading` are."""

    version_id: int
    grade: Grade
    mark: int
    clauses: int | None


def paper_of(submission: Submission, version: MazeVersion | None = None) -> Paper:
    """Under today's rules, and on the student's own version of the maze unless one is given."""
    assignment = submission.assignment
    version = version or assignment.version
    return Paper(
        version.id,
        version.text,
        submission.source,
        submission.rule,
        assignment.terms.rules,
        assignment.seed,
        assignment.member.course.original_folder,
    )


def assess(sandboxes: Sandboxes, paper: Paper) -> Result:
    """Whatever the controller does, it gets a mark. `MazeError` and `SandboxError` give none."""
    maze, source, rules = paper.maze, paper.source, paper.rules
    with sandboxes.borrow(paper.original_folder) as sandbox:
        marked = grade(sandbox, maze, source, rules, paper.seed, rule=paper.rule, record=False)
    clauses = None
    if marked.thousandths == FULL_MARK:
        with sandboxes.borrow() as sandbox:
            (read,) = read_clauses(sandbox, [source])
        clauses = sum(not clause.is_directive for clause in read) or None
    return Result(paper.version_id, marked, marked.thousandths, clauses)
