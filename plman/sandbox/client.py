"""The caller's side of the sandbox."""

import contextlib
import os
import socket
import subprocess
import sys

from plman.errors import SandboxError, WallUnavailable
from plman.runner import EngineDied, Runner, staff_behaviours
from plman.sandbox import wire

_START_ZYGOTE = """
import gc
import sys
gc.set_threshold(50_000)
sys.path[:] = sys.argv[1].split(":")
__import__(sys.argv[2], fromlist=["start"]).start(*sys.argv[3:])
"""
# Where SWI-Prolog is, and where Numba may write. Nothing else is inherited.
_INHERITED = ("SWI_HOME_DIR", "LD_LIBRARY_PATH", "NUMBA_CACHE_DIR")
_WALL_SECONDS_PER_CPU_SECOND = 20
_WALL_SECONDS_TO_START = 120


class Sandbox(Runner):
    """A warm process that forks a fresh, confined engine for each submission.

    It serves one engine at a time: use one for each thread. It starts in the background, and
    starts again if it is killed.
    """

    def __init__(self) -> None:
        self._zygote: subprocess.Popen[bytes] | None = None
        self._control: socket.socket | None = None
        self._channel: socket.socket | None = None
        self._greeted = False
        self._used = False
        self._versions: list[str] = []
        self._fork()

    def versions(self) -> tuple[str, str]:
        if not self._versions:
            self._greeted_channel()
        engine, prolog = self._versions
        return engine, prolog

    def ask(self, request: bytes, cpu_seconds: float) -> bytes:
        channel = self._greeted_channel()
        self._used = True
        channel.settimeout(cpu_seconds * _WALL_SECONDS_PER_CPU_SECOND)
        try:
            wire.send(channel, wire.SECONDS.pack(cpu_seconds) + request)
            return wire.receive(channel)
        except TimeoutError:
            self._fork()
            raise SandboxError("The game made no progress. Is the machine overloaded?") from None
        except (EOFError, OSError):
            raise self._cause_of_death() from None

    def renew(self) -> None:
        if self._used:
            self._fork()

    def give_way(self, after_cpu_seconds: float) -> None:
        """Lower the loaded programs' priority, if they have used this much. For any thread."""
        if control := self._control:
            with contextlib.suppress(OSError):
                control.send(wire.GIVE_WAY + wire.SECONDS.pack(after_cpu_seconds))

    def close(self) -> None:
        for connection in (self._channel, self._control):
            if connection:
                connection.close()
        if self._zygote:
            self._zygote.communicate()
        self._zygote = self._control = self._channel = None

    def _zygote_arguments(self) -> list[str]:
        """The module whose `start` is the zygote, and what to call that with."""
        return ["plman.sandbox.zygote", *staff_behaviours()]

    def _fork(self) -> None:
        """End the current child, and have the next one made while the caller does other work."""
        if self._zygote is None or self._zygote.poll() is not None:
            self._start_zygote()
        assert self._control
        if self._channel:
            self._channel.close()
        self._channel, theirs = socket.socketpair()
        self._greeted = self._used = False
        # If the zygote has just died, the missing greeting will say so.
        with theirs, contextlib.suppress(OSError):
            socket.send_fds(self._control, [wire.FORK], [theirs.fileno()])

    def _start_zygote(self) -> None:
        if sys.platform != "linux":
            raise WallUnavailable("The sandbox needs Linux.")
        self.close()
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        path = ":".join(os.path.abspath(entry) for entry in sys.path if entry)  # noqa: PTH100
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        with theirs:
            self._zygote = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _START_ZYGOTE, path, *self._zygote_arguments()],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                cwd="/",
                env={"LANG": "C.UTF-8", **inherited},
                # Out of Ctrl-C's reach. A new session would be scheduled apart, whatever its nice.
                process_group=0,
            )

    def _greeted_channel(self) -> socket.socket:
        if self._channel is None or (not self._used and self._zygote_is_dead()):
            self._fork()
        assert self._channel
        if not self._greeted:
            self._channel.settimeout(_WALL_SECONDS_TO_START)
            try:
                status, *words = wire.receive(self._channel).decode().split("\n")
            except (EOFError, OSError):
                raise SandboxError(f"The engine did not start.\n{self._last_words()}") from None
            if status != wire.CONFINED:
                self.close()
                raise WallUnavailable(f"The sandbox cannot be raised: {' '.join(words)}")
            self._versions, self._greeted = words, True
        return self._channel

    def _zygote_is_dead(self) -> bool:
        return bool(self._versions) and (self._zygote is None or self._zygote.poll() is not None)

    def _last_words(self) -> str:
        assert self._zygote
        self._zygote.kill()
        _, errors = self._zygote.communicate()
        self._zygote = None
        self.close()
        return errors.decode(errors="replace").strip()

    def _cause_of_death(self) -> Exception:
        assert self._control
        try:
            self._control.send(wire.REAP)
            exit_code = int(self._control.recv(16))
        except (OSError, ValueError):
            return SandboxError(f"The sandbox was stopped. {self._last_words()}".strip())
        self._fork()
        if exit_code in wire.OUT_OF_TIME:
            return EngineDied(out_of_time=True)
        if exit_code in wire.OUT_OF_MEMORY:
            return EngineDied(out_of_time=False)
        return SandboxError(f"The game's process ended unexpectedly, with status {exit_code}.")
