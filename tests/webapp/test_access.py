"""Every route, as every role."""

import re

import pytest
from sqlalchemy import select

from tests.webapp.sites import IDLE, RIGHT, add_member
from tests.webapp.url_values import url_values
from webapp.models import Role, User

ANYONE = {"nobody", "token", "owner", "classmate", "assistant", "other assistant", "teacher"}
ANYONE |= {"other teacher", "admin"}
USERS = ANYONE - {"nobody", "token"}
MEMBERS = USERS - {"other teacher", "admin"}
READERS = {"owner", "assistant", "teacher"}
STAFF = {"assistant", "other assistant", "teacher"}
TEACHER = {"teacher"}
ADMIN = {"admin"}

ALLOWED = {
    "static": ANYONE,
    "account.login": ANYONE,
    "account.choose_language": ANYONE,
    "account.account": USERS,
    "account.csrf_token": USERS,
    "account.logout": USERS,
    "account.choose_visibility": MEMBERS,
    "account.password": USERS,
    "links.forgot": ANYONE,
    "links.use": ANYONE,
    "administration.courses": ADMIN,
    "administration.teach": ADMIN,
    "administration.accounts": ADMIN,
    "administration.account": ADMIN,
    "administration.link": ADMIN,
    "course.details": TEACHER,
    "course.copy": TEACHER,
    "course.as_student": STAFF,
    "course.as_myself": USERS,
    "people.everyone": TEACHER,
    "people.groups": TEACHER,
    "roster.upload": TEACHER,
    "invitations.invite": TEACHER,
    "person.add": TEACHER,
    "person.details": TEACHER,
    "invitations.link": TEACHER,
    "person.drop": TEACHER,
    "person.export": TEACHER,
    "person.erase": TEACHER,
    "ladder.home": USERS,
    "ladder.lesson": USERS,
    "ladder.ladder": MEMBERS,
    "ladder.deal": MEMBERS,
    "leaderboard.leaderboard": MEMBERS,
    "mazes.pool": TEACHER,
    "mazes.upload": TEACHER,
    "mazes.new": TEACHER,
    "maze.page": TEACHER,
    "maze.download": TEACHER,
    "maze.ask_for_prediction": TEACHER,
    "maze.publish": TEACHER,
    "maze.withdraw": TEACHER,
    "maze.discard": TEACHER,
    "mazes.settle_drafts": TEACHER,
    "maze_editor.editor": TEACHER,
    "maze_editor.keep_edits": TEACHER,
    "maze_editor.save": TEACHER,
    "maze_editor.draw": TEACHER,
    "maze_editor.resize": TEACHER,
    "maze_editor.check": TEACHER,
    "maze_editor.steer": TEACHER,
    "maze_editor.play": TEACHER,
    "maze_editor.prove_winnable": TEACHER,
    "maze_editor.opening": TEACHER,
    "practice.play": READERS,
    "practice.why_not": READERS,
    "practice.failing_game": READERS,
    "practice.steer": READERS,
    "practice.rule_from_view": READERS,
    "practice.differences": READERS,
    "gradebook.students": STAFF,
    "copying.pairs": STAFF,
    "copying.search": STAFF,
    "copying.pair": READERS - {"owner"},
    "levels.students": STAFF,
    "levels.ratings": TEACHER,
    "levels.accept": TEACHER,
    "levels.refresh": TEACHER,
    "gradebook.export": STAFF,
    "lms.status": TEACHER,
    "lms.change": TEACHER,
    "lti.keys": ANYONE,
    "lti.login": ANYONE,
    "lti.launch": ANYONE,
    "lti.arrive": ANYONE,
    "lti.connect": USERS,
    "lti.link": USERS,
    "platforms.register": ADMIN,
    "platforms.edit": ADMIN,
    "forecast.students": STAFF,
    "forecast_setup.show": TEACHER,
    "forecast_setup.save": TEACHER,
    "forecast_setup.add_course": TEACHER,
    "forecast_setup.add_files": TEACHER,
    "forecast_setup.remove": TEACHER,
    "questionnaire.show": MEMBERS,
    "questionnaire.save": MEMBERS,
    "jobs.status": STAFF,
    "health.health": ANYONE,
    "queue.queue": STAFF,
    "queue.retry": STAFF,
    "queue.retry_job": TEACHER,
    "student.overview": {"assistant", "teacher"},
    "student.change_maze": TEACHER,
    "student.mark_undealt": TEACHER,
    "student.withdraw": TEACHER,
    "audit.log": TEACHER,
    "ladder.clock": MEMBERS,
    "lab.live": STAFF,
    "settings.edit": TEACHER,
    "settings.change": TEACHER,
    "extensions.overview": TEACHER,
    "extensions.grant": TEACHER,
    "exams.overview": TEACHER,
    "exams.save": TEACHER,
    "regrades.overview": TEACHER,
    "regrades.start": TEACHER,
    "regrades.decide": TEACHER,
    "engines.choose": ADMIN,
    "submissions.mazes": USERS | {"token"},
    "submissions.text_of_file": USERS,
    "submissions.save_draft": {"owner"},
    "submissions.submit": {"owner", "token"},
    "submissions.status": READERS | {"token"},
    "workbench.workbench": READERS,
    "workbench.submission": READERS,
    "workbench.download": READERS,
    "workbench.history": READERS,
}


