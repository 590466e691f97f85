"""One of a site's processes, as `webapp.serving` starts it."""

import ctypes
import gc
import os
import signal
import sys
from pathlib import Path
from threading import Event, Thread

from flask import Flask
from gunicorn.app.base import BaseApplication

from plman.cli.jobs import cores
from plman.errors import PlmanError
from webapp.operations.logs import start_logging
from webapp.settings import read_settings

_PR_SET_PDEATHSIG = 1
_SLOW_NICENESS = 10
# Each may hold a connection to PostgreSQL, which allows 100 unless it is told otherwise.
_MOST_WEB_PROCESSES = 4


class WebServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, folder: str, descriptor: int) -> None:
        self._folder, self._descriptor = folder, descriptor
        super().__init__()

    def load_config(self) -> None:
        # Without Redis, rate limits and the one-game guard hold only inside a process.
        shared = read_settings(Path(self._folder)).redis_url
        options = {
            "bind": f"fd://{self._descriptor}",
            "workers": min(cores(), _MOST_WEB_PROCESSES) if shared else 1,
            "threads": 16,
            "graceful_timeout": 3,
            "control_socket_disable": True,
            "forwarded_allow_ips": "",  # The setting `proxies` decides whom to believe.
            "logger_class": "webapp.operations.logs.ServerLog",
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        from webapp.app import create_app
        from webapp.operations.warming import read_active_courses

        app = create_app(self._folder)
        # A student's page waits this long after each query, while a staff page computes.
        sys.setswitchinterval(0.0005)
        collect_seldom()
        Thread(
            target=read_active_courses, args=[app.extensions["plman"].installation], daemon=True
        ).start()
        return app


def collect_seldom() -> None:
    """After the imports. Otherwise half of the time to read a whole class goes on collections."""
    gc.freeze()
    gc.set_threshold(50_000)


def run_worker(folder: str, lane_name: str, slots: int) -> None:
    if lane_name == "slow":
        os.nice(_SLOW_NICENESS)  # before the imports, and before any thread

    from webapp.installation import Installation
    from webapp.jobs import Lane
    from webapp.worker import work

    collect_seldom()
    stop = Event()
    signal.signal(signal.SIGTERM, lambda _number, _frame: stop.set())
    work(Installation(folder), Lane(lane_name), slots, stop)


def main(folder: str, level: str, role: str, number: str) -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)  # Never outlive the supervisor.
    start_logging(level)
    try:
        if role == "web":
            WebServer(folder, int(number)).run()
        else:
            run_worker(folder, role, int(number))
    except PlmanError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
