"""Correcting an ID, and renaming a group."""

from tests.webapp.people.acting import (
    HEADER,
    account,
    import_rows,
    member,
    page_of,
    people,
    preview,
)
from tests.webapp.sites import RIGHT, add_member
from webapp.models import Role

ANA = {"name": "Ana Gil", "role": "student"}


def marks(teacher):
    return teacher.get("/courses/logic/staff/marks?format=csv").text


def test_a_corrected_id_keeps_the_work_and_frees_the_wrong_one(site, teacher):
    import_rows(teacher, "0123X,Ana Gil,,A\n9,Bo Sanz,,A\n")
    ana = site.logged_in("0123x")
    ana.submit(ana.deal(), RIGHT)
    before, page = marks(teacher), page_of(site, "0123x")
    assert "already in this course" in teacher.post(page, data=ANA | {"login": "9"}).text
    teacher.post(page, data=ANA | {"login": "0132X", "group": "A"})
    assert marks(teacher) == before.replace("0123X", "0132X") != before
    import_rows(teacher, "0132X,Ana Gil,,A\n0123X,Eva Sol,,A\n")
    assert (page_of(site, "0132x"), account(site, "0123x").name) == (page, "Eva Sol")


def test_a_correction_takes_no_other_account_and_gives_this_one_to_nobody(site, teacher):
    add_member(site.installation, "other", "22", name="Someone Else")
    import_rows(teacher, "11,Ana Gil,,A\n")
    teacher.post(page_of(site, "11"), data=ANA | {"login": "22"})
    assert (member(site, "11").student_id, member(site, "22")) == ("22", None)
    assert "belongs to someone" in preview(teacher, HEADER + "11,Eva Sol,,A\n").text
    import_rows(teacher, "22,Ana Gil,,B\n")
    assert member(site, "11").group.name == "B"


def test_a_renamed_group_keeps_its_students_and_assistants(site, teacher):
    site.visitor("ada", group="Lba 1")
    site.visitor("bob", group="Lab 2")
    assistant = site.visitor("tom", role=Role.ASSISTANT, group="Lba 1")

    def rename(name):
        form = {"group": member(site, "ada").group_id, "name": name}
        return teacher.post(f"{people()}/groups", data=form, follow_redirects=True).text

    assert "Another group has that name" in rename("lab 2")
    assert "name is missing" in rename(" ")
    assert "Tom Surname" in rename("Lab 1")
    assert '"Ada Surname",,"Lab 1"' in marks(assistant)
    assert "Lba" not in teacher.get("/courses/logic/leaderboard").text
