from datetime import UTC, datetime

import pytest

from grading.course import Ladder
from tests.webapp.running.helpers import (
    STAFF,
    confirm,
    errors,
    form_in,
    in_madrid,
    progress,
    settings,
)
from tests.webapp.sites import RIGHT, only_stage
from webapp.models import Role

PAGE = f"{STAFF}/settings"


def propose(teacher, changes, page=None):
    """A change of None unticks a box."""
    form = form_in(page or teacher.get(PAGE)) | changes
    return teacher.post(PAGE, data={name: v for name, v in form.items() if v is not None})


def save(teacher, changes, page=None):
    assert confirm(teacher, propose(teacher, changes, page)).status_code == 302


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_form_that_is_sent_back_untouched_changes_nothing(site, teacher, language):
    twice = datetime(2030, 10, 27, 1, 30, 15, tzinfo=UTC)
    site.configure(ladder=only_stage(2, closes=twice))
    teacher.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
    before = settings(site)
    assert propose(teacher, {}).status_code == 302
    assert settings(site) == before


def test_every_kind_of_field_is_saved_and_audited(site, teacher):
    changes = {"pass_mark": " 6,5", "leaderboard": None, "dealing": "generated", "4.mazes": "0"}
    changes |= {"1.worth5": "", "1.worth1": ",4", "2.runs": "7", "2.collision": "0.125"}
    save(teacher, changes | {"2.dynamic": None, "submissions_after_passing": "0"})
    saved = settings(site)
    ladder, rules = saved.ladder, saved.ladder.stage(2).rules
    assert (saved.leaderboard, saved.mazes, len(ladder.stages)) == (False, "generated", 4)
    assert (ladder.pass_mark, ladder.submissions_after_passing) == (6500, 0)
    assert ladder.stage(1).worth == {1: 400, 2: 450, 3: 500, 4: 550}
    assert (rules.runs, rules.penalties.collision, rules.bans) == (7, 125, {"list_sensor"})
    log = teacher.get(f"{STAFF}/audit", headers={"Accept-Language": "es"}).text
    assert "«Colisión» de la fase 2 de 0.25 a 0.125" in log
    save(teacher, {"4.mazes": "1"})
    assert settings(site).ladder.stage(4) == Ladder().stage(4)


@pytest.mark.parametrize(("month", "utc_hour"), [(1, 22), (7, 21)])
def test_a_deadline_is_typed_and_shown_in_the_courses_zone(site, ada, teacher, month, utc_hour):
    save(teacher, {"1.closes": f"2090-{month:02}-01T23:59"})
    assert settings(site).ladder.stage(1).closes == datetime(
        2090, month, 1, utc_hour, 59, tzinfo=UTC
    )
    assert form_in(teacher.get(PAGE))["1.closes"] == f"2090-{month:02}-01T23:59"
    save(teacher, {"time_zone": "UTC"})
    assert f"2090, {utc_hour}:59 (UTC)" in ada.get("/courses/logic").text


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("1.closes", "2030-03-31T02:30", "skip"),
        ("1.closes", "2030-10-27T02:30", "twice"),
        ("1.closes", "2030-03-01", "a date and a time"),
        ("1.closes", "0001-01-01T00:00", "a date and a time"),
        ("1.runs", "0", "from 1 to 100"),
        ("1.runs", "", "from 1 to 100"),
        ("1.runs", "²", "from 1 to 100"),
        ("1.worth1", "1.000,5", "three decimals"),
        ("pass_mark", "nan", "from 0 to 10"),
        ("0.worth0", "-1", "from 0 to 100"),
    ],
)
def test_a_wrong_value_comes_back_with_its_error(site, teacher, name, text, said):
    answer = propose(teacher, {name: text, "3.runs": "9", "leaderboard": None})
    assert said in errors(answer)[name]
    kept = form_in(answer)
    assert (kept[name], kept["3.runs"], "leaderboard" in kept) == (text, "9", False)


def test_a_preset_keeps_the_dates(site, teacher):
    save(teacher, {"1.closes": "2090-01-01T10:00", "1.runs": "9"})
    save(teacher, {"preset": "alicante"})
    ladder = settings(site).ladder
    assert (ladder.minutes_between_submissions, ladder.stage(1).rules.runs) == (10, 3)
    assert ladder.stage(1).closes.year == 2090


def test_two_teachers_changes_add_up_unless_they_clash(site, teacher):
    other = site.visitor("other", role=Role.TEACHER)
    stale = other.get(PAGE)
    save(teacher, {"1.runs": "4"})
    save(other, {"2.runs": "6"}, stale)
    assert [settings(site).ladder.stage(n).rules.runs for n in (1, 2)] == [4, 6]
    clash = propose(other, {"1.runs": "8"}, stale)
    assert errors(clash) == {"1.runs": "Someone else has just made this 4."}
    save(other, {}, clash)
    assert [settings(site).ladder.stage(n).rules.runs for n in (1, 2)] == [8, 6]


def test_a_date_is_not_read_in_a_zone_that_has_just_changed(site, teacher):
    stale = teacher.get(PAGE)
    save(teacher, {"time_zone": "UTC"})
    assert "UTC" in errors(propose(teacher, {"1.closes": "2090-01-01T10:00"}, stale))["1.closes"]


def test_what_a_change_does_to_points_is_shown_before_it_is_saved(site, ada, teacher):
    ada.submit(ada.deal(), RIGHT)
    review = propose(teacher, {"0.closes": in_madrid(-60)})
    assert "Students who lose points: 1." in review.text
    assert progress(site).points == 100
    confirm(teacher, review)
    assert progress(site).points == 0


def test_a_maze_that_is_dealt_keeps_its_place(site, ada, teacher):
    ada.deal()
    assert "maze 0-1" in errors(propose(teacher, {"0.mazes": "0"}))["0.mazes"]
