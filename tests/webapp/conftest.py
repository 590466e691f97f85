import os
import shutil
from contextlib import nullcontext
from functools import partial

import pytest

from tests.webapp import servers
from tests.webapp.sites import Site, new_course
from webapp.installation import Installation
from webapp.models import Role
from webapp.sandboxes import Sandboxes
from webapp.settings import Settings, variable_for, write_settings

# The tests must never reach a real site's servers.
for setting in Settings.__struct_fields__:
    os.environ.pop(variable_for(setting), None)


@pytest.fixture(scope="session")
def sandboxes():
    sandboxes = Sandboxes(2)
    yield sandboxes
    sandboxes.close()


@pytest.fixture(scope="session")
def postgresql():
    if not servers.are_installed():
        pytest.skip("PostgreSQL and Redis are not installed")
    with servers.postgresql_server(durable=False) as server:
        yield server


@pytest.fixture(scope="session")
def database(request):
    """`with database() as url` gives one in PostgreSQL if that was asked for, and else no URL."""
    if request.config.getoption("postgresql"):
        return partial(servers.new_database, request.getfixturevalue("postgresql"))
    return lambda like="": nullcontext("")


@pytest.fixture(scope="session")
def stocked(tmp_path_factory, database):
    with database() as url:
        folder = tmp_path_factory.mktemp("stocked")
        installation = Installation.create(folder, Settings(database_url=url))
        with installation.session.begin() as db:
            new_course(db, "logic")
        installation.engine.dispose()
        yield installation


@pytest.fixture
def site(stocked, database, tmp_path, sandboxes):
    """A fresh site with one course, which deals the designed mazes."""
    with database(like=stocked.settings.database_url) as url:
        folder = shutil.copytree(stocked.folder, tmp_path / "data")
        write_settings(folder, Settings(database_url=url))
        site = Site(folder, sandboxes)
        yield site
        site.installation.engine.dispose()


@pytest.fixture
def teacher(site):
    return site.visitor("teacher", role=Role.TEACHER)


@pytest.fixture
def ada(site):
    return site.visitor("ada")
