"""Exports or erases one student's data: their rows, and all that refer to those by foreign keys.

A new table is therefore covered without a change here. Their account goes too, unless it is in
use outside this course.
"""

import re
from typing import Any

import msgspec
from sqlalchemy import select
from sqlalchemy.orm import Session

from grading.grader import Grade
from webapp.dependent_rows import Rows, delete_rows, table_of, with_dependents
from webapp.models import (
    Assignment,
    AuditEntry,
    Base,
    Maze,
    MazeVersion,
    Member,
    SimilarPair,
    StudentForecast,
    User,
)
from webapp.models.mazes import PRIVATE
from webapp.standing import take_turn

STAFF_ONLY = SimilarPair, StudentForecast
# A fault can quote a secret run, and a teacher's reason can name a classmate.
_SECRET = re.compile("seed|solution|secret|token|nonce|fault|^reason$|_hash$|_key$")


def export(db: Session, member: Member) -> bytes:
    """JSON, with a list of rows for each table. An exam's maze is left out until they have it."""
    assignments = db.scalars(select(Assignment).filter_by(member=member))
    seen = {each.version.maze_id for each in assignments if not each.is_sealed}
    rows = _rows_about(db, member, _private_mazes(db, member) & seen)
    rows[table_of(User)].add(member.user_id)
    for model in STAFF_ONLY:
        rows[table_of(model)].clear()
    tables = {
        table.name: [
            _without_secrets(dict(row))
            for row in db.execute(
                select(table).where(table.c.id.in_(ids)).order_by(table.c.id)
            ).mappings()
        ]
        for table in Base.metadata.sorted_tables
        if (ids := rows[table])
    }
    group = member.group.name if member.group else None
    whole = {"course": member.course.name, "group": group, **tables}
    return msgspec.json.format(msgspec.json.encode(whole))


def erase(db: Session, member: Member) -> None:
    take_turn(db, member)
    delete_rows(db, _rows_about(db, member, _private_mazes(db, member)))


def keeps_account(db: Session, member: Member) -> bool:
    user = member.user
    about_others = AuditEntry.about_id.is_distinct_from(member.id)
    has_acted = db.scalar(select(AuditEntry.id).filter_by(actor=user).where(about_others).limit(1))
    return user.is_admin or len(user.memberships) > 1 or has_acted is not None


def _private_mazes(db: Session, member: Member) -> set[int]:
    """Made for them, or dealt to them, and to nobody else."""
    dealt = select(MazeVersion.maze_id).join(Assignment, Assignment.version_id == MazeVersion.id)
    own = dealt.where(Assignment.member_id == member.id)
    others = dealt.where(Assignment.member_id != member.id, MazeVersion.maze_id == Maze.id)
    private = select(Maze.id).where(
        Maze.course_id == member.course_id,
        Maze.name.startswith(PRIVATE),
        Maze.name.startswith(f"{PRIVATE}{member.id}-") | Maze.id.in_(own),
        ~others.exists(),
    )
    return set(db.scalars(private))


def _rows_about(db: Session, member: Member, mazes: set[int]) -> Rows:
    account = set() if keeps_account(db, member) else {member.user_id}
    return with_dependents(db, {Member: {member.id}, Maze: mazes, User: account})


def _without_secrets(value: Any) -> Any:
    """Of a marked run, a student may know the outcome, but not what would let them replay it."""
    match value:
        case Grade():
            return {"thousandths": value.thousandths, "runs": [r.outcome for r in value.runs]}
        case msgspec.Struct():
            return _without_secrets(msgspec.structs.asdict(value))
        case dict():
            return {k: _without_secrets(v) for k, v in value.items() if not _SECRET.search(str(k))}
        case list() | tuple():
            return [_without_secrets(each) for each in value]
    return value
