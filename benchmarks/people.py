"""Times a roster of 3,000 students through the command and the site, in CPU seconds.

python benchmarks/people.py
"""

import base64
import io
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from webapp.app import create_app
from webapp.installation import Installation
from webapp.models import CourseSettings
from webapp.people.administration import new_administrator, teach
from webapp.people.courses import new_course
from webapp.spreadsheets import Format, written

STUDENTS = 3000
PEOPLE = "/courses/logic/staff/people"


def roster(kind: Format, groups: int) -> bytes:
    rows = [
        (f"{n:08}A", f"Núñez {n}, Íñigo", f"s{n}@example.edu", f"Lab {n % groups}")
        for n in range(STUDENTS)
    ]
    return written(kind, ("DNI", "Apellidos, Nombre", "Correo", "Grupo"), rows)


def time_the_command(folder: Path) -> None:
    for kind in (Format.CSV, Format.XLSX):
        (file := folder / f"roster.{kind}").write_bytes(roster(kind, 100))
        before = sum(os.times()[2:4])
        command = [sys.executable, "-m", "plman", "roster", str(file), "--json"]
        subprocess.run(command, check=True, capture_output=True)
        print(f"{sum(os.times()[2:4]) - before:5.2f}  plman roster, {kind}")


def time_the_site(folder: Path) -> None:
    with Installation.create(folder).session.begin() as db:
        teacher = new_administrator(db, None, "admin", "Administrator", None)
        teach(db, teacher, new_course(db, teacher, "Logic", CourseSettings()))
    app = create_app(folder)
    app.config["WTF_CSRF_METHODS"] = []
    browser = app.test_client()
    with browser.session_transaction() as cookie:
        cookie["_user_id"] = teacher.get_id()
    browser.get(PEOPLE)

    def timed(what: str, path: str, **form: object) -> None:
        before = time.process_time()
        answer = browser.open(path, method="POST" if form else "GET", data=form)
        assert answer.status_code < 400, answer.text
        print(f"{time.process_time() - before:5.2f}  {what}")

    for what, groups in (("import", 100), ("import again, moving nearly all", 99)):
        data = roster(Format.CSV, groups)
        timed("preview", f"{PEOPLE}/roster", file=(io.BytesIO(data), "roster.csv"))
        timed(what, f"{PEOPLE}/roster", previewed=base64.b64encode(data).decode())
    timed("print every invitation", f"{PEOPLE}/invitations", way="slips")
    timed("the invitations page", f"{PEOPLE}/invitations")
    timed("the people page", PEOPLE)
    timed("a search", f"{PEOPLE}?q=nunez+12")
    timed("one person's page", f"{PEOPLE}/7")
    timed("the accounts page", "/admin/accounts")
    timed("copy the course", "/courses/logic/staff/course/copy", name="Next")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        time_the_command(Path(scratch))
        time_the_site(Path(scratch, "data"))
    print(f"Load: {os.getloadavg()[0]:.1f}")
