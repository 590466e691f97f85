import shutil
import uuid

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.webapp.browser.pages import Student, running_demo
from tests.webapp.sites import add_member, configure

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def demo(tmp_path_factory):
    with running_demo(tmp_path_factory.mktemp("demo")) as demo:
        yield demo


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.fail("The site's tests need Chromium: sudo apt-get install chromium", pytrace=False)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser, demo):
    """Each has its own login. A script error, a breach of policy or a request elsewhere fails."""
    faults, contexts = [], []
    options = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}

    def new_page():
        contexts.append(browser.new_context(base_url=demo.address, locale="en", **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda r: r.url.startswith(demo.address) or faults.append(r.url))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def new_student(demo, page):
    """new_student(**settings) logs in as the one student of a new course."""

    def new_student(name=None, **settings):
        login = uuid.uuid4().hex[:8]
        add_member(demo.installation, login, login, group="Lab", name=name, password="secret")
        configure(demo.installation, login, **settings)
        return Student(page, demo).log_in(login, "secret")

    return new_student
