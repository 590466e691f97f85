"""Backups, restores and upgrades, on each database and from one to the other."""

import json
import lzma
import os
import shutil
from contextlib import ExitStack
from threading import Event, Thread

import pytest
from click.testing import CliRunner
from sqlalchemy import select, text

from plman.errors import InputError
from tests.webapp.operations.keep import KEPT, climb, gradebook
from tests.webapp.servers import new_database
from tests.webapp.sites import RIGHT, Site, add_member
from tests.webapp.url_values import url_values
from webapp.cli import serve_command
from webapp.database import known_revisions, migrate
from webapp.installation import Installation
from webapp.models import Base, Grading, Submission
from webapp.operations import cli
from webapp.settings import Settings


def run(command, folder, *arguments):
    result = CliRunner().invoke(command, [*map(str, arguments), "--data", str(folder)])
    return str(result.exception or result.output).strip()


def every_row(installation):
    """Read through the models, so stored JSON is opened too."""
    with installation.session() as db:
        return {
            table.name: db.execute(select(table).order_by(*table.primary_key)).all()
            for table in Base.metadata.sorted_tables
        }


@pytest.fixture(params=["sqlite", "postgresql"])
def empty(request, tmp_path):
    """A folder whose settings name an empty database."""
    with ExitStack() as stack:
        url = ""
        if request.param == "postgresql":
            url = stack.enter_context(new_database(request.getfixturevalue("postgresql")))
        yield Installation.prepare(tmp_path / "empty", Settings(database_url=url)).folder


def test_a_restored_site_has_every_row_and_carries_on(site, empty, sandboxes):
    url_values(site, climb(site))
    waiting = site.logged_in("zoe")
    url = waiting.hand_in(waiting.deal(), RIGHT).json["url"]
    assert "Restored" in run(cli.restore, empty, run(cli.backup, site.installation.folder))
    restored = Site(empty, sandboxes)
    assert every_row(restored.installation) == every_row(site.installation)
    assert gradebook(restored.installation) == gradebook(site.installation)
    assert restored.installation.secret_key == site.installation.secret_key
    newcomer = restored.visitor("newcomer")
    assert newcomer.submit(newcomer.deal(), RIGHT)["mark"] == 10_000
    assert restored.logged_in("zoe").get(url).json["mark"] == 10_000


def test_a_backup_of_a_busy_site_is_of_one_moment(site, ada, tmp_path):
    maze, done = ada.deal(), Event()
    ada.hand_in(maze, RIGHT)

    def submit_on_and_on():
        while not done.wait(0.002):
            with site.session.begin() as db:
                old = db.get(Submission, 1)
                copied = {"received_at": old.received_at, "rule": "do", "source": RIGHT}
                db.add(Submission(assignment_id=maze, gradings=[Grading()], **copied))

    writer = Thread(target=submit_on_and_on)
    writer.start()
    backup = run(cli.backup, site.installation.folder, tmp_path)
    done.set()
    writer.join()
    run(cli.restore, tmp_path / "new", backup)
    rows = every_row(Installation(tmp_path / "new"))
    assert [row.submission_id for row in rows["gradings"]] == [r.id for r in rows["submissions"]]


def restore_once_closed(folder, *arguments):
    while "in use" in (answer := run(cli.restore, folder, *arguments)):
        pass  # PostgreSQL takes a moment to see that a connection has closed.
    return answer


def test_a_restore_replaces_only_a_stopped_site_when_asked_and_can_be_undone(
    site, ada, empty, tmp_path, monkeypatch
):
    backup = run(cli.backup, site.installation.folder)
    live = Installation.create(empty)
    add_member(live, "logic", "bob")
    assert "in use" in run(cli.restore, empty, backup, "--replace")
    live.engine.dispose()
    assert "add --replace" in restore_once_closed(empty, backup)
    answer = restore_once_closed(empty, backup, "--replace")
    assert list(gradebook(live)) == ["logic/ada"]
    kept = answer.removesuffix(".").partition(" is kept in ")[2]
    if live.settings.database_url:
        with monkeypatch.context() as patch:
            patch.setenv("PGOPTIONS", "-csearch_path=" + kept.split('"')[1])
            before = run(cli.backup, empty, tmp_path / "before.zip")
    else:
        before = run(cli.backup, kept, tmp_path / "before.zip")
    run(cli.restore, tmp_path / "undone", before)
    assert list(gradebook(Installation(tmp_path / "undone"))) == ["logic/bob"]


