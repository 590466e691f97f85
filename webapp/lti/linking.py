"""Which of our courses an LMS's course leads to, and which of its activities gets the marks."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from webapp import audit
from webapp.languages import N_
from webapp.lti.claims import Launch
from webapp.models import LmsCourse, LmsSeat, Member, Platform


def linked_course(db: Session, platform: Platform, launch: Launch) -> LmsCourse | None:
    return db.scalar(
        select(LmsCourse).filter_by(
            platform=platform, deployment_id=launch.deployment_id, context_id=launch.context.id
        )
    )


def link(db: Session, teacher: Member, platform: Platform, launch: Launch, enrols: bool) -> None:
    linked = LmsCourse(
        platform=platform,
        deployment_id=launch.deployment_id,
        context_id=launch.context.id,
        course=teacher.course,
        enrols=enrols,
    )
    use_activity(db, linked, launch)
    db.add(linked)
    message = N_("Linked the LMS course %(title)s")
    audit.record(db, teacher.user, teacher.course, message, title=linked.title)


def unlink(db: Session, teacher: Member, linked: LmsCourse) -> None:
    """Accounts stay tied to the LMS, so that linking again brings students back to their work."""
    db.execute(delete(LmsCourse).filter_by(id=linked.id))
    message = N_("Unlinked the LMS course %(title)s")
    audit.record(db, teacher.user, teacher.course, message, title=linked.title)


def use_activity(db: Session, linked: LmsCourse, launch: Launch) -> None:
    if linked.id and launch.line_item != linked.line_item:
        unsent = dict.fromkeys(("sent_points", "sent_out_of", "sent_at", "retry_at", "fault"))
        db.execute(update(LmsSeat).filter_by(lms_course_id=linked.id).values(tries=0, **unsent))
    linked.title, linked.line_item = launch.context.name, launch.line_item
    linked.activity_id, linked.activity_title = launch.activity.id, launch.activity.name


def keep_up(db: Session, linked: LmsCourse, launch: Launch) -> None:
    """Follows a new title or column. A launch that brings no column changes nothing."""
    if launch.line_item and launch.activity.id == linked.activity_id:
        use_activity(db, linked, launch)


def offers_another_column(linked: LmsCourse, launch: Launch) -> bool:
    return launch.line_item is not None and launch.activity.id != linked.activity_id
