"""Records what staff change."""

from sqlalchemy.orm import Session

from webapp.models import AuditEntry, Course, Member, User


def record(
    db: Session,
    actor: User | None,
    course: Course | None,
    message: str,
    *,
    about: Member | None = None,
    reason: str = "",
    **details: object,
) -> None:
    """Commits with the change. A student is named only by `about`, so that erasing finds it."""
    db.add(
        AuditEntry(
            actor=actor,
            course_id=course.id if course else None,
            about=about,
            message=message,
            details={name: str(value) for name, value in details.items()},
            reason=reason,
        )
    )
