"""One site's data folder: its database, its queue and its secret key."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from huey import SqliteHuey
from sqlalchemy import URL, create_engine, event
from sqlalchemy.orm import sessionmaker

from plman.errors import InputError

_SECONDS_TO_WAIT_FOR_A_WRITER = 30


class Installation:
    """Opens a folder that `create` has made."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).resolve()
        try:
            self.secret_key = (self.folder / "secret-key").read_text()
        except OSError as error:
            raise InputError(f"No site can be opened in {folder}: {error.strerror}.") from None
        self.engine = create_engine(
            URL.create("sqlite", database=str(self.folder / "plman.sqlite")),
            connect_args={"timeout": _SECONDS_TO_WAIT_FOR_A_WRITER},
            max_overflow=-1,
        )
        event.listen(self.engine, "connect", _configure_sqlite)
        self.session = sessionmaker(self.engine, expire_on_commit=False)
        self.queue = SqliteHuey(
            filename=str(self.folder / "queue.sqlite"),
            results=False,
            timeout=_SECONDS_TO_WAIT_FOR_A_WRITER,
        )

    @classmethod
    def create(cls, folder: str | Path) -> "Installation":
        """Make whatever is missing, and bring the database up to date."""
        folder = Path(folder)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for name in ("secret-key", "plman.sqlite"):
                os.close(os.open(folder / name, os.O_CREAT | os.O_WRONLY, 0o600))
            if not (folder / "secret-key").read_text():
                (folder / "secret-key").write_text(secrets.token_hex(32))
        except OSError as error:
            raise InputError(f"Cannot keep data in {folder}: {error.strerror}.") from None
        installation = cls(folder)
        with installation.alembic() as config:
            command.upgrade(config, "head")
        return installation

    @contextmanager
    def alembic(self) -> Iterator[Config]:
        with self.engine.begin() as connection:
            # SQLite alters a table by copying it, which foreign keys would forbid.
            connection.detach()
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            # Python's sqlite3 would otherwise commit each CREATE TABLE on its own.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "webapp:migrations")
            yield config


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.executescript("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;")
