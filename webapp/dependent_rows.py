"""Follows foreign keys, so that a row is exported or deleted with all that refers to it."""

from collections import defaultdict
from collections.abc import Mapping
from typing import cast

from sqlalchemy import Table, delete, select
from sqlalchemy.orm import Session

from webapp.models import Base

Rows = defaultdict[Table, set[int]]


def table_of(model: type[Base]) -> Table:
    return cast(Table, model.__table__)


def with_dependents(db: Session, roots: Mapping[type[Base], set[int]]) -> Rows:
    unexplored = [(table_of(model), ids) for model, ids in roots.items()]
    keys = [key for table in Base.metadata.sorted_tables for key in table.foreign_keys]
    rows: Rows = defaultdict(set)
    while unexplored:
        table, ids = unexplored.pop()
        if new := ids - rows[table]:
            rows[table] |= new
            for column in (key.parent for key in keys if key.column.table is table):
                referring = select(column.table.c.id).where(column.in_(new))
                unexplored.append((column.table, set(db.scalars(referring))))
    return rows


def delete_rows(db: Session, rows: Rows) -> None:
    for table in reversed(Base.metadata.sorted_tables):
        if ids := rows[table]:
            db.execute(delete(table).where(table.c.id.in_(ids)))
