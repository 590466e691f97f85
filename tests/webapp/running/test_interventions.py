import pytest

from grading.course import Ladder
from tests.webapp.running.helpers import STAFF, change_maze, in_minutes, member_id, progress
from tests.webapp.sites import IDLE, only_stage, solution
from webapp.models import Assignment


def test_an_override_counts_opens_the_next_maze_and_can_be_undone(site, ada, teacher):
    maze = ada.deal()
    ada.submit(maze, IDLE)
    assert progress(site).points == 0
    assert change_maze(teacher, maze, "override", mark="7,5").status_code == 302
    rung = progress(site).rung(0, 1)
    assert (rung.mark, rung.overridden, rung.points, rung.state) == (7500, True, 75, "passed")
    assert "Mark set by staff: 7.5" in ada.get("/courses/logic").text
    change_maze(teacher, maze, "undo")
    assert (progress(site).points, progress(site).rung(0, 2).state) == (0, "locked")


@pytest.mark.parametrize("form", [{"mark": "11"}, {"mark": "-1"}, {"mark": "5", "reason": " "}])
def test_a_wrong_override_comes_back_as_typed(site, ada, teacher, form):
    answer = change_maze(teacher, ada.deal(), "override", **form)
    assert answer.status_code == 422
    assert f'name="mark" value="{form["mark"]}"' in answer.text
    assert not progress(site).rung(0, 1).overridden


def test_the_log_is_translated_and_keeps_text_as_text(site, ada, teacher):
    change_maze(teacher, ada.deal(), "override", mark="9.5", reason="<b>100%</b> hers")
    page = teacher.get(f"{STAFF}/audit?q=100%25", headers={"Accept-Language": "es"}).text
    assert "Cambió la nota del laberinto 0-1 a 9,5<" in page
    assert "&lt;b&gt;100%&lt;/b&gt; hers" in page
    assert "Ada Surname" in page
    assert "hers" not in teacher.get(f"{STAFF}/audit?q=nobody").text


@pytest.mark.parametrize("mazes", ["generated", "designed"])
def test_another_maze_replaces_the_old_one_whose_work_is_kept(site, ada, teacher, mazes):
    site.configure(ladder=only_stage(1), mazes=mazes)
    old = ada.deal(1, 1, 1)
    ada.submit(old, IDLE)
    assert change_maze(teacher, old, "deal", difficulty=1).status_code == 302
    change_maze(teacher, old, "deal", difficulty=1)  # a double click
    work = progress(site).rung(1, 1).work
    assert (work.id, work.attempts) == (old + 1, [])
    assert ada.deal(1, 1, 1) == work.id
    assert [maze["id"] for maze in ada.get("/api/mazes").json] == [work.id]
    with site.session() as db:
        assert len({db.get(Assignment, each).version.text for each in (old, work.id)}) == 2
    assert ada.hand_in(old, "do(move(up)).").status_code == 409
    assert f'"/mazes/{old}"' in teacher.get(f"{STAFF}/students/{member_id(site, 'ada')}").text
    assert "move(none)" in teacher.get(f"/mazes/{old}/history").text


def test_a_pool_with_no_other_maze_changes_nothing(site, ada, teacher):
    site.configure(ladder=only_stage(1, closes=in_minutes(60)))
    maze = ada.deal(1, 1, 1)
    while (answer := change_maze(teacher, maze, "deal")).status_code == 302:
        maze += 1
    assert "no other maze" in answer.text
    assert ada.submit(maze, solution(site.installation, maze))["mark"] == 10_000


def test_dealing_another_maze_says_all_that_it_costs(site, ada, teacher):
    site.configure(ladder=only_stage(1, mazes=2))
    for slot, difficulty in ((1, 3), (2, 5)):
        change_maze(teacher, ada.deal(1, slot, difficulty), "override", mark="10")
    closed = only_stage(1, mazes=2, closes=in_minutes(-5)).stages
    site.configure(ladder=Ladder((*closed, Ladder().stage(2)), unattempted_penalty_percent=20))
    page = teacher.get(f"{STAFF}/students/{member_id(site, 'ada')}").text
    assert "the total goes from 1.150 to 0.520" in page
    assert "is locked until the new one is passed" in page
