import pytest

from plman.tables import TableError
from predictor.forecast.cohort import HIGH, LOW, Score
from predictor.forecast.files import read_outcomes, read_scores, read_students

HEADINGS = b"student,day,task,score\n"


@pytest.mark.parametrize(
    "data",
    [
        HEADINGS + "Íñigo,-3,a,72.5\nEva,4,a,\n".encode(),
        "Notas de 2026\n\nTarea;Nota;Día;Estudiante\r\na;72,5;-3;Íñigo\r\n".encode("cp1252"),
        "Student ID\tDay\tTask\tScore (%)\tNote\nÍñigo\t−3.0\ta\t72.5 %\tok\n".encode("utf-16"),
    ],
)
def test_scores_as_people_save_them(data):
    assert read_scores(data) == [Score("Íñigo", -3, "a", 72.5)]


def test_students_and_outcomes():
    assert read_students(b"student\n7.0\n7\n007\n7.000\n") == ["7", "007", "7.000"]
    data = b"student,outcome\n007,HIGH\n7,Bajo\n007,high\n"
    assert (read_students(data), read_outcomes(data)) == (["007", "7"], {"007": HIGH, "7": LOW})


@pytest.mark.parametrize(
    ("reader", "data", "cause"),
    [
        (read_scores, b"student,day,score\n", "student, day, task, score"),
        (read_scores, b"student,day,task,score,mark\n", "Two columns"),
        (read_scores, HEADINGS + b"1,2026-10-01,a,5", "Row 2: the day is “2026-10-01”"),
        (read_scores, HEADINGS + b"1,1,a,101", "Row 2: the score"),
        (read_scores, HEADINGS + b"1,1,a,inf", "Row 2: the score"),
        (read_scores, HEADINGS + b"1,1,a,7,5", "decimal comma"),
        (read_scores, HEADINGS + b",1,a,7", "Row 2 has no student"),
        (read_outcomes, b"student,outcome\n1,pass", "high, middle or low"),
        (read_outcomes, b"student,outcome\n1,low\n1,high", "Row 3 gives student “1” a second"),
        (read_students, b"student\n", "no students"),
    ],
)
def test_a_fault_is_named(reader, data, cause):
    with pytest.raises(TableError, match=cause):
        reader(data)
