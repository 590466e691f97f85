"""One site's data folder: its settings, its secret key and its database."""

import os
import secrets
from pathlib import Path

from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import sessionmaker

from plman.errors import InputError
from webapp.database import known_revisions, migrate, postgresql_engine, revision_of, sqlite_engine
from webapp.operations.backups import SECRET_KEY, SQLITE_FILE, dated, write_backup
from webapp.settings import FILE_NAME, Settings, read_settings, write_settings


class Installation:
    """Opens a folder that `create` has made. Unless told otherwise, its schema must be today's."""

    def __init__(self, folder: str | Path, *, any_schema: bool = False) -> None:
        self.folder = Path(folder).resolve()
        try:
            _refuse_root_in(self.folder)
            self.secret_key = (self.folder / SECRET_KEY).read_text()
        except OSError as error:
            raise InputError(f"No site can be opened in {folder}: {error.strerror}.") from None
        self.settings = read_settings(self.folder)
        url = self.settings.database_url
        self.engine = postgresql_engine(url) if url else sqlite_engine(self.folder / SQLITE_FILE)
        # SQLAlchemy would otherwise compare each loaded object with each id of an UPDATE's list.
        options = {"synchronize_session": "fetch"}
        self.session = sessionmaker(self.engine, expire_on_commit=False, execution_options=options)
        if not any_schema:
            self.require_current_schema()

    def require_current_schema(self) -> None:
        if (revision := self.revision()) != known_revisions()[0]:
            raise InputError(
                "The database is from an older PLMan. Run `plman upgrade`, which backs it up first."
                if revision
                else "The database is empty. Run `plman init`, or `plman restore` with a backup."
            )

    @staticmethod
    def is_in(folder: Path) -> bool:
        try:
            return (folder / SECRET_KEY).exists()
        except OSError as error:
            raise InputError(f"No site can be opened in {folder}: {error.strerror}.") from None

    @classmethod
    def create(cls, folder: str | Path, settings: Settings | None = None) -> "Installation":
        """Make whatever is missing, and bring the database up to date."""
        installation = cls.prepare(folder, settings)
        installation.upgrade()
        return installation

    @classmethod
    def prepare(cls, folder: str | Path, settings: Settings | None = None) -> "Installation":
        """Make the missing files, and leave the database alone. A settings file is kept."""
        folder = Path(folder)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            _refuse_root_in(folder)
            for name in (SECRET_KEY, SQLITE_FILE):
                # Only if it is missing: closing a file would drop this process's SQLite locks.
                if not (folder / name).exists():
                    os.close(os.open(folder / name, os.O_CREAT | os.O_WRONLY, 0o600))
            if not (folder / SECRET_KEY).read_text():
                (folder / SECRET_KEY).write_text(secrets.token_hex(32))
            if not (folder / FILE_NAME).exists():
                write_settings(folder, settings or Settings())
        except OSError as error:
            raise InputError(f"Cannot keep data in {folder}: {error.strerror}.") from None
        return cls(folder, any_schema=True)

    def revision(self) -> str | None:
        try:
            with self.engine.connect() as connection:
                return revision_of(connection)
        except DatabaseError as error:
            raise InputError(f"The database cannot be opened: {error.orig}") from None

    def upgrade(self) -> Path | None:
        """Migrate to today's schema. Returns the backup that was made first, if one was needed."""
        revision, backup = self.revision(), None
        if revision == known_revisions()[0]:
            return None
        if revision:
            backup = self.backups() / f"{dated('before-upgrade')}.zip"
            write_backup(self.engine, self.secret_key, backup)
        migrate(self.engine)
        return backup

    def backups(self) -> Path:
        folder = self.folder / "backups"
        try:
            folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot make {folder}: {error.strerror}.") from None
        return folder


def _refuse_root_in(folder: Path) -> None:
    """Root's files in another user's site would lock that user out."""
    if os.geteuid() != 0:
        return
    key = folder / SECRET_KEY
    owned = key if key.exists() else folder
    if number := owned.stat().st_uid:
        try:
            owner = owned.owner()
        except KeyError:
            owner = f"'#{number}'"
        raise InputError(f"{folder} belongs to another user. Run this under: sudo -u {owner}")
