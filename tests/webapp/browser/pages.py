"""A real site, and a student at a browser."""

import re
import subprocess
import sys
from contextlib import contextmanager
from itertools import takewhile
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.webapp.sites import solution
from webapp.installation import Installation


def running_demo(folder, students=0):
    return running("demo", folder, "--students", str(students))


@contextmanager
def running(site, folder, *options):
    command = [sys.executable, "-m", "plman", site, "--port", "0", "--data", folder, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            printed = "".join(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))
            yield SimpleNamespace(
                process=process,
                address=re.search(r"http://\S+", printed)[0],
                passwords=dict(re.findall(r"login: (\S+) +password: (\S+)", printed)),
                installation=Installation(folder),
            )
        finally:
            process.terminate()


class Student:
    def __init__(self, page, demo):
        self.page, self.demo = page, demo

    def log_in(self, login, password):
        self.login = login
        self.page.goto("/")
        self.page.get_by_label("Login").fill(login)
        self.page.get_by_label("Password").fill(password)
        self.press("Log in")
        self.page.wait_for_url("**/courses/**")
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def start(self, choice):
        self.page.get_by_role("button", name=choice).click()
        expect(self.page.locator("#playing")).to_have_text("The maze")

    def write(self, source):
        self.page.locator("#editor").click()
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(source)

    def source(self):
        return self.page.evaluate("ace.edit('editor').getValue()")

    def run(self, button, source=None):
        if source is not None:
            self.write(source)
        self.page.locator(f"#{button}").click()
        expect(self.page.locator(f"#{button}")).to_have_attribute("aria-busy", "false")

    def click_line(self, number):
        self.page.locator(".ace_line_group").nth(number - 1).click(force=True)

    def maze(self):
        return int(self.page.url.rsplit("/", 1)[1])

    def solution(self):
        return solution(self.demo.installation, self.maze())

    def solve(self):
        self.run("submit", self.solution())
        expect(self.page.locator("#mark")).to_have_text("10")
        self.page.get_by_role("link", name="On to the next maze").click()

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)
