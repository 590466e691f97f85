"""Throwaway PostgreSQL and Redis servers on loopback, for the tests and the benchmarks."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

_POSTGRESQL_PATH = os.pathsep.join(
    [*map(str, Path("/usr/lib/postgresql").glob("*/bin")), os.environ["PATH"]]
)


def are_installed() -> bool:
    return all(shutil.which(name, path=_POSTGRESQL_PATH) for name in ("initdb", "redis-server"))


def free_port() -> int:
    """Below the range that outgoing connections use, so that none takes it during a restart."""
    while True:
        with (
            suppress(OSError),
            socket.create_server(("127.0.0.1", 20_000 + secrets.randbelow(12_000))) as free,
        ):
            return int(free.getsockname()[1])


class Server:
    def __init__(self, command: list[str], url: str, user: str | None = None) -> None:
        """{port} in the command and the URL stands for a free port."""
        self._port = free_port()
        self._command = [word.replace("{port}", str(self._port)) for word in command]
        self._user, self.url = user, url.format(port=self._port)

    def start(self) -> None:
        self.process = subprocess.Popen(
            self._command,
            user=self._user,
            cwd="/",
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        while not self._answers():
            assert self.process.poll() is None, f"{self._command[0]} did not start"
            time.sleep(0.05)

    def stop(self) -> None:
        """At once, and without tidying up: to both servers, as good as a crash."""
        self.process.send_signal(signal.SIGQUIT if "postgres" in self.url else signal.SIGKILL)
        self.process.wait()

    def _answers(self) -> bool:
        try:
            if "postgres" in self.url:
                psycopg.connect(f"{self.url}/postgres").close()
            else:
                socket.create_connection(("127.0.0.1", self._port)).close()
        except (OSError, psycopg.OperationalError):
            return False
        return True


@contextmanager
def _running(server: Server) -> Iterator[Server]:
    server.start()
    try:
        yield server
    finally:
        server.stop()


@contextmanager
def redis_server() -> Iterator[Server]:
    command = ["redis-server", "--bind", "127.0.0.1", "--port", "{port}", "--save", ""]
    with _running(Server(command, "redis://127.0.0.1:{port}")) as server:
        yield server


@contextmanager
def postgresql_server(*, durable: bool = True) -> Iterator[Server]:
    programs = Path(shutil.which("initdb", path=_POSTGRESQL_PATH) or "initdb").parent
    user = "nobody" if os.getuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory(prefix="plman-postgresql-") as folder:
        shutil.chown(folder, user or os.getuid())
        options = ["--username=plman", "--auth=trust", "--locale=C.UTF-8", "--no-sync"]
        initdb = [str(programs / "initdb"), *options, folder]
        subprocess.run(initdb, user=user, cwd="/", check=True, stdout=subprocess.DEVNULL)
        command = [str(programs / "postgres"), "-D", folder, "-h", "127.0.0.1", "-p", "{port}"]
        command += ["-k", "", *([] if durable else ["-F"])]
        with _running(Server(command, "postgresql://plman@127.0.0.1:{port}", user)) as server:
            yield server


@contextmanager
def new_database(server: Server, like: str = "template1") -> Iterator[str]:
    """The URL of an empty database, or of a copy of the one at `like`."""
    name, template = f"site_{secrets.token_hex(6)}", like.rpartition("/")[2]
    with psycopg.connect(f"{server.url}/postgres", autocommit=True) as admin:
        # A connection that a test has left open would prevent the copy.
        left_open = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s"
        admin.execute(left_open, [template])
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
    try:
        yield f"{server.url}/{name}"
    finally:
        with psycopg.connect(f"{server.url}/postgres", autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
