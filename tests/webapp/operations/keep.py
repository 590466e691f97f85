"""Keeps a database of today's schema, which every later version must open.

    python -m tests.webapp.operations.keep

Run it once for each released schema, and commit the two files that it adds to kept/.
"""

import json
import lzma
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import select, update

from tests.webapp.sites import IDLE, RIGHT, Site, solution
from tests.webapp.url_values import url_values
from webapp.demo import prepare_demo
from webapp.installation import Installation
from webapp.models import Course, Job, Platform, Questionnaire, Regrade, Role, User, utc_now
from webapp.running import regrades
from webapp.sandboxes import Sandboxes
from webapp.standing import progress_of, students_of

KEPT = Path(__file__).with_name("kept")


def gradebook(installation):
    """Each student's points, and their best mark on each maze, in thousandths."""
    with installation.session() as db:
        return {
            f"{course.slug}/{student.user.login}": {
                "points": progress.points,
                **{
                    f"{stage.number}-{rung.slot}": rung.work.best
                    for stage, rung in progress.rungs()
                    if rung.work
                },
            }
            for course in db.scalars(select(Course))
            for student in students_of(db, course)
            for progress in [progress_of(db, student)]
        }


def climb(site):
    """Ada passes the tutorials and a maze, Íñigo gets stuck, and Zoe has not begun."""
    ada, inigo = site.visitor("ada", group="A"), site.visitor("inigo", name="Íñigo Muñoz")
    site.visitor("zoe", group="A")
    site.visitor("teacher", role=Role.TEACHER)
    for rung in [*((0, slot, 0) for slot in range(1, 6)), (1, 1, 2)]:
        maze = ada.deal(*rung)
        ada.submit(maze, IDLE)
        ada.submit(maze, solution(site.installation, maze))
    inigo.submit(inigo.deal(), f"{RIGHT}do(move(up)) :- see(normal, up, Sí).\n")
    inigo.submit(inigo.deal(slot=2), "do(move(right)")
    return maze


def keep(folder, sandboxes):
    with Installation.create(folder).session() as db:
        prepare_demo(db, students=24)
    site = Site(folder, sandboxes)
    site.work()
    with site.session.begin() as db:
        db.execute(update(Job).values(due_at=utc_now()))
        db.add(Questionnaire(member_id=1, choices=(1, 0, -1, 0)))
        teacher = db.scalars(select(User).filter_by(login="teacher")).one()
        regrades.apply(db, teacher, db.get(Regrade, 1), False, "A kept one")
        teacher.login = "demo-teacher"
    url_values(site, climb(site))  # a row of each kind that has a page
    site.work()
    with site.session.begin() as db:
        db.execute(update(Platform).values(private_key="left out"))
    expected = json.dumps(gradebook(site.installation), indent=1, sort_keys=True)
    with closing(sqlite3.connect(folder / "plman.sqlite")) as database:
        [(revision,)] = database.execute("SELECT version_num FROM alembic_version")
        database.execute("VACUUM INTO ?", [str(folder / "copy")])
    with (KEPT / f"{revision}.sqlite.xz").open("xb") as file:  # A kept one never changes.
        file.write(lzma.compress((folder / "copy").read_bytes()))
    (KEPT / f"{revision}.json").write_text(expected + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, closing(Sandboxes(2)) as warm:
        keep(Path(scratch), warm)
