"""A small course, from an empty folder to its exported marks, with nothing but a browser."""

import csv
import re
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.webapp.authoring.authors import hall
from tests.webapp.browser.pages import Student, running
from tests.webapp.sites import RIGHT

PATIENCE = 900_000
"""A prediction runs at the lowest priority, and so waits while the machine is busy."""

ROSTER = """Listado de alumnos

DNI;Apellidos, Nombre;Correo;Grupo
00123A;Núñez, Íñigo;inigo@alu.example.es;Grupo 1
00456B;Gil, Ana;ana@alu.example.es;Grupo 1
00789C;Sanz, Bo;bo@alu.example.es;Grupo 2
"""


@pytest.fixture
def demo(tmp_path):
    """A real installation, in the demo's place."""
    init = [sys.executable, "-m", "plman", "init", "--data", tmp_path, "--name", "Marta"]
    printed = subprocess.check_output(init, stdin=subprocess.DEVNULL, text=True)
    with running("serve", tmp_path) as site:
        site.first_link = re.search(r"/link/\w+", printed)[0]
        yield site


class Teacher(Student):
    def go(self, *links):
        for link in links:
            self.page.get_by_role("link", name=link, exact=True).first.click()

    def upload(self, name, data):
        file = {"name": name, "mimeType": "text/plain", "buffer": data}
        self.page.locator("[type=file]").set_input_files(file)

    def give(self, button, **fields):
        """Fills in the form of that button, by the names of its fields."""
        form = self.page.locator("form", has=self.page.get_by_role("button", name=button))
        for name, text in fields.items():
            form.locator(f"[name='{name}']").fill(text)
        self.press(button)

    def marks(self):
        self.go("Gradebook")
        with self.page.expect_download() as download:
            self.go("CSV 7.5")
        rows = csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines())
        return {row["Name"]: row for row in rows}


def accept(person, link):
    person.page.goto(link)
    person.page.get_by_label("New password").fill("correct horse")
    person.press("Save and log in")


def totals(marks):
    return {name: row["Total"] and float(row["Total"]) for name, row in marks.items()}


def test_from_an_empty_installation_to_exported_marks(demo, page, new_page):
    teacher, student = Teacher(page, demo), Student(new_page(), demo)
    accept(teacher, demo.first_link)
    teacher.give("Create the course", name="Lógica")
    teacher.sees("#first-steps", "Get the course ready")

    teacher.go("Import a roster")
    teacher.upload("clase.csv", ROSTER.encode("cp1252"))
    teacher.press("Preview")
    teacher.press("Import")
    teacher.go("Invitations")
    teacher.press("Make slips to print")
    slip = page.locator(".slip", has_text="Íñigo Núñez").inner_text()
    accept(student, re.search(r"/link/\w+", slip)[0])

    teacher.go("Mazes")
    teacher.upload("hall.pl", hall(3).encode())
    teacher.press("Upload")
    expect(page.locator("#proposal")).to_contain_text("Proposed stage", timeout=PATIENCE)
    page.get_by_role("combobox", name="Stage").select_option("1")
    page.get_by_role("combobox", name="Difficulty").select_option("2")
    teacher.press("Publish")
    teacher.sees("#reach", "Every student who chooses this stage and difficulty gets this maze")

    # No tutorials, and a first stage that has closed.
    teacher.go("Rules and dates")
    closed, later = (f"{date.today() + timedelta(days)}T12:00" for days in (-2, 2))
    teacher.give("Review the changes", **{"0.mazes": "0", "1.closes": closed})
    teacher.press("Save these changes")
    teacher.sees("main", "settings are saved")

    student.page.reload()
    student.start("Difficulty 2")
    student.sees("h1", "hall")
    student.run("submit", RIGHT)
    expect(student.page.locator("#mark")).to_have_text("10")
    assert totals(teacher.marks()) == {"Núñez, Íñigo": 0, "Gil, Ana": "", "Sanz, Bo": ""}

    teacher.go("Extensions")
    teacher.give("Grant it", until=later, ids="00123A", reason="He was ill")
    teacher.go("Gradebook", "Gil, Ana")
    page.get_by_text("Give a mark for maze 1-1").click()
    page.get_by_role("combobox", name="Difficulty").select_option("2")
    teacher.give("Give the mark", mark="8", reason="Shown in the lab")

    marks = teacher.marks()
    assert totals(marks) == {"Núñez, Íñigo": 0.45, "Gil, Ana": 0.36, "Sanz, Bo": ""}
    own = marks["Núñez, Íñigo"]
    assert ("00123A" in own["ID"], own["Group"]) == (True, "Grupo 1")
    assert [float(row["Stage 1: maze 1"]) for row in (own, marks["Gil, Ana"])] == [10, 8]
