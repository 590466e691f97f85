import os
import shutil

import pytest

from tests.webapp.sites import Site, new_course
from webapp.installation import Installation
from webapp.models import Role
from webapp.sandboxes import Sandboxes
from webapp.settings import Settings, variable_for

# The tests must never reach a real site's servers.
for setting in Settings.__struct_fields__:
    os.environ.pop(variable_for(setting), None)


@pytest.fixture(scope="session")
def sandboxes():
    sandboxes = Sandboxes(2)
    yield sandboxes
    sandboxes.close()


@pytest.fixture(scope="session")
def stocked_folder(tmp_path_factory):
    installation = Installation.create(tmp_path_factory.mktemp("stocked"))
    with installation.session.begin() as db:
        new_course(db, "logic")
    installation.engine.dispose()
    return installation.folder


@pytest.fixture
def site(stocked_folder, tmp_path, sandboxes):
    """A fresh site with one course, which deals the designed mazes."""
    site = Site(shutil.copytree(stocked_folder, tmp_path / "data"), sandboxes)
    yield site
    site.installation.engine.dispose()


@pytest.fixture
def teacher(site):
    return site.visitor("teacher", role=Role.TEACHER)


@pytest.fixture
def ada(site):
    return site.visitor("ada")
