"""Installs PLMan as its users do, and uses it far from the checkout.

It needs a package index and takes a minute, so it runs only when named:

    ./run test tests/check_installs.py
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path

import pytest
import requests

ROOT = Path(__file__).parent.parent
# Without this right, root too is held to a file's permissions.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


class Machine:
    """A fresh Python, SWI-Prolog on PATH, and a current folder with look-alikes of PLMan's own."""

    def __init__(self, folder):
        self.venv, self.here, tools = folder / "venv", folder / "work", folder / "bin"
        for name in ("plman", "prolog", "mazes", "grading", "predictor", "webapp"):
            (self.here / name).mkdir(parents=True)
            (self.here / name / "__init__.py").write_text("raise SystemExit('a look-alike')")
        for name in ("prolog/plman.pl", "plman.pl", "session.pl", "mazes/lawn.toml"):
            (self.here / name).write_text(":- halt(1).")
        shutil.copy(ROOT / "mazes" / "lawn.pl", self.here / "maze.pl")
        shutil.copy(ROOT / "tests" / "solutions" / "lawn.pl", self.here / "mine.pl")
        tools.mkdir()
        (tools / "swipl").symlink_to(Path(shutil.which("swipl")).resolve())
        self.environment = os.environ | {"PATH": f"{self.venv / 'bin'}:{tools}:{os.defpath}"}
        self.environment |= {"PIP_CONSTRAINT": str(ROOT / "constraints.txt"), "PIP_QUIET": "1"}
        self.environment.pop("PYTHONPATH", None)
        self.run(sys.executable, "-m", "venv", self.venv)

    def run(self, *command, status=0):
        options = {"cwd": self.here, "env": self.environment, "capture_output": True, "text": True}
        done = subprocess.run(command, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stderr if status else done.stdout

    def plman(self, *arguments, status=0):
        return self.run(*AS_A_USER, "plman", *arguments, status=status)

    @contextmanager
    def read_only(self):
        self.run("chmod", "-R", "a-w", self.venv)
        try:
            yield
        finally:
            self.run("chmod", "-R", "u+w", self.venv)

    @contextmanager
    def demo(self, data):
        command = [*AS_A_USER, "plman", "demo", "--port", "0", "--data", data]
        options = {"cwd": self.here, "env": self.environment, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, text=True, **options) as process:
            try:
                printed = "".join(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))
                yield re.search(
                    r"(?s)(http://\S+)/.*?login: (student\S*) +password: (\S+)", printed
                )
            finally:
                process.terminate()


@pytest.fixture(scope="module")
def student(tmp_path_factory):
    machine = Machine(tmp_path_factory.mktemp("machine"))
    machine.run(sys.executable, "-P", "-m", "build", "--outdir", "dist", ROOT)
    # A cached janus may have been compiled for another SWI-Prolog.
    machine.run("pip", "install", "--no-cache-dir", *machine.here.glob("dist/*.whl"))
    return machine


@pytest.fixture(scope="module")
def teacher(student):
    """Follows the advice that a student's install gives."""
    advice = student.plman("demo", status=1).splitlines()[-1]
    student.run(*shlex.split(advice), "--no-compile")
    return student


def grades(machine):
    graded = machine.plman("grade", "maze.pl", "mine.pl", "--stage", "1", "--json")
    assert json.loads(graded)["mark"] == 10


def serves(machine, data):
    with machine.demo(data) as printed, requests.Session() as browser:
        site, login, password = printed.groups()

        def post(path, **form):
            token = re.search('token" content="(.*)"', browser.get(site).text)[1]
            return browser.post(site + path, form | {"csrf_token": token})

        spanish = requests.get(site, headers={"Accept-Language": "es"}).text
        assert "Contraseña" in spanish
        post("/login", login=login, password=password)
        bench = post("/courses/demo/deal", stage=0, slot=1, difficulty=0).text
        assert "First steps" in bench
        for file in ["/static/vendor/fredoka/fredoka-latin-wght-normal.woff2", *static_in(bench)]:
            assert browser.get(site + file).ok, file
        (machine.here / "right.pl").write_text("do(move(right)).")
        token = re.search(r"plman_\w{40}", post("/account").text)[0]
        assert "Mark: 10.000" in machine.plman(
            "submit", "right.pl", "--site", site, "--token", token
        )


def static_in(page):
    files = set(re.findall(r'"(/static/[^"#]+\.\w+)', page))
    assert {"css", "js"} <= {file.rpartition(".")[2] for file in files}
    return files


def test_a_student_plays_without_the_sites_packages(student):
    assert not re.search("(?i)flask|sqlalchemy|numpy|numba", student.run("pip", "freeze", "-v"))
    with student.read_only():
        assert json.loads(student.plman("play", "maze.pl", "mine.pl", "--json"))["outcome"] == "won"
        grades(student)
    assert not list(student.venv.rglob("*.qlf"))
    assert "Hand CONTROLLER in" in student.plman("submit", "--help")
    assert re.search(r"demo +Not installed: needs plman\[site\]", student.plman("--help"))
    assert "pip install 'plman[predictor]'" in student.plman("predict", "maze.pl", status=1)


def test_the_wheel_has_every_file_that_is_not_code(student):
    (installed,) = student.venv.glob("lib/*/site-packages")
    for folder in ("plman", "prolog", "mazes", "grading", "predictor", "webapp"):
        files = [file for file in (ROOT / folder).rglob("*.*") if "__pycache__" not in file.parts]
        assert [file for file in files if not (installed / file.relative_to(ROOT)).exists()] == []


def test_the_wheel_serves_from_a_read_only_folder(teacher):
    with teacher.read_only():
        serves(teacher, "from-wheel")


def test_an_install_from_a_git_url_grades_and_serves(teacher):
    git = ["git", "--git-dir", teacher.here / "plman.git", "--work-tree", ROOT]
    teacher.run("git", "init", "--bare", "plman.git")
    teacher.run(*git, "add", "--all")
    teacher.run(*git, "-c", "user.name=Test", "-c", "user.email=test@localhost", "commit", "-mAll")
    teacher.run("pip", "uninstall", "--yes", "plman")
    teacher.run("pip", "install", f"plman[site] @ git+file://localhost{teacher.here}/plman.git")
    grades(teacher)
    serves(teacher, "from-git")
