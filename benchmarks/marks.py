"""Times the leaderboard, the gradebook and its exports on a real `plman demo` with a large class.

    python benchmarks/marks.py [STUDENTS [FOLDER]]

The leaderboard is timed while ten real submissions a second arrive and are marked. A FOLDER is
kept, and used again.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import takewhile

import requests
from sqlalchemy import func, select

from webapp.accounts import issue_token
from webapp.demo import SLUG, prepare_demo
from webapp.installation import Installation
from webapp.jobs import Run
from webapp.marks.leaderboard import remember_points
from webapp.models import Assignment, Course, Submission
from webapp.sandboxes import Sandboxes
from webapp.simulated.loading import WHOLE_TERM, add_class

SUBMISSIONS_A_SECOND, SECONDS = 10, 20


def prepare(folder: str, students: int) -> dict[int, str]:
    """A personal token for each of some mazes, all of different students."""
    installation, sandboxes = Installation.create(folder), Sandboxes(2)
    with installation.session() as db:
        prepare_demo(db)
        course = db.scalars(select(Course).filter_by(slug=SLUG)).one()
        if not course.simulated:
            add_class(db, sandboxes, course, students, WHOLE_TERM)
        mazes = select(Assignment).filter_by(stage=1, slot=1).limit(SUBMISSIONS_A_SECOND * SECONDS)
        tokens = {maze.id: issue_token(maze.member.user) for maze in db.scalars(mazes)}
        db.commit()
        print(f"{students} students, {db.scalar(select(func.count(Submission.id)))} submissions")
    remember_points.function(Run(installation, sandboxes, lambda _share: None))
    sandboxes.close()
    return tokens


@contextmanager
def running(folder: str) -> Iterator[tuple[str, dict[str, str]]]:
    command = [sys.executable, "-m", "plman", "demo", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            printed = "".join(takewhile(lambda line: "Ctrl-C" not in line, demo.stdout or []))
            passwords = dict(re.findall(r"login: (\S+) +password: (\S+)", printed))
            yield re.findall(r"http://\S+", printed)[0].rstrip("/"), passwords
        finally:
            demo.terminate()


def logged_in(site: str, login: str, password: str) -> requests.Session:
    browser = requests.Session()
    token = re.findall('token" content="(.*)"', browser.get(f"{site}/login").text)[0]
    form = {"login": login, "password": password, "csrf_token": token}
    browser.post(f"{site}/login", form, allow_redirects=False).raise_for_status()
    return browser


def report(name: str, browser: requests.Session, url: str, count: int, pause: float = 0) -> None:
    times = []
    for _ in range(count):
        start = time.perf_counter()
        browser.get(url, allow_redirects=False).raise_for_status()
        times.append(1000 * (time.perf_counter() - start))
        time.sleep(pause)
    p95 = sorted(times)[int(0.95 * count)]
    print(f"{name:40} median {statistics.median(times):5.0f} ms, p95 {p95:5.0f} ms, of {count}")


def main(students: int, folder: str) -> None:
    tokens = prepare(folder, students)
    with running(folder) as (site, passwords), ThreadPoolExecutor(len(tokens)) as pool:
        student, teacher = (logged_in(site, who, passwords[who]) for who in ("student", "teacher"))
        course = f"{site}/courses/{SLUG}"

        def submit(number: int, maze: int) -> None:
            time.sleep(number / SUBMISSIONS_A_SECOND)
            source = f"% {time.time()}\ndo(move(right)).\n"
            bearer = {"Authorization": f"Bearer {tokens[maze]}"}
            url = f"{site}/api/mazes/{maze}/submissions"
            requests.post(url, source, headers=bearer).raise_for_status()

        report("Leaderboard, first after a start", student, f"{course}/leaderboard", 1)
        arriving = pool.map(submit, range(len(tokens)), tokens)
        report("Leaderboard, as submissions arrive", student, f"{course}/leaderboard", 60, 0.25)
        list(arriving)
        report("Gradebook, first after a start", teacher, f"{course}/staff", 1)
        for query in ("", "?sort=total&order=down", "?q=student+12&state=under_way"):
            report(f"Gradebook {query}", teacher, f"{course}/staff{query}", 5)
        for kind in ("csv", "xlsx"):
            report(f"Export as {kind}", teacher, f"{course}/staff/marks?format={kind}", 3)
    print(f"Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 3000, sys.argv[2] if sys.argv[2:] else scratch)
