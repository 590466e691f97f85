"""The simulated class, as the site stores it."""

from datetime import timedelta
from random import Random

from msgspec import structs
from sqlalchemy import func, select

from grading.course import Ladder
from grading.ladder import State
from predictor.simulation import Settings
from webapp.accounts import user_with_password
from webapp.demo import prepare_demo, simulate_class
from webapp.installation import Installation
from webapp.job_runner import JobRunner
from webapp.models import Course, Grading, Maze, Member, Submission, User, utc_now
from webapp.people.links import awaits_invitation, may_link
from webapp.simulated.loading import add_class
from webapp.simulated.teaching import teach
from webapp.standing import progress_of_all, students_of

SHORT = Ladder(stages=Ladder().stages[:2])


def test_a_simulated_class_obeys_the_ladder_and_its_programs_earn_their_marks(
    site, sandboxes, teacher
):
    site.configure(ladder=SHORT)
    with site.session.begin() as db:
        course = db.scalar(select(Course))
        truth = add_class(db, sandboxes, course, 40, Settings(weeks=1))
    with site.session() as db:
        students = students_of(db, course)
        assert len(students) == len(truth) == 40
        assert {student.group.name for student in students} == {"Lab A", "Lab B"}
        assert not any(each.user.password_hash or each.user.email for each in students)
        issuer = db.scalar(select(User).filter_by(login="teacher"))
        assert not any(may_link(issuer, each) or awaits_invitation(each) for each in students)
        for progress in progress_of_all(db, course, students).values():
            dealt = [rung.state for _, rung in progress.rungs() if rung.work]
            assert set(dealt[:-1]) <= {State.PASSED}
        latest = db.scalar(select(func.max(Submission.received_at)))
        assert utc_now() - timedelta(hours=1) < latest <= utc_now()
        sample = Random(1).sample(db.scalars(select(Grading)).all(), 40)
        again = [Grading(submission_id=each.submission_id) for each in sample]
        db.add_all(again)
        db.commit()
    site.work()
    with site.session() as db:
        remarked = [db.get(Grading, each.id) for each in again]
    assert [(g.mark, g.clauses) for g in remarked] == [(g.mark, g.clauses) for g in sample]
    assert len({grading.mark for grading in sample}) > 3
    for page in ("staff", "leaderboard"):
        assert "Simulated class" in teacher.get(f"/courses/logic/{page}").text


def test_the_demo_adds_its_class_once(tmp_path, sandboxes):
    installation = Installation.create(tmp_path)
    jobs = JobRunner(installation, sandboxes, [simulate_class])
    for students in (3, 5):
        with installation.session() as db:
            prepare_demo(db, students)
            course = db.scalar(select(Course))
            course.settings = structs.replace(course.settings, ladder=Ladder(SHORT.stages[:1]))
            db.commit()
        assert jobs.run_next() == (students == 3)
        with installation.session() as db:
            assert db.scalar(select(func.count(Member.id))) == 3 + 3


def test_the_demos_teacher_has_something_on_each_page(site, teacher, sandboxes):
    site.configure(mazes="generated", ladder=SHORT)
    with site.session.begin() as db:
        course = db.scalar(select(Course))
        add_class(db, sandboxes, course, 5)
        teach(db, course, db.scalar(select(User).filter_by(login="teacher")))
        played = db.scalar(select(Maze.id).where(Maze.name.startswith("simulated-")))
    for page, text in {
        f"mazes/{played}": "How students did",
        "exams": "Everyone gets this maze",
        "extensions": "30 extra minutes",
        "audit": "Set the mark",
        "regrade": "<progress",
    }.items():
        assert text in teacher.get(f"/courses/logic/staff/{page}").text


def test_the_administrator_is_shut_out_of_a_demo_that_other_machines_reach(tmp_path):
    with Installation.create(tmp_path).session() as db:
        password = prepare_demo(db, is_local=True)["admin"]
        assert user_with_password(db, "admin", password).is_admin
        assert "admin" not in prepare_demo(db, is_local=False)
        assert not user_with_password(db, "admin", password)
