"""Deadline night, through the real HTTP server, on a course of 3,000 simulated students.

    python benchmarks/load.py [--course DIR] [--jobs JOBS] [--cluster] [--only PART]...

The course is built in DIR once, and each run works on a copy. JOBS is a file for `plman grade
--batch`, whose mazes and controllers are handed in beside the shipped ones. `--cluster` uses
PostgreSQL and Redis. The students run on the same cores as the site.
"""

import inspect
import os
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle, islice
from pathlib import Path
from random import Random
from threading import Event, Thread
from typing import Any

import click
from site_rig import (
    SLUG,
    RunningSite,
    Student,
    Visitor,
    children,
    command_line,
    cpu_seconds,
    exercises,
    running_site,
)
from sqlalchemy import func, select

from tests.webapp import servers
from tests.webapp.pages import every_page
from tests.webapp.sites import add_member, new_course
from webapp.app import create_app
from webapp.installation import Installation
from webapp.job_runner import JobRunner
from webapp.models import Assignment, Member, Role, Submission, User
from webapp.operations.backups import write_backup
from webapp.operations.restoring import restore
from webapp.sandboxes import Sandboxes
from webapp.settings import Settings
from webapp.simulated.loading import WHOLE_TERM, add_class
from webapp.tasks import TASKS

RATE = 10
BURST = 1000
ENDLESS = (
    "do(move(none)) :- repeat, fail.",
    "do(move(none)) :- between(1, 4000000, _), fail.\ndo(move(none)).",  # never too long in a turn
)


def build(folder: Path, students: int) -> None:
    """With the results of each background task that works on a whole course."""
    installation = Installation.create(folder)
    with closing(Sandboxes(2)) as sandboxes:
        with installation.session.begin() as db:
            course = new_course(db, SLUG)
            add_class(db, sandboxes, course, students, WHOLE_TERM)
            for task in TASKS:
                if list(inspect.signature(task.function).parameters)[1:] == ["course"]:
                    task.start(db, course.id, course=course.id)
        jobs = JobRunner(installation, sandboxes, TASKS)
        jobs.start_periodic()
        while jobs.run_next():
            pass
    add_member(installation, SLUG, "teacher", Role.TEACHER)
    with installation.session.begin() as db:
        db.scalars(select(User).filter_by(login="teacher")).one().is_admin = True
    installation.engine.dispose()


def timed(action: Callable[[], Any]) -> tuple[float, Any]:
    started = time.monotonic()
    result = action()
    return time.monotonic() - started, result


