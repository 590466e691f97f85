"""A line of marks for each student. The page and the exports are made from the same lines."""

import statistics
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum

from msgspec import Struct
from sqlalchemy.orm import Session

from grading.course import Ladder, Stage
from grading.ladder import Progress, Rung, State
from webapp.collation import folded, natural
from webapp.marks.totals import counted_mark, points_in, total_of
from webapp.models import Member
from webapp.people.searching import matching
from webapp.standing import progress_of_all, students_seen_by

NO_GROUP = "none"


class Column(Struct, frozen=True):
    """A maze's mark, or without a slot, a stage's points."""

    stage: Stage
    slot: int | None

    @property
    def key(self) -> str:
        return f"{self.stage.number}-{self.slot or 'points'}"


class Line(Struct):
    student: Member
    progress: Progress
    total: int | None
    figures: list[int | None]
    """One for each of `columns`."""

    @property
    def group(self) -> str:
        return self.student.group.name if self.student.group else ""

    def cells(self) -> Iterator[tuple[Rung | None, int | None]]:
        """Each figure, with its maze unless it is a stage's points."""
        rungs = (rung for stage in self.progress.stages for rung in (*stage.rungs, None))
        return zip(rungs, self.figures, strict=True)


class Standing(StrEnum):
    NOT_BEGUN = "not_begun"
    UNDER_WAY = "under_way"
    FINISHED = "finished"
    LATE = "late"
    OVERRIDDEN = "overridden"

    def fits(self, line: Line) -> bool:
        rungs = line.progress.rungs()
        match self:
            case Standing.NOT_BEGUN:
                return line.total is None
            case Standing.UNDER_WAY:
                return line.total is not None and not Standing.FINISHED.fits(line)
            case Standing.FINISHED:
                stages = line.progress.stages
                climb = [each for each in stages if not each.stage.exam] or stages
                return all(rung.state is State.PASSED for s in climb[::-1] for rung in s.rungs)
            case Standing.LATE:
                return any(
                    rung.work and rung.work.attempts and s.is_late(rung.work.attempts[-1].received)
                    for s, rung in rungs
                )
        return any(rung.overridden for _stage, rung in rungs)


class Summary(Struct):
    """Means leave out those who have not begun."""

    begun: int
    finished: int
    mean: int | None
    median: int | None
    means: list[int | None]


def columns(ladder: Ladder) -> list[Column]:
    return [Column(s, slot) for s in ladder.stages for slot in (*range(1, s.mazes + 1), None)]


def lines_for(db: Session, viewer: Member, group: str = "", search: str = "") -> list[Line]:
    """`group` is a group's id, or `NO_GROUP`."""
    students = matching(students_seen_by(db, viewer), search)
    if group:
        students = [each for each in students if str(each.group_id or NO_GROUP) == group]
    progress = progress_of_all(db, viewer.course, students)
    return [_line(student, progress[student.id]) for student in students]


def in_order(lines: list[Line], ladder: Ladder, key: str, descending: bool) -> list[Line]:
    """Ties go by name, and blanks come last either way."""
    keys = [column.key for column in columns(ladder)]
    values: dict[str, Callable[[Line], int | str | None]] = {
        "id": lambda line: natural(line.student.student_id),
        "group": lambda line: natural(line.group) or None,
        "total": lambda line: line.total,
    }
    if key in keys:
        place = keys.index(key)
        values[key] = lambda line: line.figures[place]
    by_name = sorted(
        lines, key=lambda line: (folded(line.student.user.listed_name), line.student.id)
    )
    if not (value := values.get(key)):
        return by_name[::-1] if descending else by_name
    valued = [(value(line), line) for line in by_name]
    filled = [(own, line) for own, line in valued if own is not None]
    filled.sort(key=lambda pair: pair[0], reverse=descending)
    return [line for _own, line in filled] + [line for own, line in valued if own is None]


def summary(lines: list[Line]) -> Summary:
    totals = [line.total for line in lines if line.total is not None]
    return Summary(
        begun=len(totals),
        finished=sum(map(Standing.FINISHED.fits, lines)),
        mean=_mean(totals),
        median=round(statistics.median(totals)) if totals else None,
        means=[_mean(column) for column in zip(*(line.figures for line in lines), strict=True)],
    )


def _line(student: Member, progress: Progress) -> Line:
    figures: list[int | None] = []
    for stage in progress.stages:
        figures += map(counted_mark, stage.rungs)
        figures.append(points_in(stage))
    return Line(student, progress, total_of(progress), figures)


def _mean(figures: Iterable[int | None]) -> int | None:
    given = [figure for figure in figures if figure is not None]
    return round(statistics.fmean(given)) if given else None