# The forms that the test sends are mostly empty, so a view may well refuse them.
REACHED = {200, 202, 302, 303, 400, 409, 422}


def token_of(visitor):
    return re.search(r"plman_\w{40}", visitor.post("/account").text)[0]


def test_every_route_as_every_role(site):
    owner = site.visitor("owner", group="A")
    maze = owner.deal()
    owner.submit(maze, RIGHT)
    view = owner.ask(maze, "steer", actions=[]).json["view"]
    visitors = {
        "nobody": site.app.test_client(),
        "token": site.app.test_client(),
        "owner": owner,
        "classmate": site.visitor("classmate", group="A"),
        "assistant": site.visitor("assistant", role=Role.ASSISTANT, group="A"),
        "other assistant": site.visitor("elsewhere", role=Role.ASSISTANT, group="B"),
        "teacher": site.visitor("teacher", role=Role.TEACHER),
        "other teacher": site.visitor("stranger", role=Role.TEACHER, course="other"),
        "admin": site.visitor("admin", role=Role.TEACHER, course="other"),
    }
    with site.session.begin() as db:
        db.scalar(select(User).filter_by(login="admin")).is_admin = True
    for role in ("nobody", "token"):
        page = visitors[role].get("/login").text
        visitors[role].environ_base["HTTP_X_CSRFTOKEN"] = re.search('token" content="(.*)"', page)[
            1
        ]
    visitors["token"].environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token_of(owner)}"
    values = url_values(site, maze)
    question = {"source": RIGHT, "turn": 1, "clause": 0, "actions": [], "views": [view]}
    question["replaces"] = []
    form = {"language": "en", "visibility": "alias"}

    reached = {}
    # The account's routes come last, since they replace the token and then log out.
    order = {"course.as_student": 1, "course.as_myself": 2}
    order |= {"account.account": 3, "account.logout": 4}
    for rule in sorted(site.app.url_map.iter_rules(), key=lambda r: order.get(r.endpoint, 0)):
        path = rule.build({name: values[name] for name in rule.arguments})[1]
        body = {"json": question} if path.startswith("/api") else {"data": form}
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            if (rule.endpoint, method) == ("account.login", "POST"):
                continue
            for role, visitor in visitors.items():
                with visitor.open(path, method=method, **body) as response:
                    sent_away = "/login" in (response.location or "") and role not in USERS
                    if response.status_code not in (401, 404) and not sent_away:
                        assert response.status_code in REACHED, (path, role)
                        reached.setdefault(rule.endpoint, set()).add(role)
    assert reached == ALLOWED
    assert set(site.app.view_functions) == set(ALLOWED)


def test_a_change_needs_the_pages_token(ada):
    maze = ada.deal()
    del ada.environ_base["HTTP_X_CSRFTOKEN"]
    assert ada.hand_in(maze, IDLE).status_code == 403
    forged = ada.post(f"/api/mazes/{maze}/submissions", headers={"Authorization": "Bearer x"})
    assert forged.status_code == 403


def test_a_new_token_ends_the_old_one(site, ada):
    tokens = token_of(ada), token_of(ada)
    headers = [{"Authorization": f"Bearer {token}"} for token in tokens]
    answers = [site.app.test_client().get("/api/mazes", headers=each) for each in headers]
    assert [answer.status_code for answer in answers] == [401, 200]


@pytest.fixture
def log_in(site, ada):
    add_member(site.installation, "logic", "bob", password="sesame")
    return lambda login, password, back="": ada.post(
        "/login", query_string={"next": back}, data={"login": login, "password": password}
    )


def test_a_login_returns_only_to_this_site(log_in):
    assert log_in(" Bob ", "sesame", "/mazes/1").location == "/mazes/1"
    for elsewhere in ("//example.invalid", "/\\example.invalid", "https://example.invalid"):
        assert log_in("bob", "sesame", elsewhere).location == "/"


def test_guessing_one_password_does_not_lock_the_lab_out(log_in):
    assert [log_in("ada", "guess").status_code for _ in range(11)] == [401] * 10 + [429]
    assert log_in("bob", "sesame").status_code == 302
