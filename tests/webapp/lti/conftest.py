import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from sqlalchemy import select, update

from tests.webapp.lti.mock_platform import INSTRUCTOR, MockPlatform, person
from webapp.lti.passback import send_marks
from webapp.models import User


class Campus(MockPlatform):
    """The mock platform, with the test client for a browser."""

    def __init__(self, site):
        super().__init__("http://localhost", lambda: site.app.test_client().get("/lti/keys").json)
        self.site = site

    def browser(self):
        browser = self.site.app.test_client()
        browser.site = self.site
        return browser

    def begin(self, browser, user):
        """The launch's state and claims."""
        self.user = user
        top = {"Sec-Fetch-Dest": "document"}
        onward = urlsplit(
            browser.post("/lti/login", data=self.login_request(), headers=top).location
        )
        asked = dict(parse_qsl(onward.query))
        return asked["state"], self.claims_for(asked)

    def post(self, state, token):
        """From another site, and so with no cookies."""
        return self.browser().post("/lti/launch", data={"state": state, "id_token": token})

    def launch(self, user, browser=None):
        """The browser, with the last answer as its `page`."""
        browser = browser or self.browser()
        state, claims = self.begin(browser, user)
        answer = self.post(state, self.signed(claims))
        assert answer.status_code == 303, answer.text
        browser.page = browser.get(answer.location, follow_redirects=True)
        if token := re.search('token" content="(.*)"', browser.page.text):
            browser.environ_base["HTTP_X_CSRFTOKEN"] = token[1]
        return browser

    def login_of(self, browser):
        with browser.session_transaction() as cookie, self.site.session() as db:
            return db.scalar(select(User.login).filter_by(session_key=cookie.get("_user_id", "")))

    def sync(self, column="1"):
        with self.site.session.begin() as db:
            send_marks.start(db, None)
        self.site.work()
        return self.marks(column)


@pytest.fixture
def admin(site):
    admin = site.visitor("admin")
    with site.session.begin() as db:
        db.execute(update(User).filter_by(login="admin").values(is_admin=True))
    return admin


@pytest.fixture
def unlinked(site, admin):
    with Campus(site).running() as campus:
        assert admin.post("/admin/lms", data=campus.registration()).status_code == 302
        yield campus


@pytest.fixture
def lms(unlinked, teacher):
    """Registered, and linked to the course."""
    unlinked.launch(person("prof", INSTRUCTOR), teacher)
    assert teacher.post("/lti/link", data={"course": "logic", "enrols": "on"}).status_code == 302
    return unlinked
