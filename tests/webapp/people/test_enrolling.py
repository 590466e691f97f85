"""Importing a roster, and adding, moving and dropping one person."""

import base64
import csv

from sqlalchemy import event, func, select

from tests.webapp.people.acting import HEADER, import_rows, member, page_of, people, preview
from tests.webapp.sites import RIGHT
from webapp.models import LabGroup, Member, Role

ROWS = "007A,Ana Gil,ana@ua.es,Lab 1\n0042,Eva Sol,,lab 1\n"


def students(site):
    with site.session() as db:
        return [
            (m.student_id, m.user.name, m.user.email, m.group and m.group.name)
            for m in db.scalars(select(Member).filter_by(role=Role.STUDENT).order_by(Member.id))
        ]


def test_a_preview_changes_nothing_and_one_bad_row_stops_all(site, teacher):
    assert "Ana Gil" in preview(teacher, HEADER + ROWS).text
    bad = HEADER + ROWS + "9,<b>Leo</b>,<b>leo</b>,\n"
    page = preview(teacher, bad).text
    assert '<th scope="row">4</th><td>&lt;b&gt;leo&lt;/b&gt; is not an email' in page
    forced = {"previewed": base64.b64encode(bad.encode()).decode()}
    assert teacher.post(f"{people()}/roster", data=forced).status_code == 422
    assert students(site) == []


def test_a_file_that_cannot_be_read_is_named_in_the_teachers_language(teacher):
    teacher.post("/language", data={"language": "es"})
    page = preview(teacher, b"\xd0\xcf\x11\xe0 100%")
    assert (page.status_code, "formato Excel 97-2003" in page.text) == (422, True)


def test_groups_keep_their_students_when_a_spreadsheet_drops_zeros(site, teacher):
    import_rows(teacher, "1,Ana Gil,,01\n2,Eva Sol,,10\n3,Leo Mas,,old\n")
    import_rows(teacher, "1,Ana Gil,,1\n2,Eva Sol,,10\n3,Leo Mas,,1\n")
    assert [group for *_, group in students(site)] == ["01", "10", "01"]
    with site.session() as db:
        assert set(db.scalars(select(LabGroup.name))) == {"01", "10"}


def test_marks_are_listed_by_surname_until_a_name_is_typed_anew(site, teacher):
    def listed():
        text = teacher.get("/courses/logic/staff/marks?format=csv").text
        return [row[1] for row in csv.reader(text.splitlines()[1:])]

    import_rows(teacher, '1,"Sol, Ana",,\n2,"Gil Mas,Eva",,\n')
    import_rows(teacher, "1,Ana Sol,,\n")
    assert listed() == ["Gil Mas, Eva", "Sol, Ana"]
    import_rows(teacher, "1,Ana Sola,,\n")
    assert listed() == ["Ana Sola", "Gil Mas, Eva"]


def test_importing_again_updates(site, teacher):
    import_rows(teacher, ROWS)
    import_rows(teacher, ROWS)
    first = [("007A", "Ana Gil", "ana@ua.es", "Lab 1"), ("0042", "Eva Sol", None, "Lab 1")]
    assert students(site) == first
    # Excel has dropped the zeros, and Moodle gives no IDs.
    import_rows(teacher, "42,Eva Sol,,\n")
    import_rows(teacher, "Ana Gil,ana@ua.es\n", header="name,email\n")
    assert students(site) == first
    import_rows(teacher, "007A,Ana Gil Ruiz,,Lab 2\n0042,Eva Sol,eva@ua.es,\n")
    assert students(site) == [
        ("007A", "Ana Gil Ruiz", "ana@ua.es", "Lab 2"),
        ("0042", "Eva Sol", "eva@ua.es", "Lab 1"),
    ]


def test_students_known_by_email_take_their_ids_from_a_later_roster(site, teacher):
    import_rows(teacher, "Ana Gil,ana@ua.es\n", header="name,email\n")
    import_rows(teacher, "7,Ana Gil,ana@ua.es,\n")
    import_rows(teacher, "7,Ana Gil,,\n")
    assert students(site) == [("7", "Ana Gil", "ana@ua.es", None)]
    both = preview(teacher, HEADER + "7,Ana Gil,,\nana@ua.es,Ana Gil,,\n")
    assert "This is the student of row 2" in both.text