def test_a_move_to_postgresql_waits_for_the_old_site_and_retires_it(
    postgresql, tmp_path, monkeypatch
):
    old = Installation.create(tmp_path / "site")
    add_member(old, "logic", "bob")
    backup = run(cli.backup, old.folder)
    with new_database(postgresql) as url, monkeypatch.context() as patch:
        patch.setenv("PLMAN_DATABASE_URL", url)
        assert "in use" in run(cli.restore, old.folder, backup)
        old.engine.dispose()
        kept = run(cli.restore, old.folder, backup).removesuffix(".").partition(" kept in ")[2]
        assert list(gradebook(Installation(old.folder))) == ["logic/bob"]
    with pytest.raises(InputError, match="database is empty"):
        Installation(old.folder)
    assert list(gradebook(Installation(kept))) == ["logic/bob"]


def test_a_restore_leaves_another_programs_tables_alone(site, postgresql, tmp_path):
    with new_database(postgresql) as url:
        shared = Installation.prepare(tmp_path / "shared", Settings(database_url=url))
        with shared.session.begin() as db:
            db.execute(text("CREATE TABLE invoices (id integer)"))
        shared.engine.dispose()
        backup = run(cli.backup, site.installation.folder)
        assert "such as invoices" in restore_once_closed(shared.folder, backup, "--replace")


def test_a_backup_into_a_missing_folder_is_refused(site, tmp_path):
    assert "No such file" in run(cli.backup, site.installation.folder, f"{tmp_path}/missing/")
    assert not (tmp_path / "missing").exists()


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_root_leaves_no_files_in_another_users_site(site, tmp_path):
    backup, folder = run(cli.backup, site.installation.folder), tmp_path / "theirs"
    folder.mkdir()
    shutil.chown(folder, "nobody")
    assert "sudo -u nobody" in run(cli.restore, folder, backup)
    assert not list(folder.iterdir())


def test_serve_upgrades_an_older_database_after_a_backup(empty, monkeypatch):
    served = []
    monkeypatch.setattr("webapp.cli.serve", lambda site, *_, **__: served.append(site.revision()))
    assert "database is empty" in run(serve_command, empty, "--port", 0)
    migrate(Installation(empty, any_schema=True).engine, known_revisions()[-1])
    assert "before-upgrade" in run(serve_command, empty, "--port", 0)
    assert served == known_revisions()[:1]


def test_a_damaged_backup_changes_nothing_and_a_damaged_database_is_replaced(site, ada, tmp_path):
    run(cli.backup, site.installation.folder, good := tmp_path / "good.zip")
    assert "already exists" in run(cli.backup, site.installation.folder, good)
    assert good.stat().st_mode & 0o77 == 0
    run(cli.restore, folder := tmp_path / "new", good)
    whole = good.read_bytes()
    for damaged in (b"", whole[:-100], whole[:2000] + bytes(100) + whole[2100:]):
        (tmp_path / "bad.zip").write_bytes(damaged)
        assert "is damaged" in run(cli.restore, folder, tmp_path / "bad.zip", "--replace")
    (folder / "plman.sqlite").write_bytes(b"rubbish" * 1000)
    assert "cannot be opened" in run(cli.upgrade, folder)
    run(cli.restore, folder, good, "--replace")
    assert list(gradebook(Installation(folder))) == ["logic/ada"]


@pytest.mark.parametrize("revision", sorted(file.stem for file in KEPT.glob("*.json")))
def test_a_kept_database_is_backed_up_migrated_and_shown(revision, tmp_path, empty, sandboxes):
    old = Installation.prepare(tmp_path / "old").folder
    kept = lzma.decompress((KEPT / f"{revision}.sqlite.xz").read_bytes())
    (old / "plman.sqlite").write_bytes(kept)
    backup = run(cli.backup, old, tmp_path)
    upgraded = Installation.create(old)
    assert len(list(upgraded.backups().iterdir())) == (revision != known_revisions()[0])
    run(cli.restore, empty, backup)
    site, expected = Site(empty, sandboxes), json.loads((KEPT / f"{revision}.json").read_text())
    assert gradebook(upgraded) == gradebook(site.installation) == expected
    assert every_row(upgraded) == every_row(site.installation)
    teacher = site.logged_in("teacher")
    assert "Íñigo Muñoz" in teacher.get("/courses/logic/staff").text
    ada = site.logged_in("ada")
    for maze in ada.get("/api/mazes").json:
        assert ada.get(f"/mazes/{maze['id']}/history").status_code == 200


def test_an_older_database_waits_for_its_upgrade_and_a_newer_one_is_refused(empty):
    installation = Installation(empty, any_schema=True)
    migrate(installation.engine, known_revisions()[-1])
    with pytest.raises(InputError, match="plman upgrade"):
        Installation(empty)
    assert "Backed up to" in run(cli.upgrade, empty)
    with Installation(empty).session.begin() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    for opening in (Installation, Installation.create):
        with pytest.raises(InputError, match="A newer PLMan"):
            opening(empty)
