"""The ladder's rules, as the server enforces them."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from sqlalchemy import func, select

from grading.course import PRESETS
from grading.grader import run_seed
from plman import debugger
from tests.webapp.sites import IDLE, RIGHT, only_stage
from webapp.models import Assignment, Member, Role, Submission


def at_once(site, login, action):
    visitors = [site.logged_in(login) for _ in range(5)]
    with ThreadPoolExecutor(5) as pool:
        return list(pool.map(action, visitors, range(5)))


def count(site, table):
    with site.session() as db:
        return db.scalar(select(func.count()).select_from(table))


def test_only_the_open_rung_is_dealt(ada):
    assert (ada.deal(0, 2), ada.deal(1, 1, 1), ada.deal(0, 1, 3), ada.deal(9, 9)) == (None,) * 4
    first = ada.deal()
    assert ada.submit(first, IDLE)["mark"] == 0
    assert ada.deal(0, 2) is None
    assert ada.submit(first, RIGHT)["mark"] == 10_000
    assert ada.deal(0, 2) not in (None, first)


@pytest.mark.parametrize("mazes", ["designed", "generated"])
def test_parallel_picks_deal_one_maze(site, ada, mazes):
    site.configure(ladder=only_stage(1), mazes=mazes)
    dealt = at_once(site, "ada", lambda visitor, n: visitor.deal(1, 1, 1 + n % 2))
    assert (set(dealt), count(site, Assignment)) == ({1}, 1)


@pytest.mark.parametrize("mazes", ["designed", "generated"])
def test_classmates_get_different_mazes(site, ada, mazes):
    site.configure(ladder=only_stage(1), mazes=mazes)
    both = ada, site.visitor("bob")
    first, second = (each.get(f"/mazes/{each.deal(1, 1, 1)}/download").text for each in both)
    assert first != second
    assert "initMap" in first


def test_a_double_click_is_one_submission(site, ada):
    maze = ada.deal()
    urls = at_once(site, "ada", lambda visitor, _: visitor.hand_in(maze, RIGHT).json["url"])
    assert (len(set(urls)), count(site, Submission)) == (1, 1)


def test_parallel_submissions_keep_ten_minutes_apart(site, ada):
    site.configure(ladder=PRESETS["alicante"])
    maze = ada.deal()
    answers = at_once(site, "ada", lambda visitor, n: visitor.hand_in(maze, f"{RIGHT}% {n}"))
    assert sorted(answer.status_code for answer in answers) == [202, 409, 409, 409, 409]


def test_a_deadline_is_shown_in_the_courses_zone_and_late_work_earns_nothing(site, ada):
    closes = datetime(2020, 7, 1, 22, 30, tzinfo=UTC)
    site.configure(ladder=only_stage(0, closes=closes), time_zone="Europe/Madrid")
    assert ada.submit(ada.deal(), RIGHT)["late"]
    page = ada.get("/courses/logic").text
    assert "2 Jul 2020, 00:30 (Europe/Madrid)" in page
    assert '"points">0.000<' in page
    assert ("late: 10<" in page, "Mark 10" in page) == (True, False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_gets_its_mark_however_it_was_saved(ada, encoding):
    status = ada.submit(ada.deal(), "% ¡Olé!\r\ndo(move(right)).".encode(encoding))
    assert (status["mark"], status["source"]) == (10_000, "% ¡Olé!\ndo(move(right)).")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \r\n", "empty"),
        (b"%PDF-1.4", "PDF"),
        (b"do(\0)", "not text"),
        (b"%" * 300_000, "256"),
        (b"%" * 2**21, "256"),
    ],
    ids=["empty", "pdf", "binary", "large", "huge"],
)
def test_what_is_not_a_controller_is_refused_and_costs_nothing(site, ada, data, cause):
    assert cause in ada.hand_in(ada.deal(), data).json["error"]
    assert count(site, Submission) == 0


def test_the_courses_bans_apply_to_try_and_submit(ada):
    maze, source = ada.deal(), "do(move(right)) :- see(list, right, _)."
    for result in (ada.ask(maze, "try", source=source).json, ada.submit(maze, source)):
        assert (result["mark"], result["errors"][0]["code"]) == (0, "banned_list_sensor")


def test_steering_shows_no_sensor_that_is_banned(ada):
    assert ada.ask(ada.deal(), "steer", actions=[]).json["view"]["rays"] == {}


def test_a_running_game_holds_up_only_its_own_student(site, ada, monkeypatch):
    bob, second_tab = site.visitor("bob"), site.logged_in("ada")
    mazes, meanwhile, steer = {second_tab: ada.deal(), bob: bob.deal()}, [], debugger.steer

    def slow_steer(*arguments):
        with ThreadPoolExecutor(1) as pool:
            meanwhile.extend(pool.map(lambda who: who.ask(mazes[who], "try", source=IDLE), mazes))
        return steer(*arguments)

    monkeypatch.setattr(debugger, "steer", slow_steer)
    assert ada.ask(mazes[second_tab], "steer", actions=[]).status_code == 200
    assert [answer.status_code for answer in meanwhile] == [429, 200]
    assert ada.ask(mazes[second_tab], "try", source=IDLE).status_code == 200


def test_the_older_dialect_is_marked_with_its_rule(site, ada):
    path = f"/api/mazes/{ada.deal()}/submissions?rule=go"
    url = ada.post(path, data="go :- doAction(move(right)).").json["url"]
    site.work()
    assert ada.get(url).json["mark"] == 10_000


def test_fewer_rules_is_an_achievement(ada):
    maze = ada.deal()
    earned = [ada.submit(maze, source)["achievements"] for source in (RIGHT + IDLE, RIGHT)]
    assert ["fewer_rules" in str(each) for each in earned] == [False, True]


def test_secret_runs_give_away_neither_seeds_nor_what_the_controller_saw(site, ada):
    site.configure(ladder=only_stage(3))
    maze, source = ada.deal(3, 1, 1), "do(_) :- X is random(10**15), throw(X)."
    status = ada.submit(maze, source)
    assert [set(run) for run in status["runs"][5:]] == [{"outcome", "mark"}] * 10
    assert len(status["errors"]) == 5
    assert ada.submit(maze, source + " % again")["errors"] == status["errors"]

    replay = ada.ask(maze, "try", source=source, run=4)
    assert replay.json["errors"] == status["errors"][4:]
    for what in ("try", "why-not", "steer"):
        question = {"source": source, "turn": 1, "clause": 0, "actions": []}
        assert ada.ask(maze, what, run=5, **question).status_code == 403

    with site.session() as db:
        seed = db.get(Assignment, maze).seed
    pages = [ada.get(f"/mazes/{maze}{page}").text for page in ("", "/history", "/download")]
    shown = "".join([str(status), replay.text, *pages])
    assert not any(str(each) in shown for each in [seed, *(run_seed(seed, n) for n in range(15))])


def test_practice_stores_nothing_and_a_course_can_turn_off_rules_from_views(site, ada):
    maze = ada.deal()
    tried = ada.ask(maze, "try", source=RIGHT).json
    assert (tried["mark"], count(site, Submission)) == (10_000, 0)
    assert ada.ask(maze, "rule", views=tried["trace"]["views"][:1]).status_code == 200
    site.configure(rule_from_view=False)
    assert ada.ask(maze, "rule", views=tried["trace"]["views"][:1]).status_code == 404
    assert "make-rule" not in ada.get(f"/mazes/{maze}").text


@pytest.mark.parametrize(
    ("what", "question"),
    [
        ("try", {}),
        ("try", {"source": "\ud800"}),
        ("try", {"source": RIGHT, "seed": 2**70}),
        ("why-not", {"source": RIGHT, "turn": 999, "clause": 0}),
        ("steer", {"actions": ["move("]}),
        ("rule", {"views": [{"near": {}, "rays": {}, "holding": None, "sounds": []}]}),
    ],
)
def test_a_senseless_question_gets_a_plain_error(ada, what, question):
    answer = ada.ask(ada.deal(), what, **question)
    assert (answer.status_code, list(answer.json)) == (400, ["error"])


def test_the_leaderboard_shows_aliases_unless_a_student_chooses_otherwise(site):
    ada, bob = (site.visitor(login, group="Lab") for login in ("ada", "bob"))
    ada.submit(ada.deal(), RIGHT)
    with site.session() as db:
        alias = db.get(Member, 1).alias

    def shown():
        page = bob.get("/courses/logic/leaderboard").text
        return [text for text in (alias, "Ada Surname", "0.100", "0.050") if text in page]

    assert shown() == [alias, "0.100", "0.050"]
    ada.post("/courses/logic/visibility", data={"visibility": "name"})
    assert shown() == ["Ada Surname", "0.100", "0.050"]
    ada.post("/courses/logic/visibility", data={"visibility": "hidden"})
    assert shown() == []


def test_staff_open_the_best_submission_and_a_student_the_last(site, ada):
    maze = ada.deal()
    ada.submit(maze, "% the best\n" + RIGHT)
    ada.submit(maze, "% the last\n" + IDLE)
    assert "the best" in site.visitor("teacher", role=Role.TEACHER).get(f"/mazes/{maze}").text
    assert "the last" in ada.get(f"/mazes/{maze}").text
