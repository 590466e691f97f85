import pytest
from bs4 import BeautifulSoup

from tests.webapp.people.acting import import_rows
from tests.webapp.sites import RIGHT
from webapp.models import Role

STAFF = "/courses/logic/staff"


def texts(visitor, path, selector):
    page = BeautifulSoup(visitor.get(path).text, "html.parser")
    return [each.text.strip() for each in page.select(selector)]


def test_a_page_marks_the_entry_that_it_lies_under(teacher, ada):
    for path, entry in {
        "": "Gradebook",
        "/students/2": "Gradebook",
        "/forecast/setup": "Forecast",
        "/people/roster": "People",
        "/people/2": "People",
        "/mazes/1": "Mazes",
        "/levels/ratings": "Levels and ratings",
        "/course/copy": "Rename or copy",
    }.items():
        assert texts(teacher, STAFF + path, "nav [aria-current]")[:2] == ["Teaching", entry]


@pytest.mark.parametrize(("role", "entries"), [(Role.TEACHER, 15), (Role.ASSISTANT, 6)])
def test_each_entry_opens_for_whoever_sees_it(site, role, entries):
    staff = site.visitor("eva", role=role, group="A")
    links = BeautifulSoup(staff.get(STAFF).text, "html.parser").select(".areas a")
    assert [staff.get(link["href"]).status_code for link in links] == [200] * entries


def test_a_new_course_says_what_to_do_until_a_student_submits(site, teacher):
    assert len(texts(teacher, STAFF, "#first-steps li")) == 4
    assert not texts(teacher, STAFF, "#first-steps .done")
    import_rows(teacher, "1,Ana Gil,,A\n")
    assert len(texts(teacher, STAFF, "#first-steps .done")) == 1
    ana = site.logged_in("1")
    ana.submit(ana.deal(), RIGHT)
    assert not texts(teacher, STAFF, "#first-steps")
