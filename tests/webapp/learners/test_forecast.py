import io
import random
import re
from datetime import UTC, date, datetime, time, timedelta

import pytest
from sqlalchemy import func, select

from predictor.forecast import features
from predictor.forecast.cohort import HIGH, LOW, MIDDLE
from tests.webapp.sites import new_course
from webapp.accounts import enrol, new_user
from webapp.learners.forecast import outlook, setup, weekly
from webapp.learners.forecast.history import History, outcomes_of
from webapp.learners.questionnaire import QUESTIONS
from webapp.models import (
    Assignment,
    Course,
    ForecastWeek,
    Grading,
    GradingState,
    MazeVersion,
    Member,
    PastCohort,
    Questionnaire,
    Role,
    StudentForecast,
    Submission,
    User,
    utc_now,
)
from webapp.simulated.past_cohort import add_past_cohort
from webapp.standing import touch

PAGE, SETUP = "/courses/logic/staff/forecast", "/courses/logic/staff/forecast/setup"
THRESHOLDS = {"high": "0,48", "middle": "0.3"}
LAST_YEAR = datetime(2021, 9, 6, 12, tzinfo=UTC)  # a Monday
DAY = timedelta(days=1)


def course_named(db, slug):
    return db.scalar(select(Course).filter_by(slug=slug))


def graded(at, mark):
    return Grading(state=GradingState.DONE, finished_at=at, mark=mark)


def hand_in(db, member, slot, at, mark):
    where = {"member_id": member.id, "stage": 0, "slot": slot}
    assignment = db.scalar(select(Assignment).filter_by(**where)) or Assignment(
        **where, difficulty=0, version_id=db.scalar(select(func.min(MazeVersion.id))), dealt_at=at
    )
    gradings = [graded(at, mark)]
    db.add(
        Submission(assignment=assignment, received_at=at, rule="do", source="", gradings=gradings)
    )


def join(db, course, login, at):
    member = enrol(db, course, new_user(login, login.title()), Role.STUDENT)
    member.joined_at = at
    db.flush()
    return member


def fill(db, course, start):
    """Of 30 students, a third stop after one tutorial, and a third get every 10."""
    luck = random.Random(course.slug)
    for n in range(30):
        member = join(db, course, f"{course.slug}{n:02}", start - DAY)
        db.add(Questionnaire(member_id=member.id, answered_at=start, choices=(n % 3 - 1, 0, 1, 0)))
        for slot in range(1, 2 if n % 3 == 0 else 6):
            mark = 10_000 if n % 3 == 2 else luck.randrange(7500, 9000)
            hand_in(db, member, slot, start + (2 * (slot - 1) + luck.random() / 4) * DAY, mark)


@pytest.fixture
def start():
    return datetime.combine(utc_now().date(), time(12), UTC) - 17 * DAY


@pytest.fixture
def classes(site, teacher, start):
    """This course is in its third week, and the teacher taught a finished one."""
    with site.session.begin() as db:
        old = new_course(db, "old")
        enrol(db, old, db.scalar(select(User).filter_by(login="teacher")), Role.TEACHER)
        fill(db, old, LAST_YEAR)
        fill(db, course_named(db, "logic"), start)
    assert teacher.post(SETUP, data=THRESHOLDS | {"starts_on": start.date()}).status_code == 302


def remade(site):
    """Each week's forecast, made afresh."""
    with site.session.begin() as db:
        course = course_named(db, "logic")
        setup.revise(db, course)
        weekly.forecast_course.start(db, course.id, course=course.id)
    site.work()
    with site.session() as db:
        weeks = {week.number: [week.validation] for week in db.scalars(select(ForecastWeek))}
        for row in db.scalars(select(StudentForecast).order_by(StudentForecast.member_id)):
            weeks[row.week.number].append((row.member_id, row.high, row.low, row.reasons))
        return weeks


