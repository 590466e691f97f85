import csv
import io
import json

import pytest
from click.testing import CliRunner
from openpyxl import Workbook

from plman.errors import InputError
from tests.plman.test_tables import saved
from webapp.people.roster import MOST_ROWS, Student, read_roster
from webapp.people.roster_cli import roster_command

PEOPLE = [
    ("00123", "Íñigo", "Núñez", "de la Peña", "inigo@alu.example.es", "Lab 1"),
    ("04567", "María José", "O'Hara", "", "mj@alu.example.es", "Lab 2"),
]
STUDENTS = [
    Student("00123", "Íñigo Núñez de la Peña", "inigo@alu.example.es", "Lab 1"),
    Student("04567", "María José O'Hara", "mj@alu.example.es", "Lab 2"),
]
# Each layout's titles, and its cells in terms of a person.
LAYOUTS = [
    ("id|name|email|group", "{0}|{1} {2} {3}|{4}|{5}"),
    ("Student ID|First Name|Last Name|E-mail|Section", "{0}|{1}|{2} {3}|{4}|{5}"),
    ("Nº|DNI|Apellidos, Nombre|Correo electrónico|Grupo", "7|{0}|{2} {3}, {1}|{4}|{5}"),
    ("D.N.I.|APELLIDOS Y NOMBRE|CORREO|GRUPO", "{0}|{2} {3}, {1}|{4}|{5}"),
    ("Alumno/a|Nº de expediente|Correo-e|Grupo", "{2} {3}, {1}|{0}|{4}|{5}"),
    (
        "DNI/NIE|NIA|1er Apellido|2º Apellido|Nombre|Email|Grupo de teoría|Grupo de prácticas",
        "X1|{0}|{2}|{3}|{1}|{4}|T|{5}",
    ),
    ("Apellido1|Apellido2|Nombre|NIF|Mail|Turno", "{2}|{3}|{1}|{0}|{4}|{5}"),
    ("Cognoms|Nom|NIU|Adreça electrònica|Grup", "{2} {3}|{1}|{0}|{4}|{5}"),
    # Moodle
    ("First name|Surname|ID number|Email address|Groups", "{1}|{2} {3}|{0}|{4}|{5}"),
    (
        "Nombre|Apellido(s)|Número de ID|Nombre de usuario|Dirección de correo|Grupos",
        "{1}|{2} {3}||{0}|{4}|{5}",
    ),
    ("username|firstname|lastname|email|group1", "{0}|{1}|{2} {3}|{4}|{5}"),
    # Canvas
    ("Student|ID|SIS User ID|SIS Login ID|Section|Email", "{2} {3}, {1}|9|{0}|x|{5}|{4}"),
]


def as_text(delimiter, encoding):
    def save(rows):
        file = io.StringIO()
        csv.writer(file, delimiter=delimiter).writerows(rows)
        return file.getvalue().encode(encoding)

    return save


def as_workbook(rows):
    """With IDs as numbers that a format pads."""
    book = Workbook()
    book.active.append(["A cover sheet"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    for cell in (cell for row in sheet for cell in row if str(cell.value).isdigit()):
        cell.value, cell.number_format = int(cell.value), "0" * len(cell.value)
    return saved(book)


def students(text):
    roster = read_roster(text.encode())
    assert not roster.errors
    return list(roster.students.values())


@pytest.mark.parametrize(("titles", "cells"), LAYOUTS)
def test_rosters_saved_in_every_way_give_the_same_students(titles, cells):
    first, second = (cells.format(*person).split("|") for person in PEOPLE)
    clean = [titles.split("|"), first, second]
    title = [["Universidad, curso 2027-28"], ["Asignatura:", "Lógica"], []]
    untidy = [*title, clean[0], [], first, ["", ""], clean[0], second, [], ["Total: 2 alumnos"]]
    ways = [(",", "utf-8"), (",", "utf-8-sig"), (";", "windows-1252"), ("\t", "utf-16")]
    for save in (as_workbook, *(as_text(*way) for way in ways)):
        for rows in (clean, untidy):
            roster = read_roster(save(rows))
            assert (list(roster.students.values()), roster.errors) == (STUDENTS, {})


def test_without_ids_the_email_is_the_id():
    assert students("First name,Last name,ID number,Email address\nAna,Gil,,Ana@UA.es") == [
        Student("ana@ua.es", "Ana Gil", "ana@ua.es", None)
    ]


def test_what_a_spreadsheet_adds_to_a_number_is_dropped():
    assert students("id;name;group\n'007;Ana;2,0\n８.0;Eva;2.5") == [
        Student("007", "Ana", None, "2"),
        Student("8", "Eva", None, "2.5"),
    ]


def test_rows_that_a_platform_adds_are_not_students():
    canvas = 'Student,ID,SIS User ID\n   Points Possible,,\n"Gil, Ana",5,a1\n"Student, Test",6,'
    assert students(canvas) == [Student("a1", "Ana Gil", None, None)]
    roles = "ID,Name,Role\na1,Ana Gil,Estudiante\nt1,Eva Sol,Teacher\na1,Ana Gil,Estudiante"
    assert students(roles) == students(canvas)


def test_each_sheet_of_a_workbook_is_read():
    book = Workbook()
    for name, row in (("Lab 1", ["1", "Ana"]), ("Lab 2", ["1", "Eva"])):
        sheet = book.create_sheet(name)
        sheet.append(["ID", "Name"])
        sheet.append(row)
    [(place, error)] = read_roster(saved(book)).errors.items()
    assert (str(place), str(error)) == ("2 (Lab 2)", "The ID 1 is also in row 2 (Lab 1).")


def test_every_bad_row_is_named_with_its_cause():
    rows = {
        "1,Ana,ana@ua.es": None,
        ",Eva,eva@ua.es": "ID is missing",
        "3,,": "name is missing",
        "4,Leo,leo@": "not an email",
        "1,Ana María,": "also in row 2",
        "6,Pau,ANA@ua.es": "also in row 2",
        "1.23457E+11,Sol,": "rounded",
        "***456**,Luz,": "cannot be an ID",
        "9,Gil, Mar,mar@ua.es": "more cells",
        "10,\x1b[2J,": "cannot be shown",
        "11": "name is missing",
        '12,"Ona,\n13,Teo",': "stray quotation mark",
    }
    errors = read_roster("\n".join(["id,name,email", *rows]).encode()).errors
    causes = dict(enumerate(rows.values(), start=2))
    assert [place.row for place in errors] == list(causes)[1:]
    assert all(causes[place.row] in str(error) for place, error in errors.items())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "titles"),
        ("1,Ana Gil", "titles"),
        ("id,name", "no students"),
        ("id,name" + "\n1,Ana" * (MOST_ROWS + 1), "at most"),
    ],
    ids=range(4),
)
def test_what_is_no_roster_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_roster(text.encode())


def test_the_command_gives_the_same_preview(tmp_path):
    file = tmp_path / "class.csv"
    file.write_text("DNI;Nombre;Grupo\n012A;Gil, Ana;3\n", encoding="windows-1252")
    result = CliRunner().invoke(roster_command, [str(file), "--json"])
    ana = {"id": "012A", "name": "Ana Gil", "email": None, "group": "3"}
    assert (result.exit_code, json.loads(result.stdout)) == (0, [ana])
    file.write_text("DNI;Nombre\n012A;Gil, Ana\n13;\x1b[2J")
    result = CliRunner().invoke(roster_command, [str(file)])
    assert (result.exit_code, "Ana Gil" in result.stdout) == (1, True)
    assert "Row 3: \\x1b[2J has a character" in result.stderr
