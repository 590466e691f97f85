"""Whose account a launch opens, and what its roles allow."""

import re

import pytest
from sqlalchemy import func, select, update

from tests.webapp.lti.mock_platform import INSTRUCTOR, ROLE, person
from tests.webapp.sites import add_member
from webapp.accounts import set_password
from webapp.models import Base, LmsCourse, Member, Platform, Role, User, Vouches
from webapp.people import personal_data


@pytest.fixture
def change(site):
    def change(table, where=None, **values):
        with site.session.begin() as db:
            db.execute(update(table).filter_by(**where or {}).values(values))

    return change


def connect(browser, login, password="sesame"):
    browser.post("/login", data={"login": login, "password": password})
    token = re.search('token" content="(.*)"', browser.get("/lti/connect").text)[1]
    return browser.post("/lti/connect", headers={"X-CSRFToken": token})


def test_a_new_student_gets_one_account_whatever_they_are_later_called(lms):
    first = lms.launch(person("u1", student_id="00123", name="Íñigo <b>\0"))
    assert (first.page.request.path, lms.login_of(first)) == ("/courses/logic", "00123")
    assert lms.login_of(lms.launch(person("u1", student_id="999"))) == "00123"


def test_a_roster_account_is_matched_only_by_what_the_platform_vouches_for(site, lms, change):
    for login in ("a1", "b2"):
        add_member(site.installation, "logic", login)
        change(User, {"login": login}, email=f"{login}@example.edu")
    assert lms.login_of(lms.launch(person("x", email="a1@example.edu"))) is None
    assert lms.login_of(lms.launch(person("a", student_id="A1"))) == "a1"
    change(Platform, vouches=Vouches.EMAIL)
    assert lms.login_of(lms.launch(person("x", student_id="b2"))) is None
    assert lms.login_of(lms.launch(person("b", email="B2@Example.edu"))) == "b2"
    assert lms.login_of(lms.launch(person("c", student_id="c3"))).startswith("lms-")


def test_ids_are_those_of_the_roster_and_keep_their_capitals(site, lms, teacher, change):
    member = add_member(site.installation, "logic", "typo")
    change(Member, {"id": member.id}, roster_id="0042X")
    assert lms.login_of(lms.launch(person("x", student_id="typo"))) is None
    assert lms.login_of(lms.launch(person("a", student_id="0042x"))) == "typo"
    lms.launch(person("b", student_id="0043Y"))
    exported = teacher.get("/courses/logic/staff/marks?format=csv").text
    assert re.findall(r'^"(00.*?)"', exported, re.MULTILINE) == ["0043Y", "0042X"]


def test_no_launch_takes_an_account_that_is_someone_elses(site, lms):
    add_member(site.installation, "logic", "has-password", password="sesame")
    add_member(site.installation, "logic", "assistant", Role.ASSISTANT)
    add_member(site.installation, "other", "elsewhere")
    lms.launch(person("first", student_id="taken"))
    with site.session() as db:
        users = db.scalar(select(func.count(User.id)))
    for login in ("admin", "teacher", "assistant", "has-password", "elsewhere", "taken"):
        browser = lms.launch(person("mallory", student_id=login))
        assert (browser.page.request.path, lms.login_of(browser)) == ("/login", None), login
    with site.session() as db:
        assert db.scalar(select(func.count(User.id))) == users


def test_the_owner_connects_an_account_once_by_logging_in(site, lms):
    add_member(site.installation, "logic", "bob", password="sesame")
    bob = person("b", student_id="bob")
    assert connect(lms.launch(bob), "bob").location == "/courses/logic"
    assert lms.login_of(lms.launch(bob)) == "bob"


def test_a_login_left_open_in_a_lab_cannot_be_connected_to(site, lms):
    add_member(site.installation, "logic", "bob", password="sesame")
    browser = lms.launch(person("mallory", student_id="bob"), site.logged_in("bob"))
    assert browser.post("/lti/connect").location == "/login"
    assert lms.login_of(lms.launch(person("eve", student_id="eve"), site.logged_in("bob"))) == "eve"


