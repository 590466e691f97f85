"""Restores a backup: unpacked beside the live data, checked, migrated, and then swapped in.

Until the swap, which is one rename or one transaction, the live data is not touched. After it, what
was there is kept. The site must be stopped, since its processes remember what they have read.
"""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from zipfile import BadZipFile, ZipFile

from alembic import command
from sqlalchemy import Connection, Table, delete, func, inspect, select
from sqlalchemy.exc import DatabaseError

from plman.errors import InputError, PlmanError
from webapp.database import config_for, is_sqlite, migrate, revision_of, sqlite_engine
from webapp.installation import Installation
from webapp.models import Worker
from webapp.operations.backups import SECRET_KEY, SQLITE_FILE, dated, put_in_place, tables_of

_IN_USE = "The database is in use. Stop the site and its workers, and then restore."
_NOT_OURS = "This database has tables that are not PLMan's, such as {}. Give PLMan one of its own."
_NOT_EMPTY = "This installation already has data. To put the backup in its place, add --replace."


def restore(installation: Installation, backup: Path, *, replace: bool = False) -> list[str]:
    """Returns the places where the data that it replaced is kept."""
    swap = _into_sqlite if is_sqlite(installation.engine) else _into_postgresql
    try:
        with TemporaryDirectory(prefix=".restore-", dir=installation.folder) as scratch:
            staged = _staged(backup, Path(scratch))
            kept = swap(installation, staged, replace)
            put_in_place(staged.with_name(SECRET_KEY), installation.folder / SECRET_KEY)
    except OSError as error:
        raise InputError(f"Cannot restore {backup}: {error.strerror}.") from None
    except DatabaseError as error:
        raise PlmanError(f"Nothing was restored: {error.orig}") from None
    finally:
        installation.engine.dispose()
    return kept


def _staged(backup: Path, folder: Path) -> Path:
    try:
        with ZipFile(backup) as archive:
            for name in (SECRET_KEY, SQLITE_FILE):
                Path(archive.extract(name, folder)).chmod(0o600)
    except (BadZipFile, KeyError, EOFError, zlib.error):
        raise InputError(f"{backup} is damaged, or `plman backup` did not make it.") from None
    engine = sqlite_engine(folder / SQLITE_FILE)
    try:
        with engine.connect() as connection:
            if not revision_of(connection):
                raise InputError(f"The database in {backup} is empty.")
            if connection.exec_driver_sql("PRAGMA quick_check").scalar() != "ok":
                raise InputError(f"The database in {backup} is damaged.")
        migrate(engine)
        with engine.begin() as connection:
            connection.execute(delete(Worker))
    finally:
        engine.dispose()
    return folder / SQLITE_FILE


def _into_sqlite(installation: Installation, staged: Path, replace: bool) -> list[str]:
    has_data = _file_has_data(installation.folder / SQLITE_FILE)
    if has_data and not replace:
        raise InputError(_NOT_EMPTY)
    return _swap_files(installation, staged, keep=has_data)


def _into_postgresql(installation: Installation, staged: Path, replace: bool) -> list[str]:
    """Empties the SQLite file, or a command run without `database_url` would carry on with it."""
    has_data = _file_has_data(installation.folder / SQLITE_FILE)
    schemas = _swap_tables(installation, staged, replace)
    (nothing := staged.with_name("empty")).touch(mode=0o600)
    return schemas + _swap_files(installation, nothing, keep=has_data)


def _swap_files(installation: Installation, new: Path, *, keep: bool) -> list[str]:
    live, journal = (installation.folder / f"{SQLITE_FILE}{end}" for end in ("", "-wal"))
    kept = None
    if keep:
        kept = mkdtemp(prefix=f"{dated('replaced')}-", dir=installation.backups())
        for file in (live, journal, installation.folder / SECRET_KEY):
            if file.exists():
                Path(kept, file.name).hardlink_to(file)
    journal.unlink(missing_ok=True)
    put_in_place(new, live)
    return [kept] if kept else []


def _file_has_data(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file, timeout=0)) as connection:
            # SQLite leaves WAL mode only if no other connection is open.
            connection.execute("PRAGMA journal_mode = DELETE")
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                return False
            return connection.execute("SELECT 1 FROM users").fetchone() is not None
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InputError(_IN_USE) from None
        return True  # It is damaged, which is a good reason to restore.


def _swap_tables(installation: Installation, staged: Path, replace: bool) -> list[str]:
    others = """SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()
                AND application_name = 'plman' AND pid <> pg_backend_pid()"""
    engine, kept = sqlite_engine(staged), None
    with engine.connect() as source, installation.engine.begin() as target:
        source.detach()
        if target.exec_driver_sql(others).scalar():
            raise InputError(_IN_USE)
        if names := inspect(target).get_table_names():
            if not {"alembic_version", "users", "gradings"} <= set(names):
                raise InputError(_NOT_OURS.format(min(names)))
            if not replace and target.exec_driver_sql("SELECT 1 FROM users LIMIT 1").scalar():
                raise InputError(_NOT_EMPTY)
            quote, kept = target.dialect.identifier_preparer.quote, dated("replaced")
            target.exec_driver_sql(f"CREATE SCHEMA {quote(kept)}")
            for name in names:
                target.exec_driver_sql(f"ALTER TABLE {quote(name)} SET SCHEMA {quote(kept)}")
        command.upgrade(config_for(target), "head")
        for table in tables_of(source):
            _copy(table, source, target)
        target.exec_driver_sql("ANALYZE")
    return [f'the PostgreSQL schema "{kept}"'] if kept else []


def _copy(table: Table, source: Connection, target: Connection) -> None:
    quote = target.dialect.identifier_preparer.quote
    columns = ", ".join(quote(column.name) for column in table.columns)
    driver = target.connection.driver_connection
    assert driver
    with driver.cursor().copy(f"COPY {quote(table.name)} ({columns}) FROM STDIN") as copy:
        for row in source.execute(select(table)):
            # PostgreSQL's text cannot hold a NUL.
            copy.write_row([v.replace("\0", "\ufffd") if isinstance(v, str) else v for v in row])
    sequence = func.pg_get_serial_sequence(quote(table.name), "id")
    target.execute(select(func.setval(sequence, func.max(table.c.id))))
