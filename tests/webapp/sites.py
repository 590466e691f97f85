"""Builds courses and people, and drives the site as they would."""

from pathlib import Path

from flask.testing import FlaskClient
from msgspec import structs
from sqlalchemy import select

from grading.course import Ladder
from plman.mazes.catalogue import shipped_mazes
from webapp.accounts import enrol, new_user, set_password
from webapp.app import create_app
from webapp.job_runner import JobRunner
from webapp.marking import Marker
from webapp.models import Assignment, Course, CourseSettings, LabGroup, Role, User
from webapp.stocking import stock
from webapp.tasks import TASKS

SOLUTIONS = Path(__file__).parents[1] / "solutions"
RIGHT = "do(move(right)).\n"
IDLE = "do(move(none)).\n"


def new_course(db, slug):
    course = Course(slug=slug, name=slug.title(), settings=CourseSettings(mazes="designed"))
    db.add(course)
    db.flush()
    stock(db, course, shipped_mazes())
    return course


def add_member(installation, slug, login, role=Role.STUDENT, group=None, name=None, password=None):
    with installation.session.begin() as db:
        course = db.scalar(select(Course).filter_by(slug=slug)) or new_course(db, slug)
        lab = db.scalar(select(LabGroup).filter_by(course=course, name=group))
        lab = lab or (group and LabGroup(course=course, name=group))
        user = new_user(login, name or f"{login.title()} Surname")
        if password:
            set_password(user, password)
        return enrol(db, course, user, role, lab)


def configure(installation, slug, **changes):
    with installation.session.begin() as db:
        course = db.scalar(select(Course).filter_by(slug=slug))
        course.settings = structs.replace(course.settings, **changes)


def only_stage(number, **changes):
    """A ladder that starts at this stage."""
    return Ladder(stages=(structs.replace(Ladder().stage(number), **changes),))


def solution(installation, assignment_id):
    with installation.session() as db:
        name = db.get(Assignment, assignment_id).version.maze.name
    return (SOLUTIONS / f"{name}.pl").read_text(encoding="utf-8")


class Site:
    def __init__(self, folder, sandboxes):
        self.app = create_app(folder, sandboxes)
        self.app.testing = True
        self.app.test_client_class = Visitor
        services = self.app.extensions["plman"]
        self.installation = services.installation
        self.marker = Marker(self.installation, sandboxes)
        self.session = self.installation.session
        self.jobs = JobRunner(self.installation, sandboxes, TASKS)

    def visitor(self, login, *, course="logic", **details):
        add_member(self.installation, course, login, **details)
        return self.logged_in(login)

    def logged_in(self, login):
        visitor = self.app.test_client()
        visitor.site = self
        with self.session() as db, visitor.session_transaction() as cookie:
            cookie["_user_id"] = db.scalar(select(User).filter_by(login=login)).get_id()
        visitor.environ_base["HTTP_X_CSRFTOKEN"] = visitor.get("/api/csrf-token").json["token"]
        return visitor

    def configure(self, **changes):
        configure(self.installation, "logic", **changes)

    def work(self):
        """Do the worker's job until the queue is empty."""
        while self.marker.run_next() or self.jobs.run_next():
            pass


class Visitor(FlaskClient):
    def deal(self, stage=0, slot=1, difficulty=0):
        """The assignment's id, or None if the site refused."""
        form = {"stage": stage, "slot": slot, "difficulty": difficulty}
        location = self.post("/courses/logic/deal", data=form).location
        return int(location.removeprefix("/mazes/")) if location.startswith("/mazes/") else None

    def hand_in(self, maze, source):
        return self.post(f"/api/mazes/{maze}/submissions", data=source)

    def submit(self, maze, source):
        """The submission's status, once it is marked."""
        url = self.hand_in(maze, source).json["url"]
        self.site.work()
        return self.get(url).json

    def ask(self, maze, what, **question):
        return self.post(f"/api/mazes/{maze}/{what}", json=question)
