"""A course's lab groups. One exists while somebody is in it."""

from collections.abc import Iterable

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from webapp.collation import natural
from webapp.models import Base, Course, LabGroup


def groups_of(db: Session, course: Course) -> list[LabGroup]:
    return in_order(db.scalars(select(LabGroup).filter_by(course=course)))


def in_order(groups: Iterable[LabGroup | None]) -> list[LabGroup]:
    """Each once, with Lab 2 before Lab 10."""
    return sorted({group for group in groups if group}, key=lambda group: natural(group.name))


def groups_named(db: Session, course: Course, names: Iterable[str | None]) -> dict[str, LabGroup]:
    """Makes those that are missing. Case makes no other group."""
    known = {g.name.casefold(): g for g in db.scalars(select(LabGroup).filter_by(course=course))}
    named = {}
    for name in dict.fromkeys(filter(None, names)):
        if name.casefold() not in known:
            known[name.casefold()] = LabGroup(course=course, name=name)
        named[name] = known[name.casefold()]
    db.add_all(named.values())
    return named


def remove_unused_groups(db: Session, course: Course) -> None:
    db.flush()
    keys = (key for table in Base.metadata.sorted_tables for key in table.foreign_keys)
    uses = (key.parent for key in keys if key.column.table is LabGroup.__table__)
    unused = (~select(column).where(column == LabGroup.id).exists() for column in uses)
    db.execute(delete(LabGroup).where(LabGroup.course_id == course.id, *unused))
