import fcntl
import os
from contextlib import suppress

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from webapp.database import sqlite_engine


@pytest.mark.parametrize("ending", ["commit", "rollback", "close", "invalidate"])
def test_a_writer_has_the_turn_until_its_transaction_ends(tmp_path, ending):
    def is_taken():
        descriptor = os.open(tmp_path, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            fcntl.flock(descriptor, fcntl.LOCK_UN)
        except BlockingIOError:
            return True
        finally:
            os.close(descriptor)
        return False

    engine = sqlite_engine(tmp_path / "database")
    with engine.connect() as connection:
        connection.execute(text("CREATE TABLE numbers (n NOT NULL)"))
        connection.execute(text("SELECT * FROM numbers"))
        assert not is_taken()
        with suppress(IntegrityError):
            connection.execute(text("INSERT INTO numbers VALUES (NULL)"))
        assert is_taken()
        getattr(connection, ending)()
        assert not is_taken()
    with engine.begin() as connection:
        assert connection.execute(text("INSERT INTO numbers VALUES (1)")).rowcount == 1
