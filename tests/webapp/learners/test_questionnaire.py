import json
import re

import pytest
from sqlalchemy import select

from webapp.models import Questionnaire

FORM = "/courses/logic/questionnaire"


def is_replay(visitor, path):
    return "worked-replay.js" in visitor.get(path).text


def test_the_first_answer_sets_how_lessons_open(site, ada):
    assert FORM in ada.get("/courses/logic").text
    assert not is_replay(ada, "/lessons/stage-1")
    assert is_replay(ada, "/lessons/stage-1?form=replay")

    ada.post(FORM, data={"q0": "1", "q2": "-1", "q3": "7"})
    assert FORM not in ada.get("/courses/logic").text
    assert re.findall(r'value="(-?\d)" checked', ada.get(FORM).text) == ["1", "0", "-1", "0"]
    assert is_replay(ada, "/lessons/stage-1")
    assert 'href="/lessons/stage-0" target' in ada.get(f"/mazes/{ada.deal()}").text
    assert not is_replay(ada, "/lessons/stage-1?form=text")
    assert not is_replay(ada, "/lessons/reference")
    assert not is_replay(site.visitor("bob"), "/lessons/stage-1")

    ada.post(FORM, data={"q0": "1", "forget": "yes"})
    assert not is_replay(ada, "/lessons/stage-1")
    with site.session() as db:
        assert db.scalar(select(Questionnaire)) is None


@pytest.mark.parametrize("language", ["en", "es"])
def test_each_stages_example_is_played_to_a_win(ada, language):
    def played(stage):
        page = ada.get(f"/lessons/stage-{stage}?form=replay", headers={"Accept-Language": language})
        return json.loads(re.search(r'id="setup">(.*?)</script>', page.text)[1])

    assert [played(stage)["outcome"] for stage in range(5)] == ["won"] * 5
    ((clause, why),) = played(0)["failures"][0]
    assert (clause, why["reasons"][0]["goal"]) == (0, "see(normal, down, '.')")
