"""One site's data folder: its settings, its secret key and its database."""

import os
import secrets
from pathlib import Path

from alembic import command
from sqlalchemy.orm import sessionmaker

from plman.errors import InputError
from webapp.database import alembic_config, postgresql_engine, sqlite_engine
from webapp.settings import FILE_NAME, Settings, read_settings, write_settings


class Installation:
    """Opens a folder that `create` has made."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).resolve()
        try:
            self.secret_key = (self.folder / "secret-key").read_text()
        except OSError as error:
            raise InputError(f"No site can be opened in {folder}: {error.strerror}.") from None
        self.settings = read_settings(self.folder)
        url = self.settings.database_url
        self.engine = postgresql_engine(url) if url else sqlite_engine(self.folder / "plman.sqlite")
        self.session = sessionmaker(self.engine, expire_on_commit=False)

    @classmethod
    def create(cls, folder: str | Path, settings: Settings | None = None) -> "Installation":
        """Make whatever is missing, and bring the database up to date.

        `settings` are those of a new folder. A settings file that is already there is kept.
        """
        folder = Path(folder)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for name in ("secret-key", "plman.sqlite"):
                os.close(os.open(folder / name, os.O_CREAT | os.O_WRONLY, 0o600))
            if not (folder / "secret-key").read_text():
                (folder / "secret-key").write_text(secrets.token_hex(32))
            if not (folder / FILE_NAME).exists():
                write_settings(folder, settings or Settings())
        except OSError as error:
            raise InputError(f"Cannot keep data in {folder}: {error.strerror}.") from None
        installation = cls(folder)
        with alembic_config(installation.engine) as config:
            command.upgrade(config, "head")
        return installation