def test_no_forecast_can_see_a_later_week(site, teacher, classes, start):
    teacher.post(f"{SETUP}/courses", data={"course": "old"})
    before = remade(site)
    with site.session.begin() as db:
        for slug, later in (("logic", start + 7 * DAY), ("old", LAST_YEAR + 7 * DAY)):
            course = course_named(db, slug)
            members = db.scalars(select(Member).where(setup.in_class(course)).order_by("id")).all()
            for member in members[:12]:
                # None of this moves a past student across a threshold: outcomes may be known.
                hand_in(db, member, 1, later, 0)
                db.add(Questionnaire(member_id=member.id, answered_at=later, choices=(1, 1, 0, 1)))
            for member in members[:15:3]:
                maze = db.scalar(select(Assignment).filter_by(member=member))
                maze.submissions[0].gradings.append(graded(later, 200))
                maze.override = 10_000
            members[18].role = Role.DROPPED
            db.scalar(select(Assignment).filter_by(member=members[21])).replaced_at = later
            hand_in(db, join(db, course, f"late-{slug}", later), 1, later, 9000)
            touch(db, [member.id for member in members])
    after = remade(site)
    assert len(before[1]) == 31
    assert after[1] == before[1]
    assert after[2] != before[2]


def test_a_regrade_counts_from_its_own_week(site, classes, start):
    with site.session.begin() as db:
        first = select(Submission).join(Assignment).join(Member).join(User)
        submission = db.scalar(first.where(User.login == "logic00"))
        submission.gradings.append(graded(start + 8 * DAY, 0))
        at = History(db, course_named(db, "logic")).at
    assert [(at(week).scores["score"] == 0).sum() for week in (1, 2)] == [0, 1]


def test_staff_see_whom_to_talk_to_and_why(site, teacher, classes):
    assert "There is no forecast, because" in teacher.get(PAGE).text
    teacher.post(f"{SETUP}/courses", data={"course": "old"})
    site.work()
    page = teacher.get(PAGE).text
    order = [int(number) for number in re.findall(r">Logic(\d\d)<", page)]
    assert sorted(order[:10]) == list(range(0, 30, 3))
    assert "as of the end of week 2" in page and "Support vector machine" in page
    own = teacher.get(re.search(r'href="([^"]*/students/\d+)"', page)[1]).text
    assert "Week 1: high" in own and "Has not tried mazes that most of the class has" in own
    assert "By reading an explanation" in own

    assistant = site.visitor("helper", role=Role.ASSISTANT, group="A")
    with site.session.begin() as db:
        member = db.scalar(select(Member).join(User).where(User.login == "logic07"))
        member.group = db.scalar(select(Member).filter_by(role=Role.ASSISTANT)).assists[0]
    assert re.findall(r">Logic(\d\d)<", assistant.get(PAGE).text) == ["07"]

    teacher.post(f"{SETUP}/remove", data={"cohort": 1})
    assert "Chance of low marks" not in teacher.get(PAGE).text
    assert remade(site) == {}


def test_nobody_is_forecast_to_end_below_the_points_that_they_have(site, teacher, classes):
    teacher.post(f"{SETUP}/courses", data={"course": "old"})
    weeks = remade(site)
    weak, fair, best = ((high, low) for _, high, low, _ in weeks[1][1:4])
    assert weak[1] > 0.5 and fair[1] == best[1] == 0 and best[0] < 1
    assert weeks[2][3][1] == pytest.approx(1)


def test_each_week_is_added_when_it_ends(site, teacher, classes, monkeypatch):
    teacher.post(f"{SETUP}/courses", data={"course": "old"})

    def weeks():
        site.jobs.start_periodic()
        site.work()
        with site.session() as db:
            return [(w.number, w.id) for w in outlook.weeks_of(db, course_named(db, "logic"))]

    before = weeks()
    monkeypatch.setattr(setup, "utc_now", lambda: utc_now() + 7 * DAY)
    assert weeks()[:-1] == before
    assert [number for number, _ in weeks()] == [1, 2, 3]


