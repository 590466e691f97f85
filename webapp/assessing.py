"""Grades one stored submission. First marks and regrades both come from here."""

from contextlib import suppress
from typing import NamedTuple

from grading.grader import Grade, grade
from grading.rules import FULL_MARK, Rules
from plman.debugger import Debugger
from plman.errors import MazeError
from webapp.models import MazeVersion, Submission
from webapp.sandboxes import Sandboxes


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
        # Only our engine has a debugger, and a maze that needs the original must not lose its mark.
        with suppress(MazeError), sandboxes.borrow() as sandbox:
            debugger = Debugger(sandbox, maze, source, paper.rule, rules.bans)
            clauses = len(debugger.trace(marked.runs[0].seed, max_moves=1).clauses)
    return Result(paper.version_id, marked, marked.thousandths, clauses)
