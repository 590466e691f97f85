from datetime import timedelta

from bs4 import BeautifulSoup
from sqlalchemy import update

from tests.webapp.running.helpers import STAFF
from tests.webapp.sites import IDLE, RIGHT
from webapp.models import Assignment, Member, Role, Submission, utc_now


def rows(viewer, query=""):
    page = BeautifulSoup(viewer.get(f"{STAFF}/lab{query}").text, "html.parser")
    return {row.a.text.split()[0]: row for row in page.select(".lab tbody tr")}


def stuck(viewer):
    return [name for name, row in rows(viewer).items() if "stuck" in row["class"]]


def test_the_stuck_come_first_with_their_trouble_and_their_draft(site, teacher):
    ada, bob = site.visitor("ada", group="A"), site.visitor("bob", group="B")
    ada.submit(ada.deal(), RIGHT)
    maze = bob.deal()
    for number in range(3):
        assert stuck(teacher) == []
        bob.submit(maze, f"do(move(none) % {number}")
    bob.put(f"/api/mazes/{maze}/draft", json={"source": "% thinking", "replaces": []})
    assert (list(rows(teacher)), stuck(teacher)) == (["Bob", "Ada"], ["Bob"])
    row = rows(teacher)["Bob"]
    draft, replay = (teacher.get(link["href"]).text for link in row.select("a")[1:])
    assert ("% thinking" in draft, "% 2" in replay) == (True, True)
    assert bob.submit(maze, "do(move(none) % 2")["errors"][0]["message"][:40] in row.text
    assert list(rows(teacher, "?group=1")) == ["Ada"]
    assert list(rows(site.visitor("helper", role=Role.ASSISTANT, group="A"))) == ["Ada"]


def test_long_work_without_a_better_mark_is_stuck_and_an_hour_away_is_gone(site, ada, teacher):
    maze = ada.deal()
    ada.submit(maze, IDLE)
    with site.session.begin() as db:
        db.get(Assignment, maze).seconds_worked = 25 * 60
    assert stuck(teacher) == ["Ada"]
    ada.submit(maze, RIGHT)
    assert stuck(teacher) == []
    earlier = utc_now() - timedelta(minutes=61)
    with site.session.begin() as db:
        db.execute(update(Assignment).values(dealt_at=earlier, worked_at=earlier))
        db.execute(update(Submission).values(received_at=earlier))
        db.execute(update(Member).values(active_at=earlier))
    assert rows(teacher) == {}
