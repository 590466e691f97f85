"""Starts a site's processes, and keeps them running. Each is `webapp.process` in one role."""

import logging
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

from plman.cli.jobs import cores
from plman.errors import InputError, PlmanError
from webapp.installation import Installation
from webapp.jobs import Lane
from webapp.operations.logs import start_logging

_SECONDS_TO_FINISH = 6
_MOST_FAILURES_A_MINUTE = 5
# More games than cores, so that a few endless loops leave room for everyone else.
_SPARE_SLOTS = 2

Role = tuple[str, int]
"""`web` and the descriptor of its socket, or a lane and how many games it plays at once."""

log = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=1024)
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port} of {host}: {error.strerror}. Choose another with --port."
        ) from None


def serve(
    installation: Installation, listener: socket.socket, *, worker: bool = True, quiet: bool = False
) -> None:
    """The web server, with a worker beside it unless that runs elsewhere."""
    roles = [("web", listener.fileno()), *(worker_roles(list(Lane)) if worker else [])]
    supervise(installation, roles, quiet=quiet)


def worker_roles(lanes: list[Lane], slots: int | None = None) -> list[Role]:
    return [(lane, slots or cores() + _SPARE_SLOTS) for lane in lanes]


def supervise(installation: Installation, roles: list[Role], *, quiet: bool = False) -> None:
    """Until Ctrl-C, SIGTERM or a hang-up. Replaces a process that ends, unless it keeps failing."""
    level = "WARNING" if quiet else "INFO"
    start_logging(level)
    installation.engine.dispose()
    stops: list[int] = []
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda number, _frame: stops.append(number))

    def start(name: str, number: int) -> subprocess.Popen[bytes]:
        arguments = [str(installation.folder), level, name, str(number)]
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "webapp.process", *arguments],
            pass_fds=[number] if name == "web" else [],
            process_group=0,  # so that Ctrl-C reaches this process alone
        )

    running = {role: start(*role) for role in roles}
    failures: list[float] = []
    try:
        while not stops:
            for role, process in running.items():
                if (status := process.poll()) is None:
                    continue
                if status > 0:
                    failures.append(time.monotonic())
                if sum(time.monotonic() - at < 60 for at in failures) > _MOST_FAILURES_A_MINUTE:
                    raise PlmanError("The site stopped. The lines above say why.")
                log.warning("restarting", extra={"role": role[0], "status": status})
                running[role] = start(*role)
            time.sleep(0.1)
    finally:
        _stop(list(running.values()))


def _stop(processes: list[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_TO_FINISH)
        process.kill()
        process.wait()
