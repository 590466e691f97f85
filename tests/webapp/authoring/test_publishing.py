import re

import pytest
from sqlalchemy import delete, select

from tests.builders import maze
from tests.predictor.mazes import WINDING, trapped
from tests.webapp.authoring.authors import API, hall, zipped
from tests.webapp.sites import IDLE, RIGHT, only_stage
from webapp.authoring.pool import tutorials_of
from webapp.models import Assessment, Course, Job, Maze, MazeVersion


def forget_jobs(site):
    """So that marking a submission does not wait for predictions."""
    with site.session.begin() as db:
        db.execute(delete(Job))


def dealt_text(site, login, *place):
    student = site.visitor(login)
    return student.get(f"/mazes/{student.deal(*place)}/download").text


@pytest.mark.parametrize("mazes", ["generated", "designed"])
def test_a_maze_reaches_students_only_while_it_is_published(site, author, mazes):
    site.configure(mazes=mazes, ladder=only_stage(1))
    hall_id = author.add(hall(3))
    assert hall(3) not in [dealt_text(site, name, 1, 1, 1) for name in "ab"]
    author.post(f"{hall_id}/publish", stage=1, difficulty=1)
    assert dealt_text(site, "c", 1, 1, 1) == hall(3)
    author.post(f"{hall_id}/withdraw")
    assert hall(3) not in [dealt_text(site, name, 1, 1, 1) for name in "def"]


def test_an_edit_is_dealt_once_published_and_leaves_marks_alone(site, author, ada):
    hall_id = author.add(hall(3))
    author.post(f"{hall_id}/publish", stage=0, position=1)
    dealt = ada.deal()
    forget_jobs(site)
    submission = ada.submit(dealt, RIGHT)["url"]
    author.save(hall_id, hall(4))
    assert dealt_text(site, "before") == hall(3)
    author.post(f"{hall_id}/publish", stage=0)
    assert dealt_text(site, "after") == hall(4)
    assert ada.get(f"/mazes/{dealt}/download").text == hall(3)
    assert ada.get(submission).json["mark"] == 10_000


def test_a_tutorial_put_first_makes_nobody_repeat_one(site, author, ada):
    first = ada.deal()
    ada.submit(first, RIGHT)
    author.post(f"{author.add(hall(3))}/publish", stage=0, position=1)
    assert ada.get(f"/mazes/{ada.deal(0, 2)}/download").text == hall(3)


def test_new_tutorials_are_dealt_in_their_order_and_shipped_ones_make_room(site, author):
    added = [author.add(hall(dots), f"{dots}.pl") for dots in (3, 4)]
    for maze_id in added:
        author.post(f"{maze_id}/publish", stage=0)
    with site.session() as db:
        assert [each.id for each in tutorials_of(db, db.get(Course, 1))] == [1, 2, 3, *added, 4, 5]


@pytest.mark.parametrize(
    ("text", "difficulty", "cause"),
    [
        (hall(3), 1, "offers no difficulty 1 in stage 4"),
        (maze("#@.#", init="no_such_goal"), 2, "no_such_goal"),
    ],
)
def test_what_could_not_be_played_is_not_published(site, author, text, difficulty, cause):
    maze_id = author.add(text)
    refusal = author.post(f"{maze_id}/publish", stage=4, difficulty=difficulty)
    assert (refusal.status_code, cause in refusal.text) == (422, True)
    with site.session() as db:
        assert not db.get(Maze, maze_id).in_pool


def test_a_gap_in_the_pool_shows(site, author):
    assert 'class="gap"' not in author.page()
    author.post("1/withdraw")
    assert re.search('class="gap".*4 of 5', author.page())


def test_discarding_goes_back_to_the_published_version(author):
    kept, dropped = author.add(hall(3), "kept.pl"), author.add(hall(5), "dropped.pl")
    author.post(f"{kept}/publish", stage=1, difficulty=1)
    author.save(kept, hall(4))
    for maze_id in (kept, dropped):
        author.post(f"{maze_id}/discard")
    assert author.uploaded() == {"kept.pl": [hall(3)]}


def test_edits_from_another_tab_are_not_overwritten(author):
    def keep(text):
        draft = {"source": f'{{"text": "{text}", "stories": {{}}}}', "replaces": []}
        return author.visitor.put(f"{API}/1/draft", json=draft).status_code

    assert (keep("first"), keep("second")) == (200, 409)
    assert "have not been saved" in author.page(1)


def test_a_fault_met_by_steering_has_its_line(author):
    text = trapped("no_such_rule")
    answer = author.ask(1, "steer", text=text, stage=1, actions=["move(right)"] * 4)
    assert "no_such_rule" in text.split("\n")[answer.json["errors"][0]["line"] - 1]


def test_an_import_does_not_hold_up_other_work(site, author, brief_predictions):
    author.upload({"all.zip": zipped({f"{dots}.pl": hall(dots) for dots in (1, 2)})})
    with site.session.begin() as db:
        db.add(Job(task="other", arguments="{}"))
    for _ in ("check", "check", "predict"):
        site.jobs.run_next()
    with site.session() as db:
        waiting = select(Job.task).filter_by(state="WAITING").order_by(Job.due_at)
        assert db.scalars(waiting).all() == ["other", "predict-maze"]


def test_from_a_zip_to_predictions_and_the_students_curve(site, author, brief_predictions):
    rated = {"f1/a.pl": f"%%% DIF: 5\n{WINDING}", "b.pl": f"%%% DIF: 1\n{WINDING}"}
    author.upload({"all.zip": zipped({**rated, "f1/c.pl": maze("#@.#", init="fail")})})
    assert "waiting for their prediction: 3" in author.page()
    site.work()
    with site.session() as db:
        first, broken, second = db.scalars(
            select(Assessment).join(MazeVersion).filter_by(is_draft=True).order_by(MazeVersion.id)
        )
        maze_id = first.version.maze_id
    assert first.prediction == second.prediction
    assert (broken.prediction, len(broken.checkup.errors)) == (None, 1)
    page = author.page(maze_id)
    assert first.prediction.reasons[0].partition(":")[0] in page
    assert page.count("<canvas") == 5

    chosen = [each.version_id for each in (first, broken)]
    done = author.post("drafts", version=chosen, action="filed").text
    assert "Mazes published: 1" in done and "Not published: c." in done
    site.configure(mazes="generated", ladder=only_stage(1))
    student = site.visitor("idle")
    student.submit(student.deal(1, 1, 5), IDLE)
    figures = dict(re.findall(r'id="(similarity|baseline)">(.*)</b>', author.page(maze_id)))
    curves = first.prediction.curves
    assert figures["baseline"] == "1"  # A student who scores nothing has a flat curve.
    evolved = [*curves["neat"].difficulty, *curves["hyperneat"].difficulty]
    assert float(figures["similarity"]) == pytest.approx(sum(evolved) / len(evolved), abs=0.05)
