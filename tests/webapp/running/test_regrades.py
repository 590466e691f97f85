import pytest
from msgspec import structs
from sqlalchemy import func, select

from grading.course import Allowance, Ladder
from grading.rules import Penalties
from plman.errors import SandboxError
from tests.webapp.running.helpers import STAFF, WHY, form_in, member_id, progress
from tests.webapp.sites import IDLE, RIGHT, only_stage
from webapp.jobs import Lane, task
from webapp.models import Assignment, Grading, Job, MazeVersion, Member, RegradeResult, utc_now
from webapp.people import personal_data
from webapp.running import regrading

PAGE = f"{STAFF}/regrade"
WARNED = "do(move(right)) :- see(normal, up, Unused).\n"


def warnings_cost(site, cost):
    rules = structs.replace(Ladder().stage(0).rules, penalties=Penalties(warning=cost))
    site.configure(ladder=only_stage(0, rules=rules))


def preview(teacher, scope="course", **form):
    teacher.post(PAGE, data={"scope": scope, **form})
    teacher.site.work()
    return teacher.get(PAGE)


def decide(teacher, page, action="apply", **form):
    answer = teacher.post(f"{PAGE}/decide", data=form_in(page) | WHY | {"action": action, **form})
    teacher.site.work()
    return answer


def count(site, table):
    with site.session() as db:
        return db.scalar(select(func.count(table.id)))


def revise(site, maze, edit):
    """A new published version of the assignment's maze. Returns the maze's id."""
    with site.session.begin() as db:
        old = db.get(Assignment, maze).version
        db.add(MazeVersion(maze=old.maze, text=edit(old.text), stories=old.stories))
        return old.maze_id


def test_nothing_changes_until_the_preview_is_applied(site, ada, teacher):
    warnings_cost(site, 5000)
    maze = ada.deal()
    url = ada.submit(maze, WARNED)["url"]
    warnings_cost(site, 0)
    page = preview(teacher, "stage-0")
    assert "Students who gain points: 1." in page.text
    assert progress(site).points == 50
    decide(teacher, page)
    decide(teacher, page)  # a double click
    assert (progress(site).points, ada.get(url).json["mark"]) == (100, 10_000)
    assert (count(site, Grading), count(site, RegradeResult)) == (2, 0)
    assert "Regraded stage 0" in teacher.get(f"{STAFF}/audit").text


@pytest.mark.parametrize(("lowers", "after"), [(None, (100, "open")), ("yes", (50, "locked"))])
def test_it_lowers_and_relocks_only_when_told_to(site, ada, teacher, lowers, after):
    warnings_cost(site, 0)
    ada.submit(ada.deal(), WARNED)
    warnings_cost(site, 5000)
    page = preview(teacher)
    assert "Students who will find an open maze locked: 1." in page.text
    decide(teacher, page, **({"lowers": lowers} if lowers else {}))
    assert (progress(site).points, progress(site).rung(0, 2).state) == after


def test_a_preview_that_is_out_of_date_can_only_be_discarded(site, ada, teacher):
    ada.submit(ada.deal(), WARNED)
    warnings_cost(site, 0)
    page = preview(teacher)
    assert "Another regrade is open" in preview(teacher).text
    warnings_cost(site, 100)
    assert decide(teacher, page).status_code == 422
    decide(teacher, page, "discard")
    assert (progress(site).rung(0, 1).mark, count(site, RegradeResult)) == (9750, 0)


def test_a_student_can_be_exported_and_erased_while_a_preview_is_open(site, ada, teacher):
    ada.submit(ada.deal(), WARNED)
    warnings_cost(site, 5000)
    preview(teacher)
    with site.session.begin() as db:
        student = db.get(Member, member_id(site, "ada"))
        student.allowances = {0: Allowance(until=utc_now())}
        db.flush()
        assert personal_data.export(db, student)
        personal_data.erase(db, student)
    assert "Students who lose points: 0." in teacher.get(PAGE).text


def test_late_work_stays_late(site, ada, teacher):
    site.configure(ladder=only_stage(0, closes=utc_now()))
    ada.submit(ada.deal(), WARNED)
    rules = structs.replace(Ladder().stage(0).rules, penalties=Penalties(warning=0))
    site.configure(ladder=only_stage(0, closes=progress(site).stages[0].stage.closes, rules=rules))
    decide(teacher, preview(teacher))
    assert (progress(site).rung(0, 1).work.best, progress(site).points) == (10_000, 0)


def test_students_move_to_a_fixed_maze_and_what_failed_gets_its_mark(site, ada, teacher):
    maze = ada.deal()
    with site.session.begin() as db:
        version = db.get(Assignment, maze).version
        good, version.text = version.text, "initMap :- ("
    assert ada.submit(maze, RIGHT)["state"] == "failed"
    scope = f"maze-{revise(site, maze, lambda _broken: good)}"
    unmoved = preview(teacher, scope)
    assert "whose maze failed" in unmoved.text
    decide(teacher, unmoved, "discard")
    page = preview(teacher, scope, moves="on")
    since = ada.submit(maze, WARNED)["url"]
    decide(teacher, page)
    assert (progress(site).points, ada.get(since).json["mark"]) == (100, 9750)
    assert "could not be marked" not in teacher.get(PAGE).text


def test_a_mark_that_is_kept_is_replayed_as_it_was_played(site, ada, teacher):
    maze = ada.deal()
    first = ada.submit(maze, RIGHT)
    revise(site, maze, lambda text: text.replace("initMap :-", "initMap :- addSolidObject('.'),"))
    decide(teacher, preview(teacher, moves="on"))
    assert ada.ask(maze, "try", source=RIGHT).json["mark"] < 10_000
    site.configure(
        ladder=only_stage(0, rules=structs.replace(Ladder().stage(0).rules, max_moves=1))
    )
    replay = ada.ask(maze, "try", source=RIGHT, run=0, submission=first["id"]).json
    assert replay["mark"] == ada.get(first["url"]).json["mark"] == 10_000
    bob = site.visitor("bob")
    assert bob.ask(bob.deal(), "try", source=IDLE, run=0, submission=first["id"]).status_code == 404


def test_other_slow_jobs_get_in_between(site, ada, teacher, monkeypatch):
    maze = ada.deal()
    for source in (IDLE, RIGHT):
        ada.submit(maze, source)
    monkeypatch.setattr(regrading, "ROWS_AT_A_TIME", 1)
    teacher.post(PAGE, data={"scope": "course"})
    with site.session.begin() as db:
        task("look for unprepared exams", Lane.SLOW)(print).start(db, None)
    site.jobs.run_next()
    site.jobs.run_next()
    with site.session() as db:
        assert db.scalar(select(Job).filter_by(task="look for unprepared exams")).finished_at
    assert count(site, RegradeResult) == 1


def test_a_fault_of_the_system_changes_no_mark(site, ada, teacher, monkeypatch):
    def fail(*_arguments):
        raise SandboxError("out of order")

    ada.submit(ada.deal(), RIGHT)
    monkeypatch.setattr(regrading, "assess", fail)
    decide(teacher, preview(teacher), lowers="yes")
    assert (progress(site).points, count(site, Grading)) == (100, 1)
