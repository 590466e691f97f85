"""Levels, recommendations and re-rating, on a small made-up class."""

import re
import subprocess
import sys

import pytest
from msgspec import structs
from sqlalchemy import event, select

from plman.mazes.catalogue import shipped_mazes
from predictor.model import read_model
from tests.webapp.sites import only_stage
from webapp.accounts import enrol, new_user
from webapp.learners.levels.class_model import predictor_for
from webapp.learners.levels.kinds import Kind, moved_kinds, order_for
from webapp.learners.levels.learning import learn_levels, watch_levels
from webapp.learners.levels.results import results_of, version_key
from webapp.models import (
    Assessment,
    Assignment,
    AuditEntry,
    Course,
    Grading,
    GradingState,
    Job,
    KindRating,
    LabGroup,
    Maze,
    MazeVersion,
    Member,
    Role,
    Story,
    Submission,
    User,
    utc_now,
)
from webapp.people.courses import copy_course
from webapp.standing import progress_of, students_of, touch
from webapp.stocking import stock

PAGE = "/courses/logic/staff/levels"
RATINGS = f"{PAGE}/ratings"


def new_maze(db, course, name, difficulty, kind=None):
    maze = Maze(course_id=course.id, name=name, stage=1, difficulty=difficulty, kind=kind)
    maze.in_pool = not kind
    maze.versions = [MazeVersion(text=name, stories={"en": Story(name.title())})]
    db.add(maze)
    return maze.versions[0]


def add_pass(db, member, slot, version, minutes):
    maze = version.maze
    assignment = Assignment(
        member=member, stage=maze.stage, slot=slot, difficulty=maze.difficulty, version=version
    )
    work = {"received_at": utc_now(), "rule": "do", "source": "", "seconds_worked": minutes * 60}
    done = Grading(state=GradingState.DONE, mark=10_000)
    db.add(Submission(assignment=assignment, gradings=[done], **work))


def teach(site, kind=None, plays_like=4):
    """Thirty students, from slow to quick, pass four mazes. "Trap" is rated 2 and plays like 4."""
    site.configure(ladder=only_stage(1, mazes=6), mazes="generated" if kind else "designed")
    with site.session.begin() as db:
        course = db.scalar(select(Course))
        groups = [LabGroup(course=course, name=name) for name in "AB"]
        fair = {new_maze(db, course, f"fair {level}", level): level for level in (1, 3, 5)}
        trap = new_maze(db, course, "trap", 2, kind)
        for n in range(30):
            member = enrol(db, course, new_user(f"s{n}", f"Pupil {n}"), Role.STUDENT, groups[n % 2])
            for slot, (version, level) in enumerate({**fair, trap: plays_like}.items(), start=1):
                add_pass(db, member, slot, version, 100 * 1.4**level * 0.95**n)
            touch(db, [member.id])
        watch_levels.start(db, None)
    site.work()
    return Kind(1, kind, 2).key if kind else version_key(trap)


def points(site):
    with site.session() as db:
        return [progress_of(db, each).points for each in students_of(db, db.scalar(select(Course)))]


def orders(site, difficulty):
    """The recipes and the puzzles that stage 1 generates at that difficulty."""
    with site.session() as db:
        made = (order_for(db, 1, 1, difficulty, seed) for seed in range(100))
        return {(recipe, kind) for recipe, kinds in made for kind in kinds}


def accept(teacher, subject, difficulty):
    form = {"subject": subject, "difficulty": difficulty}
    return teacher.post(RATINGS, data=form, follow_redirects=True).text


def test_a_new_course_says_why_it_has_no_levels(site, teacher, ada):
    site.configure(ladder=only_stage(1))
    teacher.post(f"{PAGE}/refresh")
    site.work()
    assert all("nothing to go by" in teacher.get(page).text for page in (PAGE, RATINGS))
    assert "recommend" not in ada.get("/courses/logic").text


def test_the_picker_recommends_by_level_and_the_student_still_chooses(site):
    teach(site)
    site.configure(ladder=structs.replace(only_stage(1, mazes=6), distinct_difficulties=False))
    slow, quick = site.logged_in("s0"), site.logged_in("s29")
    assert "We recommend difficulty 1" in slow.get("/courses/logic").text
    assert "We recommend difficulty 5" in quick.get("/courses/logic").text
    assert slow.deal(stage=1, slot=5, difficulty=5)


def test_staff_see_the_levels_of_their_own_students(site, teacher):
    teach(site)
    everyone = re.findall(r"Pupil (\d+)", teacher.get(PAGE).text)
    assert (len(everyone), everyone[0]) == (30, "0")
    assistant = site.visitor("helper", role=Role.ASSISTANT, group="A")
    assert sorted(map(int, re.findall(r"Pupil (\d+)", assistant.get(PAGE).text))) == [
        *range(0, 30, 2)
    ]
    best = re.search(r'href="(\S+)">Pupil 29', teacher.get(f"{PAGE}?level=10").text)[1]
    assert "Ability level 10 of 10" in teacher.get(best).text


def test_a_class_is_studied_again_only_when_it_has_done_something(site):
    teach(site)
    with site.session.begin() as db:
        watch_levels.start(db, None)
    site.work()
    with site.session() as db:
        assert db.scalar(select(Job.asked).filter_by(task=learn_levels.name)) == 1


