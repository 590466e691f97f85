import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import select, update

from plman.cli import main
from tests.builders import CORRIDOR
from tests.webapp.running.helpers import errors, progress
from tests.webapp.sites import IDLE, RIGHT, only_stage, solution
from webapp.models import Assignment, Course, Grading, Role, User, utc_now

STAND_IN = Path(__file__).parents[2] / "plman" / "original" / "stand_in"


@pytest.fixture
def choose(site):
    admin = site.visitor("admin", role=Role.TEACHER)
    with site.session.begin() as db:
        db.scalar(select(User).filter_by(login="admin")).is_admin = True
    return lambda folder: admin.post("/admin/engines", data={"course": "logic", "folder": folder})


@pytest.fixture
def maze(site, ada):
    """One that the toy engine plays differently: there, waiting is an erroneous action."""
    maze = ada.deal()
    with site.session.begin() as db:
        db.get(Assignment, maze).version.text = CORRIDOR
    return maze


@pytest.mark.parametrize("folder", ["plman", "/", "/\0", "/" + "x" * 5000])
def test_a_folder_without_the_original_is_refused(site, choose, folder):
    assert "cannot be used" in errors(choose(folder))["folder"]
    with site.session() as db:
        assert db.get(Course, 1).original_folder is None


def test_try_and_replays_show_the_game_that_is_marked(ada, maze, choose):
    before = ada.submit(maze, IDLE)
    choose(str(STAND_IN))
    after = ada.submit(maze, IDLE + "%")
    slips = [each["runs"][0]["erroneous_actions"] for each in (before, after)]
    assert slips == [0, 51]
    tried = ada.ask(maze, "try", source=IDLE).json
    assert (tried["runs"][0]["erroneous_actions"], tried["trace"]) == (51, None)
    replays = [
        ada.ask(maze, "try", source=IDLE, run=0, submission=s["id"]) for s in (before, after)
    ]
    assert [each.json["runs"][0]["erroneous_actions"] for each in replays] == slips
    choose("")
    assert ada.ask(maze, "try", source=IDLE, run=0, submission=after["id"]).status_code == 409


def test_a_missing_folder_is_a_fault_of_the_system(site, ada, maze, choose, tmp_path):
    folder = shutil.copytree(STAND_IN, tmp_path / "original")
    choose(str(folder))
    shutil.rmtree(folder)
    refused = ada.ask(maze, "try", source=RIGHT)
    assert (refused.status_code, str(folder) in refused.text) == (503, False)
    url = ada.hand_in(maze, RIGHT).json["url"]
    while ada.get(url).json["state"] == "waiting":
        with site.session.begin() as db:
            db.execute(update(Grading).values(due_at=utc_now()))
        site.work()
    assert ada.get(url).json["state"] == "failed"
    assert progress(site).rung(0, 1).work.attempts == []


def test_the_real_original_marks_and_its_games_are_explained(site, ada, choose, original_folder):
    site.configure(ladder=only_stage(2))
    choose(str(Path(original_folder).resolve()))
    maze = ada.deal(2, 1, 3)
    source = solution(site.installation, maze)
    assert ada.submit(maze, source)["mark"] == 10_000
    with site.session() as db:
        assert db.scalar(select(Grading)).grade.versions.is_original
    for each in (source, RIGHT):
        assert ada.ask(maze, "try", source=each).json["trace"]


def test_the_command_chooses_the_engine_too(site):
    folders = []
    for options in (["--engine", str(STAND_IN)], ["--preset", "alicante"], ["--own-engine"]):
        line = ["course", "logic", "--data", str(site.installation.folder), *options]
        assert CliRunner().invoke(main, line).exit_code == 0
        with site.session() as db:
            folders.append(db.get(Course, 1).original_folder)
    assert folders == [str(STAND_IN.resolve())] * 2 + [None]
