"""One student's level, up to their latest submission."""

from typing import NamedTuple

from sqlalchemy.orm import Session

from predictor.levels.ability import level_of, recommended
from predictor.levels.scores import HISTORY, Result, history
from webapp.learners.levels.class_model import class_model
from webapp.learners.levels.results import results_of
from webapp.models import Learnt, Member


class Ability(NamedTuple):
    level: int
    scores: list[int]
    """The last five, oldest first."""
    hardest_passed: int

    def recommended(self, choices: list[int]) -> int:
        return recommended(self.level, choices, self.hardest_passed)


def ability_from(learnt: Learnt, results: list[Result]) -> Ability | None:
    scores = learnt.yardstick.scores(results)
    if not (last := history(scores)):
        return None
    hardest = max((result.rated for result in results if result.passed), default=0)
    return Ability(level_of(learnt.units, last), list(map(round, scores[-HISTORY:])), hardest)


def ability_of(db: Session, member: Member) -> Ability | None:
    model = class_model(db, member.course_id)
    if not model or not model.learnt:
        return None
    results = results_of(db, member.course, Member.id == member.id)
    return ability_from(model.learnt, results.get(member.id, []))