def test_an_accepted_rating_changes_what_is_dealt_and_no_points(site, teacher, ada):
    trap, before = teach(site), points(site)
    assert re.findall(r"Rated \d, but it plays like \d", teacher.get(RATINGS).text) == [
        "Rated 2, but it plays like 4"
    ]
    assert "no longer stands" in accept(teacher, trap, 5)
    assert "is now dealt at difficulty 4" in accept(teacher, trap, 4)
    assert "no longer stands" in accept(teacher, trap, 4)
    site.work()
    assert points(site) == before and max(before) > 0
    assert "No change is suggested" in teacher.get(RATINGS).text
    with site.session.begin() as db:
        assert db.scalar(select(AuditEntry)).details == {"maze": "trap", "old": "2", "new": "4"}
        for other in db.scalars(select(Maze).filter_by(difficulty=4).where(Maze.name != "trap")):
            other.in_pool = False
    dealt = ada.deal(stage=1, difficulty=4)
    with site.session() as db:
        assert db.get(Assignment, dealt).version.maze.name == "trap"


def test_an_accepted_kind_is_generated_at_its_new_difficulty_only(site, teacher, ada):
    trap, before = teach(site, kind="plate"), points(site)
    accept(teacher, trap, 4)
    site.work()
    assert points(site) == before

    assert (2, "plate") in orders(site, 4) - orders(site, 2) and len(orders(site, 2)) == 5
    with site.session.begin() as db:
        for _recipe, puzzle in orders(site, 4) - {(2, "plate")}:
            db.add(KindRating(course_id=1, stage=1, puzzle=puzzle, recipe=4, difficulty=5))
    dealt = ada.deal(stage=1, difficulty=4)
    with site.session() as db:
        assignment = db.get(Assignment, dealt)
        maze = assignment.version.maze
        assert (assignment.difficulty, maze.difficulty, maze.kind) == (4, 2, "plate")
    assert "has to stay there" in accept(teacher, trap, 2)
    accept(teacher, Kind(1, "patrol", 4).key, 4)
    accept(teacher, trap, 2)
    assert (2, "plate") in orders(site, 2) and orders(site, 4) == {(4, "patrol")}


@pytest.mark.parametrize("kind", [None, "plate"])
def test_a_maze_near_a_border_is_dealt_on_both_sides(site, teacher, kind):
    trap = teach(site, kind, plays_like=3.65)
    assert "no longer stands" in accept(teacher, trap, 4)
    assert "now dealt at difficulty 3–4" in accept(teacher, trap, "3–4")
    with site.session.begin() as db:
        for other in db.scalars(select(Maze).where(Maze.name != "trap")):
            other.in_pool = False
    for difficulty in (2, 3, 4, 5):
        if kind:
            dealt = (2, kind) in orders(site, difficulty)
        else:
            dealt = site.visitor(f"new{difficulty}").deal(stage=1, difficulty=difficulty)
        assert bool(dealt) == (difficulty in (3, 4))


def test_the_last_maze_of_a_difficulty_stays(site, teacher):
    trap = teach(site)
    with site.session.begin() as db:
        for maze in db.scalars(select(Maze).filter_by(stage=1, difficulty=2)):
            maze.in_pool = maze.name == "trap"
    assert "Publish another maze there first" in teacher.get(RATINGS).text
    accept(teacher, trap, 4)
    with site.session() as db:
        assert db.scalar(select(Maze.difficulty).filter_by(name="trap")) == 2


def test_next_years_course_keeps_the_accepted_kinds(site, teacher):
    accept(teacher, teach(site, kind="plate"), 4)
    with site.session.begin() as db:
        actor = db.scalar(select(User).filter_by(login="teacher"))
        copy = copy_course(db, actor, db.scalar(select(Course)), "Next year", None)
        assert moved_kinds(db, copy.id) == {Kind(1, "plate", 2): (4,)}


def test_restocking_keeps_an_accepted_rating(site):
    with site.session.begin() as db:
        maze = db.scalar(select(Maze).filter_by(stage=1, difficulty=1))
        maze.difficulty = 3
        stock(db, db.scalar(select(Course)), shipped_mazes())
        assert maze.difficulty == 3


def test_accepted_ratings_and_working_times_adjust_the_predictor(site, teacher):
    trap, shipped = teach(site), read_model().formulas
    with site.session.begin() as db:
        version = db.scalar(select(MazeVersion).filter_by(text="trap"))
        version.assessment = Assessment(features=shipped.difficulty[1].centres)
    accept(teacher, trap, 4)
    site.work()
    with site.session() as db:
        own = predictor_for(db, 1).formulas
    error = 4 - shipped.difficulty[1].intercept
    assert own.difficulty[1].intercept - shipped.difficulty[1].intercept == pytest.approx(error / 4)
    assert own.log_minutes[1].intercept > shipped.log_minutes[1].intercept + 0.5
    assert "The predictor in this course" in teacher.get(RATINGS).text


def test_one_students_results_are_found_without_reading_the_classs(site, ada):
    queries = []
    event.listen(
        site.installation.engine, "before_cursor_execute", lambda *a: queries.append(a[2:4])
    )
    with site.session() as db:
        results_of(db, db.scalar(select(Course)), Member.id == 1)
        if db.get_bind().dialect.name != "sqlite":
            pytest.skip("It reads SQLite's plans")
        explain = db.connection().exec_driver_sql
        plans = [explain(f"EXPLAIN QUERY PLAN {sql}", values).all() for sql, values in queries[1:]]
    assert len(plans) == 3 and not re.search(r"SCAN|\(state=", str(plans))


def test_the_picker_needs_no_heavy_library():
    check = "import sys, webapp.learners.levels.students; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
