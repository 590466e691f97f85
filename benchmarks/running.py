"""Time the pages that run a course, on a simulated class.

    .tools/venv/bin/python benchmarks/running.py [--students 400] [--data DIR]

With --data the class is kept there, and is simulated only once. Times are this process's CPU.
"""

import argparse
import re
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from bs4 import BeautifulSoup
from sqlalchemy import event, func, select, update
from werkzeug.test import TestResponse

from webapp.app import create_app
from webapp.demo import SLUG, prepare_demo
from webapp.installation import Installation
from webapp.models import Assignment, Course, Member, User, utc_now
from webapp.sandboxes import Sandboxes
from webapp.simulated.loading import add_class

STAFF = f"/courses/{SLUG}/staff"


def prepare(installation: Installation, sandboxes: Sandboxes, students: int) -> None:
    """With the whole class at work in this hour."""
    with installation.session() as db:
        prepare_demo(db)
        course = db.scalars(select(Course)).one()
        if not course.simulated:
            add_class(db, sandboxes, course, students)
        newest = select(func.max(Assignment.id)).group_by(Assignment.member_id)
        db.execute(update(Assignment).where(Assignment.id.in_(newest)).values(worked_at=utc_now()))
        db.execute(update(Member).values(active_at=utc_now()))
        db.commit()


def measure(folder: Path, students: int) -> None:
    sandboxes = Sandboxes(2)
    prepare(Installation.create(folder), sandboxes, students)
    app = create_app(folder, sandboxes)
    installation, teacher = app.extensions["plman"].installation, app.test_client()
    with installation.session() as db, teacher.session_transaction() as cookie:
        cookie["_user_id"] = db.scalars(select(User).filter_by(login="teacher")).one().get_id()
        logins = " ".join(db.scalars(select(User.login).join(Member).filter_by(role="student")))
    teacher.environ_base["HTTP_X_CSRFTOKEN"] = teacher.get("/api/csrf-token").get_json()["token"]
    queries: list[object] = []
    event.listen(installation.engine, "before_execute", lambda *query: queries.append(query))

    def timed(name: str, path: str, form: dict[str, str] | None = None) -> TestResponse:
        queries.clear()
        start = time.process_time()
        answer = teacher.open(f"{STAFF}/{path}", method="POST" if form else "GET", data=form)
        spent = 1000 * (time.process_time() - start)
        print(f"{name:<34} {spent:6.0f} ms {len(queries):5} queries  status {answer.status_code}")
        return answer

    def fields(page: TestResponse) -> dict[str, str]:
        controls = BeautifulSoup(page.text, "html.parser").select(".area :is(input, [selected])")
        return {
            str(each.get("name") or each.find_parents("select")[0]["name"]): str(each["value"])
            for each in controls
            if each.get("type") != "checkbox" or each.has_attr("checked")
        }

    def in_days(days: float) -> str:
        return (utc_now() + timedelta(days)).isoformat()

    timed("live lab, first after a start", "lab")
    timed("live lab", "lab")
    timed("live lab, one group", "lab?group=3")
    timed("one student", "students/20")
    form = fields(timed("settings", "settings")) | {"3.closes": in_days(-20)}
    review = timed("review of a deadline", "settings", form)
    reviewed = re.findall(r'name="reviewed" value="(\w+)"', review.text)[0]
    timed("saving it", "settings", form | {"reviewed": reviewed})
    form = {"stage": "3", "until": in_days(-10), "ids": logins, "reason": "A strike"}
    timed("extending everyone", "extensions", form)
    timed("extensions", "extensions")
    form = fields(teacher.get(f"{STAFF}/exams?change=6")) | {"opens": in_days(0.5)}
    timed("setting an exam", "exams", form)
    timed("exams", "exams")
    timed("audit log, searched", "audit?q=strike")
    timed("regrade", "regrade")
    sandboxes.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=400)
    parser.add_argument("--data", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(options.data or Path(scratch), options.students)
