"""How a student likes to learn: a few questions, each with two sides."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from webapp.languages import N_
from webapp.models import Member, Questionnaire, User


class Question(NamedTuple):
    text: str
    answers: dict[int, str]


# Answers are stored by position, and `predictor.forecast.features.QUESTIONS` counts them.
QUESTIONS = (
    Question(
        N_("How do you like to meet a new idea?"),
        {-1: N_("By reading an explanation"), 1: N_("By watching a worked example")},
    ),
    Question(
        N_("What do you do first with a new problem?"),
        {-1: N_("Think it through"), 1: N_("Try something, and see what happens")},
    ),
    Question(
        N_("What do you do when you are stuck?"),
        {-1: N_("Keep at it by myself"), 1: N_("Ask someone")},
    ),
    Question(
        N_("When do you work best?"),
        {-1: N_("A little at a time, and often"), 1: N_("In long sittings, near a deadline")},
    ),
)


def answers_of(db: Session, member: Member) -> tuple[int, ...] | None:
    return _latest(db, Member.id == member.id)


def prefers_replays(db: Session, user: User) -> bool:
    answers = _latest(db, Member.user_id == user.id)
    return answers is not None and answers[0] == 1


def _latest(db: Session, whose: ColumnElement[bool]) -> tuple[int, ...] | None:
    filled = select(Questionnaire.choices).join(Member).where(whose)
    return db.scalar(filled.order_by(Questionnaire.id.desc()).limit(1))
