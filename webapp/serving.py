"""Runs the web server and a worker side by side."""

import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from plman.errors import InputError, PlmanError
from webapp.installation import Installation

_SECONDS_TO_FINISH = 3


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=1024)
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port} of {host}: {error.strerror}. Choose another with --port."
        ) from None


def serve(installation: Installation, listener: socket.socket) -> None:
    """Until Ctrl-C, SIGTERM or a hang-up. If either process ends, so does the other."""
    folder, descriptor = str(installation.folder), listener.fileno()
    server = [
        *("gunicorn", f"--bind=fd://{descriptor}", "--threads=16", "--log-level=warning"),
        *(f"--graceful-timeout={_SECONDS_TO_FINISH}", "--no-control-socket"),
        f"webapp.app:create_app({folder!r})",
    ]
    stops: list[int] = []
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda number, _frame: stops.append(number))
    with _running(server, descriptor) as web, _running(["webapp.worker", folder]) as worker:
        while not stops:
            if web.poll() is not None or worker.poll() is not None:
                raise PlmanError("The site stopped. The lines above say why.")
            time.sleep(0.1)


@contextmanager
def _running(module: list[str], *descriptors: int) -> Iterator[subprocess.Popen[bytes]]:
    # In a group of its own, so that Ctrl-C reaches this process alone.
    command = [sys.executable, "-P", "-m", *module]
    with subprocess.Popen(command, pass_fds=descriptors, process_group=0) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(2 * _SECONDS_TO_FINISH)
            except subprocess.TimeoutExpired:
                process.kill()
