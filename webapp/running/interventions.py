"""What a teacher can do to one student's maze. Each is recorded with its reason."""

from sqlalchemy.orm import Session

from grading.marks import format_mark
from webapp import audit, dealing
from webapp.languages import N_
from webapp.models import Assignment, User
from webapp.sandboxes import Sandboxes
from webapp.standing import touch


def override(
    db: Session, actor: User, assignment: Assignment, mark: int | None, reason: str
) -> None:
    """None gives the maze back the mark of its submissions."""
    member = assignment.member
    touch(db, [member.id])
    assignment.override = mark
    if mark is None:
        message, details = N_("Undid the mark set on maze %(maze)s"), {}
    else:
        message = N_("Set the mark of maze %(maze)s to %(mark)s")
        details = {"mark": format_mark(mark)}
    details["maze"] = assignment.label
    audit.record(db, actor, member.course, message, about=member, reason=reason, **details)


def deal_another(
    db: Session, sandboxes: Sandboxes, actor: User, old: Assignment, difficulty: int, reason: str
) -> None:
    dealing.deal_again(db, sandboxes, old, difficulty)
    message = N_("Dealt another maze for %(maze)s, at difficulty %(difficulty)s")
    details = {"maze": old.label, "difficulty": difficulty}
    audit.record(db, actor, old.member.course, message, about=old.member, reason=reason, **details)
