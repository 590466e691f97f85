"""Connects to SQLite or PostgreSQL, and changes their schema."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic.config import Config
from sqlalchemy import URL, Engine, create_engine, event, make_url

_SECONDS_TO_WAIT_FOR_A_WRITER = 30
_SECONDS_TO_CONNECT = 5
_CONNECTIONS_KEPT = 8
_MIGRATION_LOCK = 0x504C4D


def sqlite_engine(file: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": _SECONDS_TO_WAIT_FOR_A_WRITER},
        pool_size=_CONNECTIONS_KEPT,
        max_overflow=-1,
        hide_parameters=True,  # from errors, which are logged
    )
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def postgresql_engine(url: str) -> Engine:
    return create_engine(
        make_url(url).set(drivername="postgresql+psycopg"),
        connect_args={"connect_timeout": _SECONDS_TO_CONNECT, "tcp_user_timeout": 30_000},
        pool_size=_CONNECTIONS_KEPT,
        max_overflow=-1,
        pool_pre_ping=True,
        hide_parameters=True,
    )


def is_sqlite(engine: Engine) -> bool:
    return engine.dialect.name == "sqlite"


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
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "webapp:migrations")
        yield config


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # FULL puts each commit on the disk before it returns.
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
    )
