"""Reads the students of a roster, as registries, Moodle and Canvas export it."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from plman.tables import Row, read_sheets
from webapp.collation import folded, plain_words
from webapp.languages import N_
from webapp.objections import Objection
from webapp.people.details import checked_email, checked_group, checked_id, checked_name
from webapp.people.roster_columns import columns_of

MOST_ROWS = 10_000
_MOST_ROWS_OF_TITLE = 50
_MOST_COLUMNS = 300

_SURNAMES = ("surname", "first surname", "second surname")
_NAMES = ("full name", "name", "first name")
_FOOTNOTE = re.compile(r"(?i)\W*(total|generated|generado|exported|p[aá]g(e|ina))\b|#|[^:]+:\s")
_STUDENT_ROLE = re.compile(r"(?i)student|learner|alumn|estudiant")
_CANVAS_EXTRAS = {"", "points possible", "puntos posibles", "student test", "test student"}
_CANVAS_EXTRAS |= {"prueba estudiante de", "estudiante de prueba"}


class Student(NamedTuple):
    id: str
    name: str
    email: str | None
    group: str | None


class Place(NamedTuple):
    sheet: str
    """Empty unless the students are on several."""
    row: int

    def __str__(self) -> str:
        return f"{self.row} ({self.sheet})" if self.sheet else str(self.row)


@dataclass
class Roster:
    students: dict[Place, Student] = field(default_factory=dict)
    errors: dict[Place, Objection] = field(default_factory=dict)
    skipped: dict[Place, str] = field(default_factory=dict)
    """The text of rows below the header that are not students, such as a total."""
    surname_first: dict[Place, str] = field(default_factory=dict)
    """Where the file tells surnames from given names."""
    titles: list[str] = field(default_factory=list)
    """Those of the columns that were read."""


def read_roster(data: bytes) -> Roster:
    """Raises `InputError` if the file is no roster at all. Bad rows are listed in its `errors`."""
    sheets = {
        name: rows[start:]
        for name, rows in read_sheets(data, MOST_ROWS).items()
        if (start := _header_among(rows)) is not None
    }
    if not sheets:
        raise Objection(
            N_(
                "No row has the titles of the columns. A roster needs a name (Name, or First name"
                " and Surname) and an ID (ID, DNI, NIA, Username) or an Email."
            )
        )
    roster = Roster()
    for name, (header, *rows) in sheets.items():
        _read_sheet(roster, name if len(sheets) > 1 else "", header, rows, is_text=not name)
    _check_repeats(roster)
    roster.errors = dict(sorted(roster.errors.items()))
    if not roster.students and not roster.errors:
        raise Objection(N_("There are no students below the titles of the columns."))
    return roster


def _header_among(rows: list[Row]) -> int | None:
    for index, row in enumerate(rows[:_MOST_ROWS_OF_TITLE]):
        columns = columns_of(row).keys() if len(row.cells) <= _MOST_COLUMNS else set()
        if columns & {"id", "email"} and columns & set(_NAMES):
            return index
    return None


def _read_sheet(roster: Roster, sheet: str, header: Row, rows: list[Row], is_text: bool) -> None:
    full = [row for row in rows if len(row.cells) > 1 and row.cells != header.cells]
    columns = _needed(columns_of(header, full), full)
    titles = (header.cells[column] for column in sorted(set(columns.values())))
    roster.titles = list(dict.fromkeys((*roster.titles, *titles)))
    for row in rows:
        place = Place(sheet, row.number)
        cells = {meaning: row.cell(column) for meaning, column in columns.items()}
        if row.cells == header.cells or _is_no_student(row, cells):
            roster.skipped[place] = " ".join(filter(None, row.cells))[:80]
        elif is_text and len(row.cells) > len(header.cells):
            message = N_("It has more cells than there are titles. Put a name's comma in quotes.")
            roster.errors[place] = Objection(message)
        elif is_text and any(re.search(r"\n\w*\d\w*[,;\t]", cell) for cell in row.cells):
            roster.errors[place] = Objection(N_("A stray quotation mark joins it to the next row."))
        else:
            try:
                roster.students[place] = _student(cells)
                if all(parts := _surname_and_given(cells)):
                    roster.surname_first[place] = ", ".join(map(checked_name, parts))
            except Objection as objection:
                roster.errors[place] = objection


def _needed(columns: dict[str, int], rows: list[Row]) -> dict[str, int]:
    """One way to make the name, and the email as the ID where there is no other."""
    in_parts = columns.keys() & set(_SURNAMES) and columns.keys() & {"first name", "name"}
    unused = set() if in_parts or "full name" not in columns else set(_SURNAMES)
    if "first surname" in columns:
        unused.add("surname")
    given = next(each for each in (_NAMES[::-1] if in_parts else _NAMES) if each in columns)
    needed = {meaning: columns[meaning] for meaning in columns.keys() - unused - set(_NAMES)}
    has_ids = "id" in columns and any(row.cell(columns["id"]) for row in rows)
    if not has_ids and "email" in columns:
        needed["id"] = columns["email"]
    return needed | {"name": columns[given]}


def _is_no_student(row: Row, cells: dict[str, str]) -> bool:
    if cells.get("role") and not _STUDENT_ROLE.search(cells["role"]):
        return True
    if cells.get("canvas id") == "" and folded(cells["name"]) in _CANVAS_EXTRAS:
        return True
    first, *others = filter(None, row.cells)
    if others:
        return bool(re.fullmatch(r"(?i)total(es|s)?\b.*", first))
    is_sentence = first != cells["name"] and len(first.split()) > 2
    return is_sentence or bool(_FOOTNOTE.match(first)) or not plain_words(first)


def _student(cells: dict[str, str]) -> Student:
    name = " ".join(reversed(_surname_and_given(cells)))
    email = checked_email(cells.get("email", ""))
    typed = email if email and cells["id"] == cells["email"] else _as_meant(cells["id"])
    group = checked_group(_as_meant(cells.get("group", "")))
    return Student(checked_id(typed), checked_name(name), email, group)


def _as_meant(code: str) -> str:
    """Spreadsheets leave an apostrophe before a number kept as text, or decimals after one."""
    number = re.fullmatch(r"'?(\d+)([.,]00?)?", code)
    return unicodedata.normalize("NFKC", number[1]) if number else code.removeprefix("'")


def _surname_and_given(cells: dict[str, str]) -> tuple[str, str]:
    """If they cannot be told apart, the whole name is one of them."""
    if surnames := [cells[part] for part in _SURNAMES if part in cells]:
        return " ".join(surnames).strip(), cells["name"]
    family, _comma, given = cells["name"].partition(",")
    stays = "," in given or plain_words(given) in (["jr"], ["sr"], ["ii"], ["iii"])
    return (cells["name"], "") if stays else (family, given.strip())


def _check_repeats(roster: Roster) -> None:
    ids: dict[str, Place] = {}
    emails: dict[str, Place] = {}
    for place, student in list(roster.students.items()):
        if first := ids.get(student.id.casefold()):
            if roster.students[first] == student:
                roster.skipped[place] = f"{student.id} {student.name}"
            else:
                message = N_("The ID %(id)s is also in row %(row)s.")
                roster.errors[place] = Objection(message, id=student.id, row=first)
        elif student.email and (first := emails.get(student.email)):
            message = N_("The email %(email)s is also in row %(row)s.")
            roster.errors[place] = Objection(message, email=student.email, row=first)
        else:
            ids[student.id.casefold()] = emails[student.email or ""] = place
            continue
        del roster.students[place]
