"""Starting courses, moving between them, and seeing one as a student."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from msgspec import structs
from sqlalchemy import select

from grading.course import PRESETS, Ladder, exam
from plman.mazes.catalogue import shipped_mazes
from tests.webapp.people.acting import account, member, page_of, people
from tests.webapp.sites import RIGHT
from webapp.models import Course, Maze, MazeVersion, Member, Role, Story

NEW = {"name": "Lógica 2027/28", "time_zone": "Atlantic/Canary", "preset": "alicante"}
COPY = "/courses/logic/staff/course/copy"
AS_STUDENT = "/courses/logic/staff/as-student"


def course_and_mazes(site, slug):
    with site.session() as db:
        course = db.scalar(select(Course).filter_by(slug=slug))
        mazes = db.scalars(select(Maze).filter_by(course_id=course.id))
        return course, {
            maze.name: (maze.stage, maze.in_pool, [(v.text, v.stories) for v in maze.versions])
            for maze in mazes
        }


def test_an_administrator_starts_with_no_course_and_makes_one(site, admin):
    assert admin.get("/").location == "/admin"
    assert admin.post("/admin", data=NEW | {"time_zone": "../etc"}).status_code == 422
    assert admin.post("/admin", data=NEW).location == "/courses/logica-2027-28/staff"
    assert "Another course has that name" in admin.post("/admin", data=NEW).text
    assert admin.post("/admin", data=NEW | {"name": "Demo"}).location == "/courses/demo-2/staff"
    course, mazes = course_and_mazes(site, "logica-2027-28")
    assert (course.ladder, course.settings.time_zone) == (PRESETS["alicante"], "Atlantic/Canary")
    assert set(mazes) == {card.name for card in shipped_mazes()}


def test_home_is_the_course_last_visited_and_the_others_are_at_hand(admin, teacher):
    admin.post("/admin/teach", data={"course": "logic"})
    admin.post("/admin", data=NEW)
    assert admin.get("/").location == "/courses/logica-2027-28/staff"
    assert 'href="/courses/logica-2027-28/staff"' in admin.get("/courses/logic/staff").text
    assert admin.get("/").location == "/courses/logic/staff"
    assert "The Administrator" in teacher.get(people()).text


def test_an_administrator_adds_another_but_cannot_resign(site, admin):
    page = admin.post("/admin/accounts", data={"login": "Eva", "name": "Eva 100%"}).location
    assert "Eva 100%" in admin.get("/admin/accounts?q=%25").text
    own = f"/admin/accounts/{account(site, 'admin').id}"
    assert admin.post(own, data={"name": "Me"}).status_code == 422
    admin.post(page, data={"name": "Eva"})
    assert (account(site, "admin").is_admin, account(site, "eva").is_admin) == (True, False)


def test_a_copy_has_the_settings_and_the_pool_but_no_students(site, teacher, ada):
    madrid = ZoneInfo("Europe/Madrid")
    closes = datetime(2027, 3, 26, 23, 59, tzinfo=madrid).astimezone(UTC)
    first = structs.replace(Ladder().stage(0), closes=closes)
    test = exam(datetime(2027, 1, 1, tzinfo=UTC), closes, 1, 1, 1000)
    site.configure(ladder=Ladder(stages=(first, test), pass_mark=5000), leaderboard=False)
    ada.deal()
    with site.session.begin() as db:
        edited = db.get(Maze, 1)
        edited.versions.append(MazeVersion(text="% later", stories={"en": Story("Later")}))
        private = {"name": "private-2-1-1", "stage": 1, "difficulty": 1, "in_pool": False}
        db.add(Maze(course_id=edited.course_id, **private))
    old, mazes = course_and_mazes(site, "logic")
    del mazes["private-2-1-1"]

    assert (
        teacher.post(COPY, data={"name": "X", "dates": "shift", "weeks": "-1"}).status_code == 422
    )
    teacher.post(COPY, data={"name": "Shifted", "dates": "shift", "weeks": "53"})
    shifted, copied = course_and_mazes(site, "shifted")
    assert (copied, shifted.seed != old.seed, shifted.settings.leaderboard) == (mazes, True, False)
    # The clocks have changed by then.
    assert {s.closes for s in shifted.ladder.stages} == {datetime(2028, 3, 31, 21, 59, tzinfo=UTC)}
    assert member(site, "ada", "shifted") is None
    assert member(site, "teacher", "shifted").role is Role.TEACHER

    teacher.post(COPY, data={"name": "Cleared", "dates": "clear"})
    cleared, _mazes = course_and_mazes(site, "cleared")
    assert cleared.ladder == Ladder(stages=(Ladder().stage(0),), pass_mark=5000)


def test_seen_as_a_student_the_site_is_a_students_and_nothing_counts(site, teacher, ada):
    adas, colleague = ada.deal(), site.visitor("colleague", role=Role.TEACHER)
    teacher.post(AS_STUDENT)
    assert "seeing the site as a student" in teacher.get("/courses/logic").text
    for closed in ("/courses/logic/staff", f"/mazes/{adas}"):
        assert teacher.get(closed).status_code == 404
    assert teacher.hand_in(adas, RIGHT).status_code == 404
    own = teacher.deal()
    assert teacher.submit(own, RIGHT)["mark"] == 10_000
    teacher.post("/courses/logic/visibility", data={"visibility": "name"})
    for page in ("/courses/logic/leaderboard", "/courses/logic/staff", people()):
        assert "Trial student" not in colleague.get(page).text

    teacher.post("/as-myself", data={"again": "yes"})
    assert teacher.get("/api/mazes").json == []
    assert teacher.get(teacher.post("/as-myself").location).status_code == 200
    assert teacher.get("/api/mazes").json == []


def test_a_stand_in_goes_with_its_owner(site, teacher):
    tom = site.visitor("tom", role=Role.ASSISTANT)
    tom.post(AS_STUDENT)
    teacher.post(f"{page_of(site, 'tom')}/drop", data={"drop": "yes"})
    assert tom.get("/courses/logic").status_code == 404
    with site.session() as db:
        assert db.scalar(select(Member).filter_by(role=Role.STAND_IN)) is None
