"""What growth.py works on, at one scale: files made from a seed, and a copy of a course."""

import base64
import io
import json
import shutil
import zipfile
from collections.abc import Callable
from datetime import timedelta
from functools import cached_property, partial
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from threading import Thread
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, make_server

import msgspec
from msgspec import structs
from site_rig import SLUG
from sqlalchemy import delete, insert, select, update

from grading.grader import grade
from grading.rules import FULL_MARK, STAGES
from plman.mazes.convert import program_for
from plman.mazes.generator import GeneratedMaze, generate
from plman.sandbox import Sandbox
from predictor.forecast.cohort import OUTCOMES, Cohort, Score
from predictor.forecast.forecasting import forecast
from predictor.measuring import Measurer
from predictor.model import read_model
from predictor.prediction import predict_maze
from tests.webapp.sites import Site
from webapp import models
from webapp.accounts import issue_token
from webapp.installation import Installation
from webapp.job_runner import JobRunner
from webapp.jobs import Run, Task
from webapp.learners.forecast.setup import basis_of, weeks_ended
from webapp.learners.forecast.weekly import forecast_course
from webapp.models import Assignment, ForecastWeek, utc_now
from webapp.operations.backups import write_backup
from webapp.operations.warming import read_active_courses
from webapp.people.administration import teach
from webapp.people.courses import new_course
from webapp.running.fields import texts_of
from webapp.running.regrades import open_regrade
from webapp.running.regrading import regrade_step
from webapp.sandboxes import Sandboxes
from webapp.simulated.loading import WHOLE_TERM
from webapp.simulated.past_cohort import add_past_cohort
from webapp.spreadsheets import Format, written
from webapp.standing import students_of, touch

Action = Callable[[], object]

_ROOMS = {1: (6, 5), 10: (20, 15)}
_WALL_FOLLOWER = """:- dynamic heading/1.
heading(right).
do(move(Side)) :- heading(Old), turns(Old, Sides), member(Side, Sides), \\+ see(normal, Side, '#'),
    retract(heading(Old)), assertz(heading(Side)).
turns(up, [left, up, right, down]).
turns(right, [up, right, down, left]).
turns(down, [right, down, left, up]).
turns(left, [down, left, up, right]).
"""


