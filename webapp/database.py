"""Connects to SQLite or PostgreSQL, and changes their schema."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url

from plman import __version__
from plman.errors import InputError
from webapp.write_turns import SECONDS_TO_WAIT, QueueingConnection, queue_writers

MIGRATIONS = Path(__file__).with_name("migrations")

_SECONDS_TO_CONNECT = 5
_CONNECTIONS_KEPT = 8
_JOURNAL_BYTES_KEPT = 64 << 20
_MIGRATION_LOCK = 0x504C4D


def sqlite_engine(file: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": SECONDS_TO_WAIT, "factory": QueueingConnection},
        pool_size=_CONNECTIONS_KEPT,
        max_overflow=-1,
        hide_parameters=True,  # from errors, which are logged
    )
    event.listen(engine, "connect", _configure_sqlite)
    queue_writers(engine, file.parent)
    return engine


def postgresql_engine(url: str) -> Engine:
    return create_engine(
        make_url(url).set(drivername="postgresql+psycopg"),
        connect_args={
            "application_name": "plman",
            "connect_timeout": _SECONDS_TO_CONNECT,
            "tcp_user_timeout": 30_000,
        },
        pool_size=_CONNECTIONS_KEPT,
        max_overflow=-1,
        pool_pre_ping=True,
        hide_parameters=True,
    )


def is_sqlite(engine: Engine) -> bool:
    return engine.dialect.name == "sqlite"


@cache
def known_revisions() -> list[str]:
    """The versions of the schema, the newest first."""
    return [script.revision for script in ScriptDirectory(str(MIGRATIONS)).walk_revisions()]


def revision_of(connection: Connection) -> str | None:
    """None for an empty database. Refuses one that a later PLMan has changed."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in known_revisions():
        raise InputError(
            f"A newer PLMan made this database: its schema is {revision}, and PLMan {__version__}"
            f" knows up to {known_revisions()[0]}. Install the newer one again, or restore the"
            " backup that was made before the upgrade."
        )
    return revision


def migrate(engine: Engine, revision: str = "head") -> None:
    with alembic_config(engine) as config:
        command.upgrade(config, revision)


def config_for(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "webapp:migrations")
    return config


@contextmanager
def alembic_config(engine: Engine) -> Iterator[Config]:
    """For Alembic's commands: one transaction, and one process at a time."""
    with engine.begin() as connection:
        if is_sqlite(engine):
            # SQLite alters a table by copying it, which foreign keys would forbid.
            connection.detach()
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            # Python's sqlite3 would otherwise commit each CREATE TABLE on its own.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        yield config_for(connection)


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # FULL puts each commit on the disk before it returns.
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
        f"PRAGMA journal_size_limit = {_JOURNAL_BYTES_KEPT};"
    )
