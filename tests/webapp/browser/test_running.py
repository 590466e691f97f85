from datetime import timedelta

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from grading.course import Ladder, exam
from tests.webapp.browser.pages import Student
from tests.webapp.sites import add_member, configure
from webapp.models import Role, utc_now


def with_exam(starts_in, ends_in):
    opens, closes = (utc_now() + timedelta(minutes=each) for each in (starts_in, ends_in))
    return Ladder(stages=(*Ladder().stages, exam(opens, closes, 1, 1, 2000)))


def test_an_exams_countdown_follows_the_server_and_the_lab_follows_the_student(
    browser, demo, page, new_student
):
    page.clock.install()
    student = new_student(name="Ada Byron", ladder=with_exam(600, 660))
    student.sees("[role=timer]", "Starts in 9:5")
    add_member(demo.installation, student.login, "invigilator", Role.TEACHER, password="secret")
    with browser.new_context(base_url=demo.address, locale="en") as context:
        lab = context.new_page()
        lab.clock.install()
        Student(lab, demo).log_in("invigilator", "secret")
        lab.get_by_role("link", name="Live lab").click()
        expect(lab.locator("#lab")).to_contain_text("Nobody has worked")

        configure(demo.installation, student.login, ladder=with_exam(-1, 60))
        page.clock.fast_forward(31_000)
        student.start("Start the exam")
        student.sees("[role=timer]", "Time left 0:5")
        for ends_in, shown in ((120, "Time left 1:5"), (-1, "Time is up")):
            configure(demo.installation, student.login, ladder=with_exam(-5, ends_in))
            page.clock.fast_forward(31_000)
            student.sees("[role=timer]", shown)

        lab.clock.fast_forward(11_000)
        lab.get_by_role("link", name="Ada Byron").click()
        lab.get_by_role("link", name="Give an extension").click()
        expect(lab.get_by_label("Ada Byron")).to_be_checked()
        lab.clock.resume()
        assert Axe().run(lab).response["violations"] == []
