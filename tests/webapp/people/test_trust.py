"""A teacher never gains an account that reaches beyond their own courses."""

import pytest

from tests.webapp.people.acting import (
    HEADER,
    PASSWORD,
    account,
    import_rows,
    link_from,
    links_in,
    log_in,
    member,
    page_of,
    people,
    preview,
    stranger,
    use,
)
from webapp.models import Role

ANA = "7,Ana Gil,ana@ua.es,\n"


def enters(visitor, course):
    return visitor.get(f"/courses/{course}").status_code == 200


@pytest.mark.parametrize("victim", ["admin", "rival", "7"])
def test_enrolling_anothers_account_gives_no_way_into_it(site, teacher, rival, admin, victim):
    import_rows(rival, ANA, "other")
    before = account(site, victim)
    import_rows(teacher, f"{victim},{before.name},thief@example.com,\n")
    form = {"name": "Thief", "email": "thief@example.com", "role": "student"}
    teacher.post(page_of(site, victim), data=form)
    made = teacher.post(f"{people()}/invitations", data={"way": "slips", "again": "on"})
    for link in filter(None, (*links_in(made.text), link_from(teacher, victim))):
        assert not use(site, link)
    teacher.post(f"{page_of(site, victim)}/erase", data={"confirm": victim})
    after = account(site, victim)
    assert (after.name, after.email, after.password_hash) == (before.name, before.email, None)


def test_a_colleague_cannot_be_reset_even_by_dropping_them_first(site, teacher):
    form = {"login": "tom", "name": "Tom", "role": "assistant"}
    page = teacher.post(f"{people()}/new", data=form).location
    assert use(site, link_from(teacher, "tom"))
    assert not link_from(teacher, "tom")
    teacher.post(f"{page}/drop", data={"drop": "yes"})
    assert teacher.post(page, data=form | {"role": "student"}).status_code == 422
    assert "both staff and a student" in preview(teacher, HEADER + "tom,Tom,,\n").text
    assert not link_from(teacher, "tom")


def test_a_link_that_is_kept_dies_when_its_account_outgrows_the_teacher(site, teacher, admin):
    import_rows(teacher, ANA)
    link = link_from(teacher, "7")
    form = {"login": "7", "name": "Ana Gil", "role": "assistant"}
    admin.post("/admin", data={"name": "Next", "time_zone": "UTC", "preset": "default"})
    admin.post(f"{people('next')}/new", data=form)
    assert use(site, link_from(admin, "7", "next"))
    assert not use(site, link, "another password")


def test_a_link_dies_with_its_teachers_post(site, teacher, ada):
    site.visitor("second", role=Role.TEACHER)
    link = link_from(teacher, "ada")
    teacher.post(f"{page_of(site, 'teacher')}/drop", data={"drop": "yes"})
    assert not use(site, link)


def test_a_new_email_ends_the_links_sent_to_the_old(site, teacher):
    import_rows(teacher, ANA)
    link = link_from(teacher, "7")
    import_rows(teacher, "7,Ana Gil,right@ua.es,\n")
    assert not use(site, link)


@pytest.mark.parametrize("role", ["student", "teacher"])
def test_an_account_made_in_advance_does_not_get_into_another_course(site, teacher, rival, role):
    import_rows(teacher, ANA)
    squatter = use(site, link_from(teacher, "7"))
    rival.post(f"{people('other')}/new", data={"login": "7", "name": "Ana Gil", "role": role})
    assert member(site, "7", "other").role == role
    assert not enters(squatter, "other")
    assert not enters(use(site, link_from(teacher, "7")), "other")


def test_a_student_joins_a_second_course_with_its_link_and_their_password(site, teacher, rival):
    import_rows(teacher, ANA)
    import_rows(rival, ANA, "other")
    joining = link_from(rival, "7", "other")
    assert "has no password yet" in stranger(site).get(joining).text
    earlier = use(site, link_from(teacher, "7"))
    kept = link_from(teacher, "7")
    assert not use(site, joining, "not her password")
    ana = use(site, joining, PASSWORD)
    assert (enters(ana, "logic"), enters(ana, "other"), enters(earlier, "logic")) == (1, 1, 0)
    assert not use(site, kept)
    assert (link_from(teacher, "7"), link_from(rival, "7", "other")) == (None, None)


def test_a_teachers_own_student_enters_their_next_course_at_once(site, teacher):
    import_rows(teacher, ANA)
    ana = use(site, link_from(teacher, "7"))
    teacher.post("/courses/logic/staff/course/copy", data={"name": "Next"})
    import_rows(teacher, ANA, "next")
    assert enters(ana, "next")
    assert link_from(teacher, "7", "next")


def test_two_people_with_one_id_do_not_share_an_account(teacher, rival):
    import_rows(teacher, ANA)
    assert "belongs to someone" in preview(rival, HEADER + "7,Ana Sol,,\n", "other").text


def test_a_new_administrator_is_out_of_their_teachers_reach(site, teacher, admin):
    import_rows(teacher, ANA)
    squatter = use(site, link_from(teacher, "7"), email="thief@example.com")
    page = f"/admin/accounts/{account(site, '7').id}"
    admin.post(page, data={"name": "Ana Gil", "email": "thief@example.com", "admin": "on"})
    assert (squatter.get("/admin").status_code, log_in(stranger(site), "7")) == (302, 401)
    assert (account(site, "7").email, link_from(teacher, "7")) == (None, None)
    [link] = links_in(admin.post(f"{page}/link").text)
    assert use(site, link).get("/admin").status_code == 200
