"""A damaged file is read, and what was read can be used, or it is refused with a message."""

import io
import json
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from grading.cli import GradeJob, _as_result, _grade_job
from plman.cli.jobs import Batch
from plman.cli.playing import play_batch
from plman.errors import InputError
from plman.logs import Log
from plman.logs.reading import read_log
from plman.match import Match
from plman.mazes.catalogue import MAZES
from plman.replay import Frames, read_replay
from plman.results import Versions
from plman.sources import decode
from plman.tables import read_table
from plman.terminal.recording import Recording
from plman.terminal.screen import Screen
from plman.terminal.statistics import statistics
from predictor.features import FEATURES
from predictor.forecast.cohort import Cohort
from predictor.forecast.files import read_outcomes, read_scores, read_students
from predictor.model import SHIPPED, read_model
from predictor.ratings import read_ratings
from tests.builders import CORRIDOR, maze, script
from tests.fuzzing.inputs import damaged, tables, tries

ORIGINAL_LOG = """c(0, map([[#,#,#,#],[#,' ','.',#]])).
c(0, cge(0,pacman,l(1,1),ap(@,normal,default,default))).
c(0, cge(2,object,l(2,1),ap(k,bold,cyan,default))).
c(0, go(0,2)).
c(1, um(2,1,' ')).
c(1, me(0,2,1)).
c(2, do(0,2,1,1)).
c(2, w('a\\x41\\')).
c(4, cea(2,'K')).
c(5, de(2)).
"""


@pytest.fixture(scope="module")
def log(sandbox):
    key = "createGameEntity(k, object, 1, 0, inactive, norule, [name(key)])"
    actions = script("get(up)", "move(right)", "drop(left)", "use(up)", watch="write(hi)")
    with Match(sandbox, maze("# ##", "#@..", init=key), actions) as match:
        return Log(versions=Versions("1", "9"), game=match.play(1, 9, record=True))


@tries(300)
@given(st.binary())
def test_any_bytes_give_text_that_can_be_stored(data):
    assert b"\r" not in decode(data).encode()


@tries(200)
@given(st.data())
def test_replays(log, data):
    with suppress(InputError):
        frames = Frames(read_replay(data.draw(damaged(bytes(log.game.replay).decode()))))
        forwards = [frame.rows() for frame in frames]
        assert frames[0].rows() == forwards[0]


@tries(200)
@given(st.data())
def test_logs(log, tmp_path, data):
    file = tmp_path / "game.log"
    file.write_bytes(data.draw(damaged(msgspec.json.encode(log).decode(), ORIGINAL_LOG)))
    with suppress(InputError):
        recording = Recording(read_log(file))
        console = Console(file=io.TextIOWrapper(io.BytesIO(), "utf-8"), width=80, height=24)
        screen = Screen(console, recording, is_replay=True)
        with console.capture() as drawn:
            console.print(screen.draw(min(recording.last_turn, 9), ""))
        assert b"\x1b[2J" not in drawn.get().encode()
        assert not recording.log or "\x1b[2J" not in statistics(recording.log)


@tries(100)
@given(st.data())
def test_batch_files(sandbox, tmp_path, monkeypatch, capsysbinary, data):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sandbox, "close", lambda: None)
    (tmp_path / "m.pl").write_text(CORRIDOR)
    (tmp_path / "c.pl").write_text("do(move(right)).")
    job = {"maze": "m.pl", "controller": "c", "rule": "do", "seed": 1, "max_moves": 9, "stage": 0}
    file = data.draw(damaged(json.dumps(job) + "\n"))
    play_batch(lambda: sandbox, file, 1, record=False)
    grading = Batch(GradeJob, lambda: sandbox, lambda *job: _as_result(_grade_job(*job, False)))
    grading.run(file, 1)
    results = [json.loads(line) for line in capsysbinary.readouterr().out.splitlines()]
    assert len(results) == 2 * sum(bool(line.strip()) for line in decode(file).split("\n"))
    assert all(result.get("fault") != "system" for result in results)


@tries(200)
@given(st.data())
def test_ratings_and_maze_cards(tmp_path, data):
    (tmp_path / "lawn.pl").touch()
    if data.draw(st.booleans()):
        table = tmp_path / "rated.csv"
        rated = "maze,stage,difficulty,student_minutes,grid\nlawn.pl,1,2.5,30,a\nlawn.pl,0,,,\n"
        table.write_bytes(data.draw(damaged(rated)))
    else:
        table, card = None, (MAZES / "lawn.toml").read_text().partition("[brief]")[0]
        (tmp_path / "lawn.toml").write_bytes(data.draw(damaged(card)))
    with suppress(InputError):
        for rating in read_ratings(tmp_path, table):
            assert 0 <= rating.stage <= 4
            assert 1 <= (rating.difficulty or 1) <= 5


@tries(100)
@given(damaged(SHIPPED.read_text()))
def test_calibrated_models(tmp_path, file):
    (tmp_path / "model.json").write_bytes(file)
    with suppress(InputError):
        model = read_model(tmp_path / "model.json").formulas
        features = dict.fromkeys(FEATURES, 1.0)
        assert 0 <= model.stage(features) <= 4
        assert all(1 <= model.difficulty_at(stage, features) <= 5 for stage in range(1, 5))
        assert (model.minutes(features) or 0) >= 0


@tries(200)
@given(tables)
def test_tables(file):
    with suppress(InputError):
        for row in read_table(file):
            assert row.cells[-1].encode()


@tries(200)
@given(damaged("student,day,task,score\na,3,t1,50\na,-2,t2,7.5\nb,10,t1,\n"))
def test_scores(file):
    with suppress(InputError):
        scores = read_scores(file)
        assert all(0 <= score <= 100 and abs(day) < 1000 for _, day, _, score in scores)
        assert set(Cohort.of(read_students(file), scores).students) >= {s.student for s in scores}


@tries(100)
@given(damaged("Student;Outcome\n007;high\n8;Medio\n9;low\n"))
def test_outcomes(file):
    with suppress(InputError):
        outcomes = read_outcomes(file)
        assert list(outcomes) == read_students(file)
        assert set(outcomes.values()) <= {0, 1, 2}
