"""A course's lab groups. One exists while somebody is in it."""

import re
from collections.abc import Iterable

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from webapp import audit
from webapp.collation import natural
from webapp.languages import N_
from webapp.models import Base, Course, LabGroup, User
from webapp.objections import Objection
from webapp.standing import lock_course


def groups_of(db: Session, course: Course) -> list[LabGroup]:
    return in_order(db.scalars(select(LabGroup).filter_by(course=course)))


def in_order(groups: Iterable[LabGroup | None]) -> list[LabGroup]:
    """Each once, with Lab 2 before Lab 10."""
    return sorted({group for group in groups if group}, key=lambda group: natural(group.name))


def group_key(name: str) -> str:
    """Case makes no other group, and nor do the zeros that a spreadsheet drops."""
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", name.casefold())


def groups_named(db: Session, course: Course, names: Iterable[str | None]) -> dict[str, LabGroup]:
    """Makes those that are missing."""
    known = {group_key(g.name): g for g in db.scalars(select(LabGroup).filter_by(course=course))}
    named = {}
    for name in dict.fromkeys(filter(None, names)):
        if group_key(name) not in known:
            known[group_key(name)] = LabGroup(course=course, name=name)
        named[name] = known[group_key(name)]
    db.add_all(named.values())
    return named


def rename_group(db: Session, actor: User, group: LabGroup, name: str | None) -> None:
    lock_course(db, group.course)
    if not name:
        raise Objection(N_("The name is missing."), "name")
    others = (other for other in groups_of(db, group.course) if other is not group)
    if any(group_key(other.name) == group_key(name) for other in others):
        raise Objection(N_("Another group has that name."), "name")
    message = N_("Renamed the group %(old)s to %(new)s")
    audit.record(db, actor, group.course, message, old=group.name, new=name)
    group.name = name


def remove_unused_groups(db: Session, course: Course) -> None:
    db.flush()
    keys = (key for table in Base.metadata.sorted_tables for key in table.foreign_keys)
    uses = (key.parent for key in keys if key.column.table is LabGroup.__table__)
    unused = (~select(column).where(column == LabGroup.id).exists() for column in uses)
    db.execute(delete(LabGroup).where(LabGroup.course_id == course.id, *unused))