def test_the_absent_are_dropped_only_if_asked_and_come_back_with_their_work(site, teacher, ada):
    maze = ada.deal()
    ada.submit(maze, RIGHT)
    import_rows(teacher, ROWS)
    assert ada.get(f"/mazes/{maze}").status_code == 200
    import_rows(teacher, ROWS, drop_absent="on")
    assert (ada.get(f"/mazes/{maze}").status_code, ada.get("/api/mazes").json) == (404, [])
    assert "Ada Surname" not in teacher.get("/courses/logic/staff").text
    assert member(site, "ada").alias not in teacher.get("/courses/logic/leaderboard").text
    assert "Ada Surname" in teacher.get(f"{people()}?show=left").text
    import_rows(teacher, "ada,Ada Surname,,\n")
    assert ada.get("/api/submissions/1").json["mark"] == 10_000


def test_a_large_class_takes_no_more_reads_than_a_small_one(site, teacher):
    def reads(rows):
        seen = []

        def note(_connection, _cursor, statement, *_rest):
            seen.append(statement.startswith("SELECT"))

        event.listen(site.installation.engine, "before_cursor_execute", note)
        for _time in range(2):
            import_rows(teacher, "".join(f"{n},Name {n},{n}@ua.es,G{n % 9}\n" for n in rows))
        teacher.get(people())
        teacher.post(f"{people()}/invitations", data={"way": "slips"})
        event.remove(site.installation.engine, "before_cursor_execute", note)
        return sum(seen)

    assert reads(range(10)) >= reads(range(10, 200))


def test_a_student_is_added_moved_dropped_and_brought_back(site, teacher):
    form = {"login": "X9", "name": "Ana", "email": "ana@", "role": "student", "group": "Lba"}
    refused = teacher.post(f"{people()}/new", data=form)
    assert (refused.status_code, 'value="Lba"' in refused.text) == (422, True)
    form["email"] = ""
    page = teacher.post(f"{people()}/new", data=form).location
    assert '<h1 class="grow">Ana</h1>' in teacher.get(page).text
    assert "already in this course" in teacher.post(f"{people()}/new", data=form).text
    teacher.post(f"{page}/drop", data={"drop": "yes"})
    assert students(site) == []
    teacher.post(page, data=form | {"group": "Lab"})
    assert students(site) == [("X9", "Ana", None, "Lab")]
    with site.session() as db:
        assert db.scalar(select(func.count(LabGroup.id))) == 1
    assert "Ana" in teacher.get(f"{people()}?q=x9").text.partition("finder")[2]


def test_an_assistant_sees_each_of_their_groups_and_no_other(site, teacher):
    import_rows(teacher, "1,In Ay,,A\n2,In Bee,,B\n3,In Cee,,C\n4,In None,,\n")
    form = {"login": "tom", "name": "Tom", "role": "assistant", "assists": ["A", "C"]}
    page = teacher.post(f"{people()}/new", data=form).location
    tom = site.logged_in("tom")

    def seen():
        text = tom.get("/courses/logic/staff").text
        return [name for name in ("Ay", "Bee", "Cee", "None") if f"In {name}" in text]

    assert seen() == ["Ay", "Cee"]
    teacher.post(page, data=form | {"assists": ["B"]})
    assert seen() == ["Bee"]
    teacher.post(f"{page}/drop", data={"drop": "yes"})
    assert tom.get("/courses/logic/staff").status_code == 404


def test_a_course_keeps_a_teacher_and_teachers_cannot_unseat_each_other(site, teacher):
    def drop(login):
        return teacher.post(f"{page_of(site, login)}/drop", data={"drop": "yes"}).status_code

    assert drop("teacher") == 400
    site.visitor("second", role=Role.TEACHER)
    demoted = teacher.post(page_of(site, "second"), data={"name": "S", "role": "assistant"})
    assert (demoted.status_code, drop("second"), drop("teacher")) == (422, 400, 302)
