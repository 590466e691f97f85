"""Playing on a machine that cannot raise the operating-system wall."""

from plman.errors import WallUnavailable
from plman.runner import Runner, staff_behaviours
from plman.sandbox import Sandbox


class Unconfined(Runner):
    """The engine in this process, with the Prolog wall alone and no limit on CPU time.

    It is for one's own programs. There can be one at a time, used from one thread.
    """

    def __init__(self) -> None:
        from plman.engine import Engine

        self._engine = Engine(staff_behaviours())

    def versions(self) -> tuple[str, str]:
        return self._engine.versions

    def ask(self, request: bytes, cpu_seconds: float) -> bytes:
        return self._engine.answer(request)

    def renew(self) -> None:
        """Loading a program replaces the one before."""

    def close(self) -> None:
        """SWI-Prolog stays until the process ends."""

    def is_separate(self) -> bool:
        return False


class SafestAvailable(Runner):
    """A sandbox where there can be one, and otherwise the engine in this process."""

    def __init__(self) -> None:
        self._runner: Runner
        try:
            self._runner = Sandbox()
        except WallUnavailable:
            self._runner = Unconfined()

    def versions(self) -> tuple[str, str]:
        try:
            return self._runner.versions()
        except WallUnavailable:
            self._runner = Unconfined()
            return self._runner.versions()

    def ask(self, request: bytes, cpu_seconds: float) -> bytes:
        self.versions()
        return self._runner.ask(request, cpu_seconds)

    def renew(self) -> None:
        self._runner.renew()

    def close(self) -> None:
        self._runner.close()

    def is_separate(self) -> bool:
        self.versions()
        return self._runner.is_separate()
