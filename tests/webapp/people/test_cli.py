"""`plman init`, `plman serve` and `plman link`."""

import re
import subprocess
import sys
from urllib.request import urlopen

import pexpect
from click.testing import CliRunner

from tests.webapp.people.acting import PASSWORD, links_in, use
from tests.webapp.sites import Site
from webapp.accounts import user_with_password
from webapp.cli import serve_command
from webapp.demo import prepare_demo
from webapp.installation import Installation
from webapp.people.cli import init_command, link_command


def run(command, folder, *arguments, typed=None):
    result = CliRunner().invoke(command, ["--data", str(folder), *arguments], input=typed)
    return str(result.exception or result.output)


def administrator(folder, login):
    with Installation(folder).session() as db:
        found = user_with_password(db, login, PASSWORD)
    return found and found.is_admin and (found.name, found.email)


def test_init_names_the_demo_that_is_in_its_way(tmp_path):
    with Installation.create(tmp_path).session() as db:
        prepare_demo(db)
    assert "holds the demo" in run(init_command, tmp_path)


def test_a_script_gives_the_password_and_a_second_init_changes_nothing(tmp_path):
    folder, options = tmp_path / "data", ("--login", "Eva", "--password-stdin")
    assert "at least 10" in run(init_command, folder, *options, typed="short\n")
    assert not folder.exists()
    assert "log in as eva" in run(init_command, folder, *options, typed=f"{PASSWORD}\r\n")
    assert "already holds a site" in run(init_command, folder, *options, typed="another one\n")
    assert administrator(folder, "eva") == ("Administrator", None)


def test_a_link_gives_the_first_password_or_replaces_a_lost_one(tmp_path, sandboxes):
    printed = run(init_command, tmp_path, "--url", "http://plman.example.edu/")
    assert "http://plman.example.edu/link/" in printed
    site = Site(tmp_path, sandboxes)
    assert use(site, *links_in(printed), "soon forgotten").get("/").location == "/admin"
    assert "Administrators: admin" in run(link_command, tmp_path, "root")
    assert use(site, *links_in(run(link_command, tmp_path, "Admin")))
    assert administrator(tmp_path, "admin")


def test_at_a_terminal_it_asks_and_then_the_site_is_served(tmp_path):
    assert "plman init" in run(serve_command, tmp_path / "data")
    terminal = pexpect.spawn(sys.executable, ["-m", "plman", "init"], cwd=tmp_path, timeout=300)
    for question, answer in [
        ("login", ""),
        ("name", "Íñigo"),
        ("email", "nonsense"),
        ("not an email address.*email", "i@ua.es"),
        ("address", ""),
        ("password:", PASSWORD),
        ("confirmation:", PASSWORD),
    ]:
        terminal.expect(question)
        terminal.sendline(answer)
    assert b"plman serve" in terminal.read()
    assert administrator(tmp_path / "data", "admin") == ("Íñigo", "i@ua.es")

    command = [sys.executable, "-m", "plman", "serve", "--port", "0", "--no-worker"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            with urlopen(re.search(r"http://\S+", server.stdout.readline())[0]) as page:
                assert page.url.endswith("/login?next=/")
        finally:
            server.terminate()
    assert server.returncode == 0
