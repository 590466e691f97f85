"""What load.py and faults.py share: a real site's processes, and students who use it over HTTP."""

import http.client
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from flask import Flask
from flask.sessions import SecureCookieSessionInterface
from itsdangerous import URLSafeTimedSerializer
from sqlalchemy import select
from sqlalchemy.orm import Session

from grading.course import Ladder
from grading.grader import grade
from plman.mazes.catalogue import shipped_mazes
from plman.sandbox import Sandbox
from plman.sources import decode
from tests.webapp.servers import free_port
from webapp.installation import Installation
from webapp.models import Assignment, Maze, MazeVersion, Member, Role, Story, User
from webapp.standing import touch

SLUG = "logic"
SEED = 7
_SOLUTIONS = Path(__file__).parents[1] / "tests" / "solutions"
_numbers = count()


@dataclass(frozen=True)
class Exercise:
    stage: int
    maze: str
    controller: str
    mark: int
    """What it gets on an idle machine, outside the site."""


def exercises(jobs_file: Path | None = None, last_stage: int = 4) -> list[Exercise]:
    """Each shipped maze with its solution, every third also without the solution's last lines,
    and the jobs of a file for `plman grade --batch`."""
    pairs = []
    for number, card in enumerate(shipped_mazes()):
        solution = (_SOLUTIONS / f"{card.name}.pl").read_text(encoding="utf-8")
        pairs.append((card.stage, card.text, solution))
        if number % 3 == 0 and (shorter := solution.rpartition("\ndo(")[0]):
            pairs.append((card.stage, card.text, shorter))
    for job in map(json.loads, jobs_file.read_text().splitlines() if jobs_file else []):
        maze, controller = (decode(Path(job[key]).read_bytes()) for key in ("maze", "controller"))
        pairs.append((job["stage"], maze, controller))
    Random(SEED).shuffle(pairs)
    with Sandbox() as sandbox:
        return [
            Exercise(stage, maze, controller, marked.thousandths)
            for stage, maze, controller in pairs
            if stage <= last_stage
            for marked in [grade(sandbox, maze, controller, Ladder().stage(stage).rules, SEED)]
        ]


class Visitor:
    """Logged in, with the cookie that the site would have given."""

    def __init__(self, site: "RunningSite", user: User) -> None:
        app = Flask(__name__)
        app.secret_key = key = site.installation.secret_key
        cookies = SecureCookieSessionInterface().get_signing_serializer(app)
        assert cookies
        self._port = site.port
        self._headers = {
            "Cookie": "plman=" + cookies.dumps({"_user_id": user.get_id(), "csrf_token": "x"}),
            "X-CSRFToken": URLSafeTimedSerializer(key, "wtf-csrf-token").dumps("x"),
        }

    def request(self, path: str, body: str | None = None) -> tuple[int, bytes]:
        """Status 0 if the server did not answer."""
        try:
            with closing(http.client.HTTPConnection("127.0.0.1", self._port, 120)) as connection:
                method, sent = ("GET", None) if body is None else ("POST", body.encode())
                connection.request(method, path, sent, self._headers)
                response = connection.getresponse()
                return response.status, response.read()
        except (OSError, http.client.HTTPException):
            return 0, b""


class Student(Visitor):
    def __init__(self, site: "RunningSite", assignment: Assignment, exercise: Exercise) -> None:
        super().__init__(site, assignment.member.user)
        self.maze, self.exercise = assignment.id, exercise

    def new_source(self, controller: str | None = None) -> str:
        return f"{controller or self.exercise.controller}\n% Version {next(_numbers)}.\n"

    def hand_in(self, source: str) -> dict[str, Any] | None:
        """Its status, if it was acknowledged."""
        code, body = self.request(f"/api/mazes/{self.maze}/submissions", source)
        return json.loads(body) if code == 202 else None

    def is_marked_rightly(self) -> bool:
        """Hands in, and then asks for the mark as often as the workbench does."""
        status, wait = self.hand_in(self.new_source()), 0.1
        while status and status.get("state") == "waiting":
            time.sleep(wait := max(wait, status["ask_again_in"]))
            status, wait = json.loads(self.request(status["url"])[1] or "{}"), min(1.3 * wait, 2)
        return status is not None and status.get("mark") == self.exercise.mark

    def tries(self, source: str) -> int:
        return self.request(f"/api/mazes/{self.maze}/try", json.dumps({"source": source}))[0]


