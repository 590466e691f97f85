"""From inside an LMS's page on another site, to a mark in its gradebook."""

import requests
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from sqlalchemy import update

from tests.webapp.browser.pages import Student
from tests.webapp.lti.mock_platform import INSTRUCTOR, MockPlatform, person
from tests.webapp.sites import add_member
from webapp.models import Role, User

_LABELS = {
    "name": "Name",
    "issuer": "Platform ID",
    "client_id": "Client ID",
    "deployment_ids": "Deployment IDs",
    "keys_url": "Public keyset URL",
    "token_url": "Access token URL",
    "auth_url": "Authentication request URL",
}


def opened_from(lms, context, user):
    lms.user, page = user, context.new_page()
    page.goto(f"{lms.url}/course")
    with context.expect_page() as opened:
        page.frame_locator("iframe").get_by_role("link", name="Open PLMan in a new tab").click()
    return opened.value


def is_accessible(page):
    violations = Axe().run(page).response["violations"]
    return [v["id"] for v in violations if v["impact"] in ("serious", "critical")] == []


def test_from_a_frame_in_the_lms_to_its_gradebook(browser, demo):
    add_member(demo.installation, "lms", "prof", Role.TEACHER, password="secret")
    with demo.installation.session.begin() as db:
        db.execute(update(User).filter_by(login="prof").values(is_admin=True))
    tool = demo.address.rstrip("/")
    platform = MockPlatform(tool, lambda: requests.get(f"{tool}/lti/keys").json())
    options = {"base_url": demo.address, "locale": "en", "reduced_motion": "reduce"}
    # To a browser, localhost and 127.0.0.1 are different sites.
    assert "127.0.0.1" in demo.address
    with (
        platform.running("localhost") as lms,
        browser.new_context(**options) as staff,
        browser.new_context(**options) as students,
    ):
        page = staff.new_page()
        Student(page, demo).log_in("prof", "secret")
        page.goto("/admin/lms")
        for name, label in _LABELS.items():
            page.get_by_label(label).first.fill(lms.registration()[name])
        page.get_by_role("button", name="Register the LMS").click()
        expect(page.get_by_role("link", name="Campus")).to_be_visible()
        assert is_accessible(page)

        page = opened_from(lms, staff, person("p", INSTRUCTOR))
        page.get_by_role("button", name="Link the course").click()
        expect(page.get_by_role("heading", name="Lógica 101")).to_be_visible()

        eve = Student(opened_from(lms, students, person("e")), demo)
        eve.start("Start tutorial 1")
        eve.solve()

        page.get_by_role("button", name="Send every mark again").click()
        for _ in range(300):
            if lms.marks():
                break
            page.wait_for_timeout(200)
        assert lms.marks() == {"e": (0.1, 10)}
        assert is_accessible(page)
        page.get_by_role("link", name="Gradebook").click()
        expect(page.get_by_role("row", name="e of LMS")).to_contain_text("0.100")
        assert is_accessible(page)
