"""Damaged files that staff give the site."""

import io
from contextlib import suppress
from datetime import UTC, datetime
from typing import get_args

import msgspec
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from grading.course import Ladder, exam
from grading.marks import final_mark
from grading.rules import FULL_MARK
from plman.cli import main
from plman.errors import InputError
from plman.results import Game, Outcome
from plman.session import move_limit
from tests.builders import CORRIDOR
from tests.fuzzing.inputs import SOLVED, damaged, damaged_text, damaged_zip, tables, tries
from webapp.authoring import drawing
from webapp.authoring.stamps import STAMPS
from webapp.authoring.uploads import read_uploads
from webapp.models import CourseSettings
from webapp.objections import Objection
from webapp.people.roster import read_roster
from webapp.settings import FILE_NAME, read_settings

DATES = datetime(2020, 3, 1, tzinfo=UTC), datetime(2090, 3, 1, tzinfo=UTC)
LADDER = Ladder(stages=(Ladder().stage(1), exam(*DATES, 2, 3, 1000)), submissions_after_passing=3)
SETTINGS = msgspec.json.encode(CourseSettings(LADDER, mazes="designed")).decode()
INSTALLATION = """url = "https://plman.example.org"
smtp_url = "smtp://user:word@localhost:587"
proxies = 1
"""
RATED = "%%% DIF: 2\n" + CORRIDOR.replace("map_format", "dot(1).\nmap_format")
zips = damaged_zip({"fase1/ñu.pl": RATED, "fase1/solution.pl": "do(move(up)).", "x/a.zip": "PK"})
cells = st.tuples(st.integers(-1, 12), st.integers(-1, 8))


@tries(100)
@given(damaged(SETTINGS))
def test_course_settings_that_are_taken_can_be_used(site, ada, file):
    command = ["course", "logic", "--data", str(site.installation.folder), "--set", "-"]
    result = CliRunner().invoke(main, command, input=file, catch_exceptions=False)
    if result.exit_code:
        assert result.output.startswith("Error: ")
        return
    assert ada.get("/courses/logic", follow_redirects=True).status_code == 200
    won = Game(outcome=Outcome.WON, seed=1, max_moves=1)
    for stage in msgspec.json.decode(result.stdout, type=CourseSettings).ladder.stages:
        assert 0 <= final_mark([won], 1, stage.rules.penalties) <= FULL_MARK
        assert move_limit(stage.rules.max_moves) == stage.rules.max_moves
        assert 0 <= stage.maze_stage <= 4
        assert set(stage.worth) <= set(range(6))


@tries(100)
@given(damaged(INSTALLATION))
def test_an_installations_settings(tmp_path, file):
    (tmp_path / FILE_NAME).write_bytes(file)
    with suppress(InputError):
        assert read_settings(tmp_path).proxies >= 0


@tries(200)
@given(tables)
def test_rosters(file):
    with suppress(InputError):
        students = read_roster(file).students.values()
        assert len({student.id for student in students}) == len(students)
        assert all(student.id and student.name.isprintable() for student in students)


@tries(25)
@given(tables)
def test_an_uploaded_roster_gets_a_page(teacher, file):
    form = {"file": (io.BytesIO(file), "roster.csv")}
    answer = teacher.post("/courses/logic/staff/people/roster", data=form, follow_redirects=True)
    assert answer.status_code in (200, 400, 422)


@tries(200)
@given(zips)
def test_zips(file):
    with suppress(Objection):
        assert all(each.path.isprintable() for each in read_uploads([("mazes.zip", file)]))


@tries(25)
@given(zips)
def test_an_uploaded_zip_gets_a_page(teacher, file):
    form = {"files": (io.BytesIO(file), "mazes.zip")}
    answer = teacher.post("/courses/logic/staff/mazes/upload", data=form, follow_redirects=True)
    assert answer.status_code == 200


@tries(150)
@given(
    damaged_text(*(maze for maze, _ in SOLVED)),
    st.sampled_from([*get_args(get_args(drawing.Tool)[0]), *STAMPS]),
    st.lists(cells, min_size=1, max_size=3),
    st.sampled_from(get_args(drawing.Resizing)),
)
def test_a_damaged_maze_in_the_editor(text, tool, stroke, how):
    with suppress(Objection):
        assert "map" in drawing.draw(text, tool, stroke)
    with suppress(Objection):
        assert drawing.resize(text, how) != text