def labyrinth(rng: Random, across: int, down: int) -> str:
    """A drawing with one way between any two rooms."""
    grid = [["#"] * (2 * across + 1) for _ in range(2 * down + 1)]
    grid[1][1], path = "@", [(1, 1)]
    while path:
        x, y = path.pop()
        near = ((x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2))
        inside = ((a, b) for a, b in near if 0 < a < 2 * across and 0 < b < 2 * down)
        if unseen := [(a, b) for a, b in inside if grid[b][a] == "#"]:
            a, b = rng.choice(unseen)
            grid[b][a] = grid[(y + b) // 2][(x + a) // 2] = "."
            path += [(x, y), (a, b)]
    return "\n".join(map("".join, grid))


class Inputs:
    def __init__(self, folder: Path, scale: int, seed: int) -> None:
        folder.mkdir()
        self._folder, self._numbers, self._rng = folder, count(), Random(seed)
        self.scale, self.seed, self.sandbox = scale, seed, Sandbox()
        self.students, self.batch, self.late_turn = 300 * scale, 20 * scale, 50 * scale
        self.drawing = labyrinth(self._rng, *_ROOMS[scale])
        self.maze, self.controller = program_for(self.drawing), _WALL_FOLLOWER
        self.files = self.saved(self.maze), self.saved(self.controller)

    def close(self) -> None:
        self.sandbox.close()

    def new(self, suffix: str = "") -> Path:
        return self._folder / f"{next(self._numbers)}{suffix}"

    def saved(self, content: str | bytes) -> Path:
        (file := self.new()).write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    @cached_property
    def generated(self) -> GeneratedMaze:
        """What a batch plays."""
        return generate(self.sandbox, 2, 3, self.seed)

    def jobs(self, **terms: int) -> Path:
        maze, controller = map(self.saved, (self.generated.card.text, self.generated.controller))
        job = {"maze": str(maze), "controller": str(controller), **terms}
        return self.saved("\n".join(json.dumps(job | {"seed": n}) for n in range(self.batch)))

    def grade_batch(self) -> Action:
        job = self.generated.card.text, self.generated.controller, STAGES[2]
        return lambda: [grade(self.sandbox, *job, n, record=False) for n in range(self.batch)]

    def predict(self) -> None:
        with Measurer(None) as measurer:
            predict_maze(self.maze, read_model(), measurer)

    def zip_of_mazes(self) -> bytes:
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for number in range(40 * self.scale):
                archive.writestr(f"{number}.pl", program_for(labyrinth(self._rng, *_ROOMS[1])))
        return packed.getvalue()

    def roster(self, kind: str) -> bytes:
        """Of people who have no account yet."""
        rows = [
            (f"{n:08}A", f"Núñez {n}, Íñigo", f"s{n}@example.edu", f"Lab {n % (10 * self.scale)}")
            for n in islice(self._numbers, self.students)
        ]
        return written(Format(kind), ("DNI", "Apellidos, Nombre", "Correo", "Grupo"), rows)

    def _cohort(self) -> tuple[dict[str, int], list[Score]]:
        outcomes = {str(number): self._rng.randrange(3) for number in range(self.students)}
        return outcomes, [
            Score(who, 4 * task + self._rng.randrange(7), str(task), score - 10 * outcome)
            for who, outcome in outcomes.items()
            for task, score in enumerate(self._rng.choices(range(20, 101), k=17))
        ]

    def forecast(self) -> Action:
        present, past = self._cohort(), self._cohort()
        return lambda: forecast(Cohort.of(*present), [Cohort.finished(*past)], 8)

    def forecast_options(self) -> list[str]:
        (students, scores), (outcomes, past_scores) = self._cohort(), self._cohort()
        ends = [(student, OUTCOMES[outcome]) for student, outcome in outcomes.items()]
        tables: dict[str, Any] = {
            "students": (["student"], zip(students)),
            "scores": (Score._fields, scores),
            "past-scores": (Score._fields, past_scores),
            "past-outcomes": (["student", "outcome"], ends),
        }
        return [f"--{name}={self.saved(written(Format.CSV, *t))}" for name, t in tables.items()]


class _Quiet(WSGIRequestHandler):
    def log_message(self, *_arguments: Any) -> None:
        pass


class Course:
    """Requests go to the site's app in this process, which also does the worker's job."""

    def __init__(self, built: Path, given: Inputs, sandboxes: Sandboxes) -> None:
        self.folder, self._given, self._sandboxes = given.new(), given, sandboxes
        shutil.copytree(built, self.folder)
        self._site, self._backup = Site(self.folder, sandboxes), self.folder / "backup.zip"
        self._teacher, self._numbers = self._site.logged_in("teacher"), count(1)
        self._server = make_server("127.0.0.1", 0, self._answer_and_mark, handler_class=_Quiet)
        Thread(target=self._server.serve_forever, daemon=True).start()
        with self._site.session() as db:
            self._course = course = db.scalars(select(models.Course)).one()
            stages = list(course.ladder.stages)
            stages[3] = structs.replace(stages[3], closes=utc_now() - timedelta(30))
            ladder = structs.replace(course.ladder, stages=tuple(stages))
            course.settings = structs.replace(course.settings, ladder=ladder)
            self._students = students_of(db, course)
            self._students[0].active_at = utc_now()  # so that the course is in use
            db.commit()
        self._labyrinths = cycle(self._dealt(given.maze, 4, 50))

    def close(self) -> None:
        self._server.shutdown()
        self._site.installation.engine.dispose()

    def new_name(self) -> str:
        return f"growth-{next(self._numbers)}"

    def _dealt(self, text: str, stage: int, how_many: int) -> list[Assignment]:
        """A new maze, in place of the first students' first of that stage."""
        ids, rung = [each.id for each in self._students[:how_many]], {"stage": stage, "slot": 1}
        with self._site.session.begin() as db:
            old = update(Assignment).where(Assignment.member_id.in_(ids))
            db.execute(old.filter_by(**rung, replaced_at=None).values(replaced_at=utc_now()))
            maze = models.Maze(course_id=self._course.id, name=self.new_name())
            maze.stage, maze.difficulty, maze.in_pool = stage, 3, False
            stories = {code: models.Story("Growth") for code in ("en", "es")}
            version = models.MazeVersion(maze=maze, text=text, stories=stories)
            mazes = [Assignment(member_id=id, difficulty=3, version=version, **rung) for id in ids]
            db.add_all(mazes)
            touch(db, ids)
        return mazes

    def _owner(self, maze: Assignment) -> models.User:
        return next(each.user for each in self._students if each.id == maze.member_id)

    def _mark(self) -> None:
        while self._site.marker.run_next():
            pass

    def _answer_and_mark(self, environment: Any, start: Any) -> Any:
        answer = self._site.app(environment, start)
        self._mark()
        return answer

    def _request(self, path: str, visitor: Any = None, **body: Any) -> Any:
        answer = (visitor or self._teacher).open(path, method="POST" if body else "GET", **body)
        assert answer.status_code < 400, (path, answer.status_code, answer.text[-2000:])
        return answer

    def post(self, page: str, slug: str = SLUG, **form: object) -> Action:
        return partial(self._request, f"/courses/{slug}/staff/{page}", data=form)

    def edit(self, what: str, **question: object) -> Action:
        return partial(self._request, f"/api/courses/{SLUG}/mazes/1/{what}", json=question)

    def ask(self, what: str, **question: object) -> Action:
        maze = next(self._labyrinths)
        student = self._site.logged_in(self._owner(maze).login)
        return partial(self._request, f"/api/mazes/{maze.id}/{what}", student, json=question)

    def _handing_in(self, maze: Assignment, source: str) -> Action:
        student = self._site.logged_in(self._owner(maze).login)

        def hand_in() -> None:
            url = student.hand_in(maze.id, f"{source}% Version {next(self._numbers)}\n").json["url"]
            self._mark()
            assert student.get(url).json["mark"] == FULL_MARK

        return hand_in

    def submit(self) -> Action:
        return self._handing_in(next(self._labyrinths), self._given.controller)

    def submit_options(self) -> list[str]:
        with self._site.session.begin() as db:
            token = issue_token(db.get(models.User, self._owner(next(self._labyrinths)).id))
        return [
            f"--site=http://127.0.0.1:{self._server.server_port}",
            f"--token={token}",
            "--maze=4-1",
        ]

    def _batch(self) -> list[Assignment]:
        return self._dealt(self._given.generated.card.text, 2, self._given.batch)

    def submit_batch(self, mazes: list[Assignment] | None = None) -> Action:
        source = self._given.generated.controller
        each = [self._handing_in(maze, source) for maze in mazes or self._batch()]
        return lambda: [hand_in() for hand_in in each]

    def regrade(self) -> Action:
        """Of one maze, up to the preview."""
        self.submit_batch(mazes := self._batch())()
        self._see_marks()
        with self._site.session() as db:
            if last := open_regrade(db, self._course):
                self.post("regrade/decide", regrade=last.id, action="discard")()
        start = self.post("regrade", scope=f"maze-{mazes[0].version.maze_id}")
        jobs = JobRunner(self._site.installation, self._sandboxes, [regrade_step])
        return lambda: (start(), list(iter(jobs.run_next, False)))

    def _empty_course(self) -> str:
        with self._site.session.begin() as db:
            teacher = db.scalars(select(models.User).filter_by(login="teacher")).one()
            course = new_course(db, teacher, self.new_name(), models.CourseSettings())
            teach(db, teacher, course)
        return course.slug

    def import_mazes(self, packed: bytes) -> Action:
        return self.post("mazes/upload", self._empty_course(), files=(io.BytesIO(packed), "a.zip"))

    def import_roster(self, roster: bytes, slug: str | None = None) -> Action:
        post = partial(self.post, "people/roster", slug or self._empty_course())
        preview = post(file=(io.BytesIO(roster), "roster.csv"))
        accept = post(previewed=base64.b64encode(roster).decode())
        return lambda: (preview(), accept())

    def invite(self, roster: bytes) -> Action:
        self.import_roster(roster, slug := self._empty_course())()
        return self.post("people/invitations", slug, way="slips")

    def first_read(self) -> Action:
        """As a web process does when it starts. What is remembered goes by the engine."""
        return partial(read_active_courses, Installation(self.folder))

    def _see_marks(self) -> object:
        return self._request(f"/courses/{SLUG}/staff")

    def export(self, kind: str) -> Action:
        self._see_marks()
        return partial(self._request, f"/courses/{SLUG}/staff/marks?format={kind}")

    def review_deadline(self) -> Action:
        self._see_marks()
        settings = self._course.settings
        form = texts_of(settings) | {"3.closes": (utc_now() - timedelta(40)).isoformat()}
        return self.post("settings", **form, shown=msgspec.json.encode(settings).decode())

    def extend_all(self) -> Action:
        self._see_marks()
        ids = " ".join(student.student_id for student in self._students)
        until = (utc_now() + timedelta(minutes=next(self._numbers))).isoformat()
        extend = self.post("extensions", stage=3, until=until, ids=ids, reason="A strike")
        return lambda: (extend(), self._see_marks())

    def on_a_student(self, what: str) -> Action:
        student = self._students.pop() if what == "erase" else self._students[-1]
        return self.post(f"people/{student.id}/{what}", confirm=student.student_id)

    def task(self, task: Task) -> Action:
        run = Run(self._site.installation, self._sandboxes, lambda _share: None)
        return partial(task.function, run, self._course.id)

    def forecast_last_week(self) -> Action:
        """As when a week has just ended."""
        with self._site.session.begin() as db:
            course = db.get_one(models.Course, self._course.id)
            db.execute(delete(models.PastCohort))
            add_past_cohort(db, course, WHOLE_TERM.weeks)
            made = {"course_id": course.id, "basis": basis_of(db, course)}
            weeks = [made | {"number": n} for n in range(1, weeks_ended(db, course))]
            db.execute(insert(ForecastWeek), weeks)
        return self.task(forecast_course)

    def new_backup(self) -> Path:
        self._backup.unlink(missing_ok=True)
        return self._backup

    def backup(self) -> Path:
        if not self._backup.exists():
            installation = self._site.installation
            write_backup(installation.engine, installation.secret_key, self._backup)
        return self._backup
