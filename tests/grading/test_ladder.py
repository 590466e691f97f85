from datetime import UTC, datetime, timedelta

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from grading.achievements import achievements
from grading.course import PRESETS, Allowance, Ladder, exam, replayable_runs
from grading.ladder import Attempt, Work, progress, refusal
from grading.rules import STAGES

START = datetime(2030, 1, 1, tzinfo=UTC)
ALICANTE = PRESETS["alicante"]


def at(minutes):
    return START + timedelta(minutes=minutes)


def work(stage, slot, difficulty, *marks):
    """With an attempt at minutes 0, 10, 20..."""
    return Work(stage, slot, difficulty, [Attempt(at(10 * n), m) for n, m in enumerate(marks)])


def stage_1(ladder=ALICANTE, **dates):
    return structs.replace(ladder, stages=(structs.replace(ladder.stage(1), **dates),))


TUTORIALS = [work(0, slot, 0, 10_000) for slot in range(1, 6)]


def test_a_new_student_has_one_open_rung_and_the_dearest_mazes_on_offer():
    new = progress(Ladder(), [], START)
    assert [rung.state for _, rung in new.rungs()] == ["open"] + ["locked"] * 13
    assert (new.points, new.on_offer) == (0, 500 + 1700 + 2550 + 4153 + 2475)


@pytest.mark.parametrize(("mark", "state"), [(None, "locked"), (7499, "locked"), (7500, "open")])
def test_the_pass_mark_opens_the_next_maze(mark, state):
    assert progress(Ladder(), [work(0, 1, 0, mark)], START).rung(0, 2).state == state


def test_points_come_from_the_best_mark_and_a_difficulty_is_picked_once():
    standing = progress(Ladder(), [*TUTORIALS, work(1, 1, 5, 3000, 8000, 0)], START)
    assert standing.points == 500 + 520
    assert standing.stages[1].on_offer == 130 + 550 + 500
    assert standing.next_step(START)[1].choices == [1, 2, 3, 4]


def test_late_work_opens_the_next_maze_and_leaves_the_points_alone():
    ladder = stage_1(Ladder(), closes=at(0))
    standing = progress(ladder, [work(1, 1, 3, 5000, 10_000)], at(60))
    assert (standing.points, standing.on_offer, standing.rung(1, 2).state) == (250, 0, "open")


def test_a_stage_is_locked_until_it_opens():
    ladder = stage_1(opens=at(5))
    assert [progress(ladder, [], at(m)).rung(1, 1).state for m in (4, 5)] == ["locked", "open"]


def test_a_maze_left_without_a_submission_costs_a_quarter_once_the_stage_closes():
    ladder, works = stage_1(closes=at(60)), [work(1, 1, 1, 10_000), work(1, 2, 2, 10_000)]
    assert progress(ladder, works, at(60)).points == 800
    assert progress(ladder, works, at(61)).points == 600
    assert progress(ladder, [*works, work(1, 3, 3, 0)], at(61)).points == 800


def test_alicante_spaces_submissions_and_allows_three_after_a_pass():
    assert refusal(ALICANTE, work(1, 1, 1, 0), at(9)).until == at(10)
    assert refusal(ALICANTE, work(1, 1, 1, 0), at(10)) is None
    assert refusal(ALICANTE, work(1, 1, 1, 0, 0, 7500, 0, 0), at(99)) is None
    assert refusal(ALICANTE, work(1, 1, 1, 0, 7500, 0, 0, 0), at(99)).reason == "none_left"
    assert refusal(ALICANTE, work(1, 1, 1, None, None, None, None), at(99)).reason == "none_left"
    assert refusal(Ladder(), work(1, 1, 1, *[10_000] * 9), at(80)) is None


def test_an_exam_is_open_to_all_between_its_dates():
    ladder = Ladder(stages=(*Ladder().stages, exam(at(0), at(90), 2, 3, worth=2000)))
    for works in ([], [work(6, 1, 3, 2000)]):
        steps = [progress(ladder, works, now).next_step(now) for now in map(at, (-1, 0, 91))]
        assert [stage.number for stage, _ in steps] == [0, 6, 0]
    assert refusal(ladder, work(6, 1, 3), at(91)).reason == "closed"


def test_a_third_of_the_runs_can_be_replayed():
    assert [replayable_runs(STAGES[stage]) for stage in range(5)] == [1, 1, 2, 5, 9]


def test_a_ladder_is_the_same_after_json():
    assert msgspec.json.decode(msgspec.json.encode(ALICANTE), type=Ladder) == ALICANTE


@pytest.mark.parametrize(
    ("done", "earned"),
    [
        (work(1, 1, 5, 7000), set()),
        (work(1, 1, 4, 7500, 0), {"first_steps", "daring"}),
        (work(1, 1, 1, 4999, 10_000), {"first_steps", "comeback", "clean_run"}),
        (work(1, 1, 1, 8000, 10_000), {"first_steps", "polish", "clean_run"}),
        (
            Work(1, 1, 1, [Attempt(START, 10_000, 5), Attempt(START, 10_000, 4)]),
            {"first_steps", "clean_run", "fewer_rules"},
        ),
    ],
)
def test_achievements(done, earned):
    assert achievements(Ladder(), [done]) == earned


def test_an_override_counts_as_on_time_and_a_low_one_keeps_the_pass():
    ladder = stage_1(closes=at(-1), mazes=2)
    works = [
        structs.replace(work(1, 1, 1, 10_000), override=0),
        structs.replace(work(1, 2, 2), override=8000),
    ]
    standing = progress(ladder, works, at(60))
    assert [(r.mark, r.state) for _, r in standing.rungs()] == [(0, "passed"), (8000, "passed")]
    assert standing.points == 360


MINUTES = st.integers(-10, 60)


@given(
    marks=st.lists(st.lists(st.integers(0, 10_000), max_size=5), max_size=3),
    closes=st.none() | MINUTES,
    until=st.none() | MINUTES,
    extra=st.integers(0, 30),
    now=MINUTES,
)
def test_an_extension_only_helps_wherever_the_deadline_is_moved(marks, closes, until, extra, now):
    ladder = stage_1(closes=None if closes is None else at(closes))
    extended = ladder.allowing({1: Allowance(None if until is None else at(until), extra)})
    works = [work(1, slot, slot, *each) for slot, each in enumerate(marks, start=1)]
    assert progress(extended, works, at(now)).points >= progress(ladder, works, at(now)).points


def test_a_sitting_moves_an_exam_and_keeps_its_length_and_extra_time():
    own = exam(at(0), at(90), 2, 3, 2000).allowing(Allowance(extra_minutes=20, sitting=at(200)))
    assert (own.opens, own.closes) == (at(200), at(310))


def test_a_preset_keeps_the_dates_and_the_exams():
    final = exam(at(0), at(90), 2, 3, 2000)
    mine = Ladder(stages=(*stage_1(closes=at(5), mazes=1).stages, final)).under(ALICANTE)
    assert (mine.stage(1).closes, mine.stage(1).mazes, mine.stages[-1]) == (at(5), 3, final)
    assert mine.unattempted_penalty_percent == 25
