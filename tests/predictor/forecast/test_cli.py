import csv

import pytest
from click.testing import CliRunner

from plman.cli import main
from predictor.forecast.cohort import OUTCOMES, Score
from tests.predictor.forecast.classes import made_up

OUTCOME_OF, PAST_SCORES = made_up(80)
STUDENTS, SCORES = made_up(30, seed=1)


@pytest.fixture
def run(tmp_path):
    def run(week=5, students=STUDENTS, scores=SCORES, past=PAST_SCORES, outcomes=OUTCOME_OF):
        tables = {
            "students": [["student"], *([name] for name in students)],
            "scores": [Score._fields, *scores],
            "past-scores": [Score._fields, *past],
            "past-outcomes": [
                ("student", "outcome"),
                *((s, OUTCOMES[o]) for s, o in outcomes.items()),
            ],
        }
        for name, rows in tables.items():
            with (tmp_path / name).open("w", newline="") as file:
                csv.writer(file).writerows(rows)
        options = [f"--{name}={tmp_path / name}" for name in tables]
        return CliRunner().invoke(main, ["forecast", f"--week={week}", *options])

    return run


def test_a_row_for_each_student_in_their_order(run):
    heading, *rows = csv.reader(run(students=["absent", *STUDENTS, "=1+1"]).stdout.splitlines())
    assert heading == ["student", "high", "middle", "low"]
    assert [row[0] for row in rows] == ["absent", *STUDENTS, "'=1+1"]
    assert all(sum(map(float, row[1:])) == pytest.approx(1) for row in rows)
    assert float(rows[0][3]) > 0.7


def test_no_forecast_can_see_a_later_week(run):
    def until_day_35(scores):
        return [score for score in scores if score.day < 35]

    def and_on(day, scores):
        """In another order, and with new tries at an old task and at a new one."""
        more = [Score(f"s{n}", day, task, 3 * n) for n in range(20) for task in ("a", "t0")]
        return [*more, *reversed(scores)]

    blind = run(scores=until_day_35(SCORES), past=until_day_35(PAST_SCORES)).stdout
    assert run(scores=and_on(35, SCORES), past=and_on(35, PAST_SCORES)).stdout == blind
    assert run(scores=and_on(34, SCORES)).stdout != blind
    assert run(past=and_on(34, PAST_SCORES)).stdout != blind


def test_students_that_the_files_do_not_share_are_reported(run):
    assert "left out 1 not in" in run(past=[*PAST_SCORES, Score("S1", 1, "t0", 50)]).stderr
    assert "is not among the students" in run(scores=[Score("S1", 1, "t0", 50)]).stderr
    assert "everyone gets the past shares" in run(past=[]).stderr
    refused = run(outcomes={"stranger": 0})
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "No student with a score has an outcome" in refused.stderr


def test_a_student_is_compared_with_the_whole_class_whoever_is_asked_about(run):
    with_scores = sorted({score.student for score in SCORES if score.day < 35})
    whole_class = run(students=with_scores).stdout.splitlines()
    assert run(students=with_scores[:2]).stdout.splitlines() == whole_class[:3]


def test_a_slip_in_a_later_week_stops_nothing(run):
    assert run(scores=[*SCORES, Score("s1", 200, "t", "NP")]).exit_code == 0


def test_a_fault_names_its_file(run):
    assert "past-scores: Row 2: the score is" in run(past=[Score("s1", 1, "t", "ten")]).stderr
