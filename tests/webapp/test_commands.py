"""`plman demo`, `plman course` and `plman submit`."""

import json
import signal
import socket
from urllib.parse import urlsplit

import pytest
from alembic import command
from click.testing import CliRunner
from sqlalchemy import select

from plman.cli.submit import submit
from tests.webapp.browser.pages import running_demo
from tests.webapp.sites import RIGHT
from webapp.accounts import issue_token, user_with_password
from webapp.cli import course_command, demo_command
from webapp.database import alembic_config
from webapp.dealing import deal
from webapp.models import User
from webapp.standing import progress_of


def test_the_demo_marks_from_a_terminal_stops_cleanly_and_keeps_its_work(tmp_path):
    controller = tmp_path / "mine.pl"
    controller.write_text(RIGHT)
    with running_demo(tmp_path / "my data") as demo:
        with demo.installation.session() as db:
            student = db.scalar(select(User).filter_by(login="student"))
            token = issue_token(student)
            deal(db, None, student.memberships[0], 0, 1, 0)

        def run(*options):
            settings = {"PLMAN_SITE": demo.address, "PLMAN_TOKEN": token}
            result = CliRunner().invoke(submit, [str(controller), *options], env=settings)
            return str(result.exception or result.output)

        assert "Mark: 10.000 out of 10" in run()
        assert "Your mazes are 0-1." in run("--maze", "1-1")
        assert "token is not valid" in run("--token", "plman_wrong")
        demo.process.send_signal(signal.SIGINT)
        assert demo.process.wait() == 0
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", urlsplit(demo.address).port))

    with running_demo(tmp_path / "my data") as again, again.installation.session() as db:
        assert user_with_password(db, "student", demo.passwords["student"]) is None
        student = user_with_password(db, "student", again.passwords["student"])
        assert progress_of(db, student.memberships[0]).points == 100
    assert again.process.returncode == 0


def test_the_demo_names_a_busy_port_and_leaves_a_real_site_alone(site, ada):
    options = ["--data", str(site.installation.folder), "--port"]
    with socket.create_server(("127.0.0.1", 0)) as busy:
        refused = CliRunner().invoke(demo_command, [*options, str(busy.getsockname()[1])])
    assert "Choose another with --port" in str(refused.exception)
    assert "holds a real site" in str(CliRunner().invoke(demo_command, [*options, "0"]).exception)


def test_a_courses_settings_are_checked_and_changed(site, ada):
    def run(*options, typed=None):
        arguments = ["logic", "--data", str(site.installation.folder), *options]
        result = CliRunner().invoke(course_command, arguments, input=typed)
        return str(result.exception) if result.exception else json.loads(result.output)

    ada.deal()
    settings = run("--preset", "alicante")
    assert run()["ladder"]["minutes_between_submissions"] == 10
    assert run("--set", "-", typed=json.dumps(settings).encode("utf-16")) == settings
    assert "not a zone" in run("--set", "-", typed='{"time_zone": "Madrid"}')
    assert "unknown field" in run("--set", "-", typed='{"timezone": "UTC"}')
    assert "must keep it" in run("--set", "-", typed='{"ladder": {"stages": []}}')
    assert run() == settings


def test_the_migrations_give_the_models_schema(site):
    with alembic_config(site.installation.engine) as config:
        command.check(config)  # raises on any difference
