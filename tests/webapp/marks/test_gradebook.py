import csv
import io
import re
from datetime import timedelta

import pytest
from openpyxl import load_workbook
from sqlalchemy import event

from tests.webapp.marks.marked import give, set_mark
from tests.webapp.sites import add_member, only_stage
from webapp.models import Role, utc_now

PAGE = "/courses/logic/staff"
ANGEL, BEA, ZOE, FORMULA = "Ángel Muñoz", "bea Núñez", "Zoe Munoz", "=1+1"


@pytest.fixture(autouse=True)
def students(site):
    deadline = utc_now() + timedelta(hours=1)
    site.configure(ladder=only_stage(0, mazes=2, closes=deadline))
    people = [("010", ZOE, "Lab 10"), ("007", ANGEL, "Lab 2"), ("9", BEA, "Lab 2")]
    for login, name, group in [*people, ("x", FORMULA, None)]:
        add_member(site.installation, "logic", login, name=name, group=group)
    give(site, "007", 10_000, 2000)
    give(site, "007", 8000, slot=2)
    set_mark(site, give(site, "9", 10_000), 7250)
    give(site, "010", 10_000, received=deadline + timedelta(hours=1))


def names(visitor, query=""):
    return re.findall(r'/students/\d+">(.*?)</a>', visitor.get(f"{PAGE}?{query}").text)


def exported(visitor, query=""):
    text = visitor.get(f"{PAGE}/marks?format=csv&{query}").data.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text)))


def test_the_page_and_its_export_are_sorted_and_filtered_alike(teacher):
    expected = {
        "": [FORMULA, ANGEL, BEA, ZOE],
        "sort=name&order=down": [ZOE, BEA, ANGEL, FORMULA],
        "sort=id": [ANGEL, BEA, ZOE, FORMULA],
        "sort=group": [ANGEL, BEA, ZOE, FORMULA],
        "sort=total": [ZOE, BEA, ANGEL, FORMULA],
        "sort=total&order=down": [ANGEL, BEA, ZOE, FORMULA],
        "sort=0-2&order=down": [ANGEL, FORMULA, BEA, ZOE],
        "sort=0-points": [ZOE, BEA, ANGEL, FORMULA],
        "q=MUNOZ": [ANGEL, ZOE],
        "q=muñoz, angel": [ANGEL],
        "q=007": [ANGEL],
        "q=nobody": [],
        "group=2": [ANGEL, BEA],
        "group=none": [FORMULA],
        "state=not_begun": [FORMULA],
        "state=under_way": [BEA, ZOE],
        "state=finished": [ANGEL],
        "state=late": [ZOE],
        "state=overridden&group=2": [BEA],
        "state=?&sort=?&order=?&page=-1": [FORMULA, ANGEL, BEA, ZOE],
    }
    for query, shown in expected.items():
        assert names(teacher, query) == shown, query
        assert [row[1].lstrip("'") for row in exported(teacher, query)[1:]] == shown, query


def test_the_export_has_ids_as_text_the_marks_that_count_and_blanks_for_the_unbegun(teacher):
    sheet = load_workbook(io.BytesIO(teacher.get(f"{PAGE}/marks").data)).active
    header, *rows = sheet.values
    assert header[4:] == ("Total", "Tutorials: maze 1", "Tutorials: maze 2", "Tutorials: points")
    assert rows == [
        ("x", FORMULA, None, None, None, None, None, None),
        ("007", ANGEL, None, "Lab 2", 0.18, 10, 8, 0.18),
        ("9", BEA, None, "Lab 2", 0.072, 7.25, None, 0.072),
        ("010", ZOE, None, "Lab 10", 0, 0, None, 0),
    ]
    assert sheet["B2"].data_type == "s"
    page = teacher.get(PAGE).text
    assert re.findall(r"<td><b>(.*?)</b>", page) == ["–", "0.180", "0.072", "0.000"]
    assert re.findall(r"<dd>(.*?)</dd>", page) == ["4", "1", "1", "0.084", "0.072", "0.200"]


def test_an_assistant_sees_only_their_groups_in_rows_counts_and_exports(site):
    assistant = site.visitor("assistant", role=Role.ASSISTANT, group="Lab 10")
    assert names(assistant) == [ZOE]
    assert [row[1] for row in exported(assistant)[1:]] == [ZOE]
    assert exported(assistant, "group=2")[1:] == []
    page = assistant.get(PAGE).text
    assert "<dd>1</dd>" in page
    assert "Lab 2" not in page


def test_a_large_class_is_paged_but_exported_whole_in_as_many_queries(site, teacher):
    def queries():
        statements = []
        event.listen(site.installation.engine, "before_execute", lambda *a: statements.append(a))
        teacher.get(PAGE)
        return len(statements)

    few = queries()
    for number in range(110):
        add_member(site.installation, "logic", f"s{number}", group=f"G{number % 7}")
    assert queries() == few
    assert [len(names(teacher, f"page={page}")) for page in (1, 2)] == [100, 14]
    assert len(exported(teacher, "page=2")) == 1 + 114
