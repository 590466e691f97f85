"""Limits across processes, and what users and the logs see when a part is away."""

import json
import logging
import os
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import chain
from pathlib import Path
from threading import Event

import pytest
from click.testing import CliRunner
from redis import Redis
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from plman.sandbox import Sandbox
from plman.sandbox.zygote import _cpu_seconds
from tests.webapp import servers
from tests.webapp.sites import RIGHT, Site
from webapp import worker
from webapp.job_runner import JobRunner
from webapp.jobs import Lane
from webapp.marking import Marker
from webapp.models import Worker, utc_now
from webapp.operations import game_guard
from webapp.operations.cli import doctor
from webapp.operations.game_guard import REDIS_OPTIONS, GameGuard
from webapp.operations.logs import JsonLines


@pytest.fixture
def redis(monkeypatch):
    if not servers.are_installed():
        pytest.skip("PostgreSQL and Redis are not installed")
    with servers.redis_server() as server:
        monkeypatch.setenv("PLMAN_REDIS_URL", server.url)
        yield server


def test_limits_are_shared_through_redis_and_its_outage_refuses_nothing(
    site, ada, redis, sandboxes, monkeypatch
):
    monkeypatch.setitem(REDIS_OPTIONS, "socket_timeout", 60)  # however busy the machine is
    monkeypatch.setattr(game_guard, "_SECONDS_OF_LEASE", 600)
    maze, folder = ada.deal(), site.installation.folder
    first = Site(folder, sandboxes).logged_in("ada")
    assert {first.hand_in(maze, RIGHT).status_code for _ in range(30)} == {202}
    second = Site(folder, sandboxes).logged_in("ada")
    assert second.hand_in(maze, RIGHT).status_code == 429
    with GameGuard(redis.url).held_by(1):
        assert second.ask(maze, "try", source=RIGHT).status_code == 429
    assert second.ask(maze, "try", source=RIGHT).status_code == 200

    redis.stop()
    assert second.submit(maze, RIGHT + "% again")["mark"] == 10_000
    assert second.ask(maze, "try", source=RIGHT).status_code == 200
    health = second.get("/api/health")
    assert (health.status_code, health.json["redis"]) == (200, False)


def test_workers_that_look_together_never_take_the_same_submission(site, sandboxes, monkeypatch):
    monkeypatch.setattr(Marker, "lease", timedelta(hours=1))
    for number in range(12):
        student = site.visitor(f"student{number}")
        student.hand_in(student.deal(), RIGHT)

    def take_all(_):
        return [row.id for row in iter(Marker(site.installation, sandboxes).take, None)]

    with ThreadPoolExecutor(6) as pool:
        assert sorted(chain(*pool.map(take_all, range(6)))) == list(range(1, 13))


def test_without_its_database_the_site_says_so_and_acknowledges_nothing(site, ada):
    maze = ada.deal()

    @event.listens_for(site.installation.engine, "before_cursor_execute")
    def fail(*_):
        raise OperationalError("", (), Exception("gone"))

    for answer in ada.hand_in(maze, RIGHT), ada.get("/courses/logic"), ada.get("/api/health"):
        assert (answer.status_code, "Try again" in answer.text) == (503, True)
    assert "could not save this" in ada.hand_in(maze, RIGHT).json["error"]


def test_a_worker_that_starts_on_a_full_disk_waits_for_room(site, monkeypatch):
    stop, tries = Event(), []

    def start_periodic(_runner):
        tries.append(True)
        if len(tries) < 3:
            raise OperationalError("", (), Exception("database or disk is full"))
        stop.set()

    monkeypatch.setattr(JobRunner, "start_periodic", start_periodic)
    monkeypatch.setattr(worker, "_SECONDS_AFTER_A_FAULT", 0)
    worker.work(site.installation, Lane.SLOW, 1, stop)
    assert len(tries) == 3


def test_the_doctor_passes_on_why_redis_refuses(site, redis):
    Redis.from_url(redis.url).config_set("requirepass", "another")
    result = CliRunner().invoke(doctor, ["--data", str(site.installation.folder)])
    assert re.search("FAULT  Redis cannot be used.*authenticat", result.output, re.IGNORECASE)


def test_the_health_check_and_the_doctor_miss_the_workers(site):
    def examined():
        result = CliRunner().invoke(doctor, ["--data", str(site.installation.folder)])
        return [line for line in result.output.splitlines() if "FAULT" in line and "worker" in line]

    monitor = site.app.test_client()
    assert [monitor.get(f"/api/health{q}").status_code for q in ("", "?all")] == [200, 503]
    assert len(examined()) == 2
    with site.session.begin() as db:
        db.add(Worker(host="a", pid=1, marks=True, seen_at=utc_now() + timedelta(hours=1)))
        db.add(Worker(host="b", pid=1, marks=False, seen_at=utc_now() - timedelta(minutes=1)))
    health = monitor.get("/api/health").json
    assert (health["marking"], health["slow_jobs"], len(examined())) == (True, False, 1)


def test_the_doctor_names_a_mail_server_that_is_down(site, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PLMAN_SMTP_URL", f"smtp://me:hunter2@127.0.0.1:{deaf.getsockname()[1]}")
        monkeypatch.setenv("PLMAN_MAIL_FROM", "plman@localhost")
        monkeypatch.setenv("PLMAN_URL", "http://localhost")
        result = CliRunner().invoke(doctor, ["--data", str(site.installation.folder)])
    assert (result.exit_code, "hunter2" in result.output) == (1, False)
    assert "FAULT  The mail server cannot be used" in result.output


def test_the_logs_hold_no_address_token_or_password(site, caplog):
    token = "Zq3_" + "x" * 39

    @site.app.get("/once/<secret>")
    def once(secret):
        raise OSError(f"/once/{token} smtp://me:{'hunter'}2@mail /next?code={secret}")

    site.app.testing = False
    caplog.set_level(logging.INFO, "webapp")
    site.visitor("ada").get("/once/sesame?and=sesame")
    failure, request = [json.loads(JsonLines().format(each)) for each in caplog.records[-2:]]
    assert (request["route"], request["status"], request["user"]) == ("/once/<secret>", 500, 1)
    assert "OSError: /once/[hidden] smtp://[hidden]@mail /next?[hidden]" in failure["traceback"]
    assert "sesame" not in json.dumps([failure, request])


def test_a_game_that_has_had_its_share_is_niced():
    with Sandbox() as sandbox:
        sandbox.versions()
        zygote = sandbox._zygote.pid
        game = int(Path(f"/proc/{zygote}/task/{zygote}/children").read_text())
        assert 0 < _cpu_seconds(game) < 60
        sandbox.give_way(after_cpu_seconds=1e-6)
        while os.getpriority(os.PRIO_PROCESS, game) < 10:
            time.sleep(0.01)
        assert os.getpriority(os.PRIO_PROCESS, zygote) == os.nice(0)
        assert os.getsid(game) == os.getsid(0)  # Niceness counts only within a session.
