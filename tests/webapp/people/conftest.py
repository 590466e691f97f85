import pytest
from werkzeug.security import generate_password_hash

from webapp.models import Role
from webapp.people.administration import new_administrator


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(
        "webapp.accounts.generate_password_hash",
        lambda password: generate_password_hash(password, "pbkdf2:sha256:1"),
    )


@pytest.fixture
def admin(site):
    with site.session.begin() as db:
        new_administrator(db, None, "admin", "The Administrator", "admin@example.edu")
    return site.logged_in("admin")


@pytest.fixture
def rival(site):
    """The teacher of the course "other"."""
    return site.visitor("rival", role=Role.TEACHER, course="other")