def test_only_a_finished_course_of_ones_own_can_be_learnt_from(site, teacher, classes):
    def add(slug, who=teacher):
        return who.post(f"{SETUP}/courses", data={"course": slug}).status_code

    assert add("old", site.visitor("colleague", role=Role.TEACHER)) == 422
    with site.session.begin() as db:
        busy = new_course(db, "busy")
        enrol(db, busy, db.scalar(select(User).filter_by(login="teacher")), Role.TEACHER)
        hand_in(db, join(db, busy, "bea", utc_now()), 1, utc_now() - 27 * DAY, 0)
    assert [add(slug) for slug in ("busy", "logic", "old", "old")] == [422, 422, 302, 422]
    with site.session() as db:
        saved = setup.setup_of(db, course_named(db, "logic"))
        outcomes = outcomes_of(db, db.scalar(select(PastCohort)), saved)
        assert [outcomes[id] for id in sorted(outcomes, key=int)] == [LOW, MIDDLE, HIGH] * 10
        assert setup.usual_start(db, course_named(db, "old")) == date(2021, 9, 6)


def test_an_import_keeps_no_names_and_a_bad_one_says_why(site, teacher):
    def upload(scores, outcomes="student;outcome\nAna;high\n"):
        files = {"scores": f"student;day;task;score\n{scores}", "outcomes": outcomes}
        form = {name: (io.BytesIO(text.encode()), "a.csv") for name, text in files.items()}
        return teacher.post(f"{SETUP}/files", data=form | {"name": "<b>2025"})

    refused = upload("Ana;1;a;<i>")
    assert "Row 2: the score is “&lt;i&gt;”" in refused.text and "&lt;b&gt;2025" in refused.text
    assert "No student with a score has an outcome" in upload("Eva;1;a;5").text
    assert upload("Ana;1;a;7,5\nEva;1;a;5").status_code == 302
    assert "having scores but no outcome: 1" in teacher.get(SETUP).text
    with site.session() as db:
        kept = db.scalars(select(PastCohort)).one()
        assert (kept.outcomes, kept.scores) == ({"0000000": HIGH}, [("0000000", 1, "a", 7.5)])
    site.work()
    assert "There is no forecast yet" in teacher.get(PAGE).text


@pytest.mark.parametrize("typed", [{"starts_on": "9/10/26"}, {"high": "0.3"}, {"middle": "five"}])
def test_a_refused_setting_comes_back(teacher, typed):
    refused = teacher.post(SETUP, data=THRESHOLDS | typed)
    ((name, value),) = typed.items()
    assert refused.status_code == 422
    assert f'value="{value}"' in refused.text and f'id="{name}-error"' in refused.text


def test_plain_signals(site, teacher, start):
    with site.session.begin() as db:
        course = course_named(db, "logic")
        for login, marks in {
            "fine": [9] * 4,
            "able": [9] * 4,
            "idle": [9] * 4,
            "stuck": [1] * 5,
        }.items():
            member = join(db, course, login, start)
            for n, mark in enumerate(marks, start=1):
                at = utc_now() - (8 if login == "idle" else 6) * DAY
                hand_in(db, member, 1 if login == "stuck" else n, at, 1000 * mark)
        join(db, course, "new", utc_now())
    rows = re.findall(r'/students/\d+">(\w+)<(.*?)</tr>', teacher.get(PAGE).text, re.DOTALL)
    assert [(name, re.findall(r'warn">(.*?)<', rest)) for name, rest in rows] == [
        ("Stuck", ["Stuck after 5 attempts", "4 mazes behind"]),
        ("New", ["4 mazes behind"]),
        ("Idle", ["Idle for 8 days"]),
    ]


def test_a_simulated_past_cohort_is_labelled(site, teacher, start):
    with site.session.begin() as db:
        fill(db, course_named(db, "logic"), start)
        add_past_cohort(db, course_named(db, "logic"), weeks_so_far=1)
    site.work()
    assert "The past cohort is simulated" in teacher.get(PAGE).text
    with site.session() as db:
        assert set(db.scalars(select(PastCohort)).one().outcomes.values()) == {HIGH, MIDDLE, LOW}


def test_the_model_expects_as_many_answers_as_there_are_questions():
    assert len(QUESTIONS) == features.QUESTIONS
