"""Reads tables of students, scores and outcomes. Columns are found by their headings."""

import math
import re
from collections.abc import Container, Iterator, Sequence

from plman.tables import TableError, read_table
from predictor.forecast.cohort import OUTCOMES, Score

_HEADINGS = {
    "student": ("student", "studentid", "idstudent", "estudiante", "alumno"),
    "day": ("day", "día", "dia"),
    "task": ("task", "tarea"),
    "score": ("score", "mark", "nota"),
    "outcome": ("outcome", "resultado"),
}
_COLUMN_OF = {heading: column for column, each in _HEADINGS.items() for heading in each}
_OUTCOME_OF = {
    word: n for words in (OUTCOMES, ("alto", "medio", "bajo")) for n, word in enumerate(words)
}
_NO_SCORE = ("", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none")
_NUMBER = re.compile(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[-+]?[0-9]+)?")
_LAST_DAY = 999
"""Past it, 1,000 would be ambiguous, and a spreadsheet's dates would pass for days."""


def read_students(data: bytes) -> list[str]:
    """In the order of the file, once each."""
    return list(dict.fromkeys(student for _, (student,) in _records(data, "student")))


def read_scores(data: bytes, before_day: float = math.inf) -> list[Score]:
    """A row without a score is work that was not marked, and is left out."""
    scores = []
    columns = "student", "day", "task", "score"
    for row, (student, day, task, score) in _records(data, *columns, may_be_empty=True):
        if score.lower() in _NO_SCORE:
            continue
        if (when := _number(day, -_LAST_DAY, _LAST_DAY, "bad_day", row)) >= before_day:
            continue
        if not task:
            raise TableError("empty_cell", row=row, column="task")
        mark = _number(score.removesuffix("%").rstrip(), 0, 100, "bad_score", row)
        scores.append(Score(student, when, task, mark))
    return scores


def read_outcomes(data: bytes) -> dict[str, int]:
    outcomes: dict[str, int] = {}
    for row, (student, word) in _records(data, "student", "outcome"):
        if (outcome := _OUTCOME_OF.get(word.lower())) is None:
            raise TableError("bad_outcome", row=row, found=_quoted(word))
        if outcomes.setdefault(student, outcome) != outcome:
            raise TableError("two_outcomes", row=row, found=_quoted(student))
    return outcomes


def check_match(scores: Sequence[Score], students: Container[str], fault: str) -> None:
    if scores and not any(score.student in students for score in scores):
        raise TableError(fault, found=_quoted(scores[0].student))


def _records(
    data: bytes, *columns: str, may_be_empty: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Each row's number, and its cells in those columns. The first is the student's."""
    rows = iter(read_table(data))
    for heading in rows:
        named = [_COLUMN_OF.get(re.sub(r"[\W_]", "", cell.lower())) for cell in heading.cells]
        if set(columns) <= set(named):
            break
    else:
        raise TableError("no_columns", columns=", ".join(columns))
    if repeated := next((column for column in columns if named.count(column) > 1), None):
        raise TableError("repeated_column", column=repeated)
    places, found = [named.index(column) for column in columns], False
    for row in rows:
        if row.cells == heading.cells:  # two files were joined
            continue
        if len(row.cells) > len(named):
            raise TableError("extra_cells", row=row.number)
        if not row.cell(places[0]):
            raise TableError("empty_cell", row=row.number, column=columns[0])
        found = True
        yield row.number, [_tidy(row.cell(place)) for place in places]
    if not found and not may_be_empty:
        raise TableError("no_rows")


def _tidy(cell: str) -> str:
    """A spreadsheet may write student 7 as 7.0."""
    return re.sub(r"^([0-9]+)[.,]00?$", r"\1", " ".join(cell.split()))


def _number(cell: str, least: float, most: float, fault: str, row: int) -> float:
    text = cell.lower().replace("−", "-")
    if _NUMBER.fullmatch(text) and least <= (value := float(text.replace(",", "."))) <= most:
        return value
    raise TableError(fault, row=row, found=_quoted(cell))


def _quoted(cell: str) -> str:
    return f"“{cell[:40]}”"