def test_a_new_password_shuts_out_whoever_came_by_the_lms(site, lms):
    add_member(site.installation, "logic", "bob")
    mallory, bob = (person(subject, student_id="bob") for subject in ("mallory", "b"))
    assert lms.login_of(lms.launch(mallory)) == "bob"
    with site.session.begin() as db:
        set_password(db.scalar(select(User).filter_by(login="bob")), "sesame")
    assert lms.login_of(lms.launch(mallory)) is None
    connect(lms.launch(bob), "bob")
    assert [lms.login_of(lms.launch(each)) for each in (bob, mallory)] == ["bob", None]


@pytest.mark.parametrize("power", [(User, {"is_admin": True}), (Member, {"role": Role.TEACHER})])
def test_a_student_who_is_given_powers_needs_a_password_from_then_on(lms, change, power):
    lms.launch(person("e", student_id="eve"))
    change(power[0], **power[1])
    assert lms.login_of(lms.launch(person("e", student_id="eve"))) is None


def test_the_roster_decides_if_the_teacher_says_so_and_the_dropped_stay_out(site, lms, change):
    add_member(site.installation, "logic", "gone", Role.DROPPED)
    assert "not on this course" in lms.launch(person("g", student_id="gone")).page.text
    change(LmsCourse, enrols=False)
    assert "not on this course" in lms.launch(person("n", student_id="new")).page.text


def test_roles_in_the_lms_grant_nothing_here(site, lms, ada, teacher):
    prof = person("prof", INSTRUCTOR, student_id="teacher")
    assert lms.launch(prof).page.request.path == "/login"
    assert "is not on this course" in lms.launch(prof, ada).page.text
    assert lms.launch(prof, teacher).page.request.path == "/courses/logic/staff"
    faculty = "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"
    assert "only for" in lms.launch(person("m", [f"{ROLE}#Mentor", faculty])).page.text


def test_linking_takes_a_teacher_on_both_sides(site, unlinked, ada, teacher):
    assistant = person("a", [INSTRUCTOR, f"{ROLE}/Instructor#TeachingAssistant"])
    assert "A teacher has to" in unlinked.launch(person("s")).page.text
    stranger = site.visitor("stranger", role=Role.TEACHER, course="other")
    prof = person("prof", INSTRUCTOR)
    for there, here in (
        (prof, ada),
        (prof, stranger),
        (assistant, teacher),
        (person("s"), teacher),
    ):
        unlinked.launch(there, here)
        assert here.post("/lti/link", data={"course": "logic"}).status_code == 400
    with site.session() as db:
        assert not db.scalar(select(LmsCourse))


def test_erasing_a_student_leaves_nothing_of_their_lms_account(site, lms):
    lms.launch(person("subject-9", student_id="eve"))
    with site.session.begin() as db:
        member = db.scalar(select(Member).join(User).filter_by(login="eve"))
        assert b"subject-9" in personal_data.export(db, member)
        personal_data.erase(db, member)
        tables = Base.metadata.sorted_tables
        assert "subject-9" not in str([db.execute(select(table)).all() for table in tables])


def test_unlinking_and_linking_again_brings_students_back(lms, teacher):
    login = lms.login_of(lms.launch(person("anonymous")))
    teacher.post("/courses/logic/staff/lms/1", data={"action": "unlink"})
    assert "A teacher has to" in lms.launch(person("anonymous")).page.text
    lms.launch(person("prof", INSTRUCTOR), teacher).post("/lti/link", data={"course": "logic"})
    assert lms.login_of(lms.launch(person("anonymous"))) == login


def test_a_launch_that_proves_the_student_stands_for_their_invitation(site, lms, change):
    lms.launch(person("u1", student_id="a1"))
    change(User, {"login": "a1"}, sponsored=True, email="a-teachers-word@example.edu")
    change(Member, {"role": Role.STUDENT}, unconfirmed=True)
    assert lms.launch(person("u1", student_id="b2")).page.request.path != "/courses/logic"
    launched = lms.launch(person("u1", student_id="a1"))
    assert launched.page.request.path == "/courses/logic"
    with site.session() as db:
        assert db.scalar(select(User.email).filter_by(login="a1")) != "a-teachers-word@example.edu"
    assert lms.login_of(lms.launch(person("u1", student_id="a1"))) == "a1"