def spread(seconds: list[float]) -> str:
    ranked = sorted(1000 * each for each in seconds)
    half, most = ranked[len(ranked) // 2], ranked[len(ranked) * 95 // 100]
    return f"{len(ranked):5}  median {half:6.0f}  95% {most:6.0f}  most {ranked[-1]:6.0f} ms"


def report_marks(results: list[tuple[float, bool]]) -> None:
    wrong = sum(not right for _, right in results)
    print(f"  marks shown  {spread([seconds for seconds, _ in results])}; {wrong} not right")


@contextmanager
def steady_submissions(students: list[Student]) -> Iterator[None]:
    """They come at random, `RATE` a second, however slowly the site answers."""
    done, rng, futures = Event(), Random(1), []

    def send() -> None:
        due = time.monotonic()
        for student in cycle(students):
            due += rng.expovariate(RATE)
            if done.wait(due - time.monotonic()):
                return
            futures.append(pool.submit(timed, student.is_marked_rightly))

    with ThreadPoolExecutor(BURST) as pool:
        sender = Thread(target=send)
        sender.start()
        try:
            yield
        finally:
            done.set()
            sender.join()
    report_marks([future.result() for future in futures])


def report_pages(times: dict[str, list[float]], slowest: int) -> None:
    print(f"  pages        {spread([each for own in times.values() for each in own])}")
    for page in sorted(times, key=lambda page: -max(times[page]))[:slowest]:
        print(f"               {spread(times[page])}  {page}")


class Night:
    def __init__(self, site: RunningSite, jobs: Path | None) -> None:
        self.site = site
        with site.installation.session() as db:
            self.students = site.seat(db, exercises(jobs), BURST)
            self.teacher = Visitor(site, db.scalars(select(User).filter_by(login="teacher")).one())
            counts = [db.scalar(select(func.count(table.id))) for table in (Member, Submission)]
            with_work = select(Assignment.id, func.max(Submission.id)).join(Submission)
            self.latest = dict(db.execute(with_work.group_by(Assignment.id)).all())
        print(f"{counts[0]} members, {counts[1]} submissions. Load: {os.getloadavg()[0]:.1f}")
        self.readers = [student for student in self.students if student.maze in self.latest]
        with closing(Sandboxes(1)) as sandboxes:
            app, first = create_app(site.installation.folder, sandboxes), self.readers[0]
            self.pages = every_page(app, site.installation, first.maze)
            app.extensions["plman"].installation.engine.dispose()
        self.server = site.start("serve")
        site.wait_until(lambda: self.teacher.request("/api/health?all")[0] == 200)
        with ThreadPoolExecutor(4) as pool:  # starts the sandboxes
            list(pool.map(Student.is_marked_rightly, self.students[-12:]))

    def _path(self, page: str, student: Student) -> str:
        path: str = self.pages[page](
            assignment_id=student.maze, submission_id=self.latest[student.maze], maze_id=1
        )
        return path

    def _student_pages(self) -> list[str]:
        first = self.readers[0]
        return [page for page in self.pages if first.request(self._path(page, first))[0] == 200]

    def _read(self, seconds: float) -> None:
        """Five pages a second."""
        times, pages, end = (
            defaultdict(list),
            cycle(self._student_pages()),
            time.monotonic() + seconds,
        )
        for student, page in zip(cycle(self.readers), pages):
            took, (code, _) = timed(lambda: student.request(self._path(page, student)))  # noqa: B023
            assert code == 200, (page, code)
            times[page].append(took)
            time.sleep(max(0, 0.2 - took))
            if time.monotonic() > end:
                break
        report_pages(times, 3)

    def steady(self) -> None:
        print(f"{RATE} submissions a second for 40 s, while students read pages")
        with steady_submissions(self.students):
            self._read(40)

    def staff(self) -> None:
        print(f"Each of the staff's pages 4 times, during {RATE} submissions a second")
        times, first = defaultdict(list), self.readers[0]
        pages = sorted(self.pages.keys() - set(self._student_pages()))
        with steady_submissions(self.students):
            for page in pages * 4:
                took, (code, _) = timed(lambda: self.teacher.request(self._path(page, first)))  # noqa: B023
                assert 0 < code < 500, (page, code)
                if code == 200:
                    times[page].append(took)
                    time.sleep(0.1)
            report_pages(times, 12)
        print(f"  {len(times)} pages. Not shown to a teacher: {sorted({*pages} - {*times})}")

    def burst(self) -> None:
        print(f"A burst of {BURST}")
        parts = {command_line(pid)[-3]: pid for pid in children(self.server.process.pid)}
        before = {role: cpu_seconds(pid) for role, pid in parts.items()}
        students = list(islice(cycle(self.students), BURST))
        with ThreadPoolExecutor(BURST) as pool:
            took, results = timed(
                lambda: list(pool.map(timed, [each.is_marked_rightly for each in students]))
            )
        report_marks(results)
        web, worker = (cpu_seconds(parts[role]) - before[role] for role in ("web", "quick"))
        print(f"  all shown after {took:.1f} s. CPU: web {web:.1f} s, worker {worker:.1f} s")

    def flood(self) -> None:
        """The flooder's submissions outlast this part, so it comes last."""
        print(f"One student floods Try and Submit for 25 s, during {RATE} submissions a second")
        flooder, *others = self.students
        done = Event()

        def pester(send: Callable[[str], object]) -> None:
            for loop in cycle(ENDLESS):
                send(flooder.new_source(loop))
                if done.wait(0.2):
                    return

        def try_now_and_then() -> list[float]:
            times = []
            for student in cycle(others):
                took, code = timed(lambda: student.tries(student.exercise.controller))  # noqa: B023
                assert code == 200, code
                times.append(took)
                if done.wait(1):
                    break
            return times

        with ThreadPoolExecutor(11) as pool, steady_submissions(others):
            for send in [flooder.tries] * 8 + [flooder.hand_in] * 2:
                pool.submit(pester, send)
            tries = pool.submit(try_now_and_then)
            try:
                self._read(25)
            finally:
                done.set()
            print(f"  others' Try  {spread(tries.result())}")


PARTS = {"steady": Night.steady, "staff": Night.staff, "burst": Night.burst, "flood": Night.flood}


@click.command(help=__doc__)
@click.option("--course", type=click.Path(path_type=Path))
@click.option("--students", default=3000)
@click.option("--jobs", type=click.Path(exists=True, path_type=Path))
@click.option("--cluster", is_flag=True)
@click.option("--only", type=click.Choice(list(PARTS)), multiple=True)
def main(
    course: Path | None, students: int, jobs: Path | None, cluster: bool, only: tuple[str, ...]
) -> None:
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        course, folder = course or scratch / "course", scratch / "site"
        if not course.exists():
            print(f"Built the course in {timed(lambda: build(course, students))[0]:.0f} s")
        if cluster:
            url = f"{stack.enter_context(servers.postgresql_server()).url}/postgres"
            redis_url = stack.enter_context(servers.redis_server()).url
            built, backup = Installation(course), scratch / "backup.zip"
            empty = Installation.prepare(folder, Settings(database_url=url, redis_url=redis_url))
            saving, _ = timed(lambda: write_backup(built.engine, built.secret_key, backup))
            restoring, _ = timed(lambda: restore(empty, backup))
            size = backup.stat().st_size >> 20
            print(f"A backup of {size} MiB took {saving:.0f} s, and its restore {restoring:.0f} s")
        else:
            shutil.copytree(course, folder)
            os.sync()
        night = Night(stack.enter_context(running_site(Installation(folder))), jobs)
        for name, part in PARTS.items():
            if name in only or not only:
                part(night)


if __name__ == "__main__":
    main()
