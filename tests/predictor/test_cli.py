import json

import pytest
from click.testing import CliRunner

from plman.cli import main
from plman.logs.reading import read_log
from predictor.model import read_model
from tests.builders import CORRIDOR, maze
from tests.predictor.mazes import WINDING


@pytest.fixture
def plman(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(main, line.split())


def test_predict_gives_the_contracted_json_a_plot_and_a_replay(plman, tmp_path):
    (tmp_path / "m.pl").write_bytes(WINDING.replace("\n", "\r\n").encode("utf-16"))
    result = json.loads(plman("predict m.pl --json --plot c.png --log best.log").stdout)
    assert (result["stage"], list(result["difficulty_by_stage"])) == (1, ["1", "2", "3", "4"])
    assert result["difficulty"] == round(result["difficulty_by_stage"]["1"])
    assert result["curves"]["neat"]["easiness"][-1] == 1
    assert (tmp_path / "c.png").read_bytes().startswith(b"\x89PNG")
    assert read_log(tmp_path / "best.log").game.outcome == "won"


def test_a_maze_that_does_not_load_gets_its_line(plman, tmp_path):
    (tmp_path / "m.pl").write_text("num_dots(1).\nmap([[a] [b]]).\n")
    result = plman("predict m.pl --json --workers 1")
    assert (result.exit_code, json.loads(result.stdout)["fault"]) == (1, "maze")
    assert "line 2" in result.stdout


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("predict none.pl", "Cannot read the maze"),
        ("predict m.pl --plot m.pl", "ends in one of"),
        ("predict m.pl --plot no/c.png", "no folder"),
        ("predict m.pl --log m.pl", "would replace the program"),
        ("predict m.pl --model m.pl", "is not a model"),
        ("calibrate . --out m.pl", "is not a model"),
        ("calibrate . --out model.json --workers 1", "at least 8 different mazes"),
    ],
)
def test_a_mistake_is_refused_and_loses_nothing(plman, tmp_path, line, complaint):
    (tmp_path / "m.pl").write_text(CORRIDOR)
    (tmp_path / "ratings.csv").write_text("maze,stage,difficulty\nm.pl,1,1")
    result = plman(line)
    assert (result.exit_code, (tmp_path / "m.pl").read_text()) == (1, CORRIDOR)
    assert complaint in result.stderr


def test_calibrate_fits_a_model_that_predict_uses(plman, tmp_path):
    rows = ["maze,stage,difficulty"]
    for gaps in range(10):
        (tmp_path / f"{gaps}.pl").write_text(maze("#@." + " ." * gaps + "#"))
        rows.append(f"{gaps}.pl,2,{1 + gaps // 2}")
    (tmp_path / "ratings.csv").write_text("\n".join(rows))
    table = plman("calibrate . --out own.json --effort 0.01 --credit Us --compare").stdout
    assert "Curves alone" in table
    assert read_model(tmp_path / "own.json").credit == "Us"
    result = json.loads(plman("predict 9.pl --model own.json --json").stdout)
    assert (result["stage"], result["student_minutes"]) == (2, None)
    assert result["difficulty"] >= 4


def test_a_maze_that_raises_in_play_still_gets_its_prediction_and_log(plman, tmp_path):
    rule = "tick(_) :- playerStats(get(remaining_dots(3))), nothing."
    init = "createGameEntity(x, object, 0, 0, active, tick, 0)"
    (tmp_path / "m.pl").write_text(maze("########", "#@.....#", "########", init=init, extra=rule))
    result = json.loads(plman("predict m.pl --json --log best.log --workers 1").stdout)
    assert (result["won"], len(result["maze_errors"])) == (False, 1)
    assert "winning plan: about" not in " ".join(result["reasons"])
    assert read_log(tmp_path / "best.log").game.dots_eaten == 2
    assert plman("-r best.log -n").exit_code == 0
