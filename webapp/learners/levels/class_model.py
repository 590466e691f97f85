"""Reads what has been learnt of a course."""

from typing import TYPE_CHECKING

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp.models import ClassModel

if TYPE_CHECKING:
    from predictor.model import Model


def class_model(db: Session, course_id: int) -> ClassModel | None:
    return db.scalar(select(ClassModel).filter_by(course_id=course_id))


def predictor_for(db: Session, course_id: int) -> "Model":
    """The difficulty predictor, adjusted to this course."""
    from predictor.model import read_model

    model = class_model(db, course_id)
    return (
        model.learnt.adjustment.applied_to(read_model()) if model and model.learnt else read_model()
    )