class Command:
    """A `plman` command that keeps running, with the processes under it."""

    def __init__(self, arguments: list[str], log: Path, core: int | None = None) -> None:
        pinned = [] if core is None else ["taskset", "--cpu-list", str(core)]
        self._command, self._log = [*pinned, sys.executable, "-m", "plman", *arguments], log
        self.start()

    def start(self) -> None:
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=log)

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()

    def kill(self) -> None:
        """As a power cut would."""
        for pid in family(self.process.pid):
            kill(pid)
        self.process.wait()


class RunningSite:
    def __init__(self, installation: Installation) -> None:
        self.installation, self.port = installation, free_port()
        self.log = installation.folder / "log"
        self.commands: list[Command] = []

    def start(self, *arguments: str, core: int | None = None) -> Command:
        options = ["--port", str(self.port)] if arguments[0] == "serve" else []
        options += ["--data", str(self.installation.folder)]
        self.commands.append(Command([*arguments, *options], self.log, core))
        return self.commands[-1]

    def wait_until(self, holds: Callable[[], object], seconds: float = 300) -> None:
        deadline = time.monotonic() + seconds
        while not holds():
            stopped = any(command.process.poll() is not None for command in self.commands)
            if stopped or time.monotonic() > deadline:
                raise SystemExit(
                    f"The site is stuck. Its log ends:\n{self.log.read_text()[-3000:]}"
                )
            time.sleep(0.1)

    def seat(self, db: Session, work: list[Exercise], how_many: int) -> list[Student]:
        """Give the course's first students an exercise each, as their first maze of its stage."""
        members = db.scalars(select(Member).filter_by(role=Role.STUDENT).order_by(Member.id)).all()
        story, versions, students = {code: Story("Load") for code in ("en", "es")}, {}, []
        for number, member in enumerate(members[:how_many]):
            exercise = work[number % len(work)]
            rung = {"member_id": member.id, "stage": exercise.stage, "slot": 1}
            difficulty = min(Ladder().stage(exercise.stage).worth)
            if exercise not in versions:
                maze = Maze(course_id=member.course_id, name=f"load-{number}", in_pool=False)
                maze.stage, maze.difficulty = exercise.stage, difficulty
                versions[exercise] = MazeVersion(maze=maze, text=exercise.maze, stories=story)
            assignment = db.scalar(select(Assignment).filter_by(**rung))
            assignment = assignment or Assignment(**rung, difficulty=difficulty)
            assignment.version, assignment.seed = versions[exercise], SEED
            db.add(assignment)
            db.flush()
            students.append(Student(self, assignment, exercise))
        touch(db, [member.id for member in members[:how_many]])
        db.commit()
        return students


@contextmanager
def running_site(installation: Installation) -> Iterator[RunningSite]:
    site = RunningSite(installation)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that it tidies up
    try:
        yield site
    finally:
        for command in site.commands:
            command.stop()
        installation.engine.dispose()


def children(pid: int) -> list[int]:
    found: list[int] = []
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                found += map(int, (thread / "children").read_text().split())
    return found


def family(pid: int) -> list[int]:
    return [pid, *(each for child in children(pid) for each in family(child))]


def kill(pid: int) -> None:
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)


def command_line(pid: int) -> list[str]:
    with suppress(OSError):
        return Path(f"/proc/{pid}/cmdline").read_text().split("\0")
    return []


def status_of(pid: int) -> list[str]:
    """The fields of /proc/PID/stat, from its state on."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return []


def cpu_seconds(pid: int) -> float:
    """Of a process and all that it has started."""
    ticks = sum(int(field) for each in family(pid) for field in status_of(each)[11:15])
    return ticks / os.sysconf("SC_CLK_TCK")
