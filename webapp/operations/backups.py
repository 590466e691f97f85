"""Writes a backup: a zip file of the secret key and one moment of the database, as SQLite.

It is SQLite whichever database it came from, so either can restore it. Tables are found by asking
the database, so a new one needs nothing here. Settings belong to the machine, and are left out.
"""

import os
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import Connection, Engine, MetaData, Table, insert, select
from sqlalchemy.exc import DatabaseError

from plman.errors import InputError, PlmanError
from webapp.database import is_sqlite, migrate, revision_of, sqlite_engine

SQLITE_FILE = "plman.sqlite"
SECRET_KEY = "secret-key"

_ROWS_AT_ONCE = 2_000


def dated(name: str) -> str:
    return f"{name}-{datetime.now(UTC):%Y%m%d-%H%M%S}"


def write_backup(engine: Engine, secret_key: str, file: Path) -> None:
    """The site may be running. The file appears only when it is whole, and on the disk."""
    try:
        with TemporaryDirectory(prefix=".backup-", dir=file.parent) as scratch:
            snapshot, packed = Path(scratch, SQLITE_FILE), Path(scratch, "backup.zip")
            _snapshot(engine, snapshot)
            packed.touch(mode=0o600)
            with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                archive.write(snapshot, SQLITE_FILE)
                archive.writestr(SECRET_KEY, secret_key)
            put_in_place(packed, file)
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from None
    except DatabaseError as error:
        raise PlmanError(f"No backup was made: {error.orig}") from None


def put_in_place(new: Path, place: Path) -> None:
    """All at once, even if the power fails."""
    _flush(new)
    new.replace(place)
    _flush(place.parent)


def tables_of(connection: Connection) -> list[Table]:
    """Each after those that it refers to."""
    schema = MetaData()
    schema.reflect(connection)
    return [table for table in schema.sorted_tables if table.name != "alembic_version"]


def _snapshot(engine: Engine, file: Path) -> None:
    with engine.connect() as source:
        if is_sqlite(engine):
            source.exec_driver_sql("VACUUM INTO ?", (str(file),))
            return
        source.execution_options(isolation_level="REPEATABLE READ")
        copy = sqlite_engine(file)
        migrate(copy, revision_of(source) or "base")
        with copy.begin() as target:
            target.detach()
            target.exec_driver_sql("PRAGMA foreign_keys = OFF")
            target.exec_driver_sql("PRAGMA journal_mode = OFF")
            for table in tables_of(target):
                rows = source.execute(select(table), execution_options={"yield_per": _ROWS_AT_ONCE})
                for some in rows.mappings().partitions():
                    target.execute(insert(table), [dict(row) for row in some])


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
