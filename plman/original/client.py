"""A sandbox whose games are played by the original PLMan."""

from pathlib import Path

import msgspec

from plman.errors import InputError, MazeError
from plman.runner import EngineDied
from plman.sandbox import Sandbox
from plman.session import CPU_SECONDS, Progress
from plman.wording import diagnostic

GAME_FOLDER = "pl-man-game"
# The original is slower than our engine, and slower still while it is recorded.
_CPU_SECONDS_PER_MOVE = 2e-3


class _Played(Progress, frozen=True, kw_only=True):
    choices: list[str]


class OriginalSandbox(Sandbox):
    """Serves a `Match` as any sandbox does. `folder` is the one that holds pl-man-game.

    The original plays one game in a process, so each game gets a new child. Another child, which
    has never seen the controller, then plays the same actions and must get the same result.
    """

    def __init__(self, folder: str | Path, *, confirm: bool = True) -> None:
        self._folder = _checked_folder(Path(folder))
        self._confirm = confirm
        self._loads: dict[str, bytes] = {}
        self._spent = False
        super().__init__()

    def _zygote_arguments(self) -> list[str]:
        return ["plman.original.zygote", str(self._folder)]

    def ask(self, request: bytes, cpu_seconds: float) -> bytes:
        name, *arguments = msgspec.json.decode(request)
        if name == "play":
            return self._play(request, seed=arguments[0], max_moves=arguments[1])
        if name in ("load_maze", "load_controller"):
            self._loads[name], self._spent = request, False
        return super().ask(request, cpu_seconds)

    def _play(self, request: bytes, seed: int, max_moves: int) -> bytes:
        seconds = CPU_SECONDS + max_moves * _CPU_SECONDS_PER_MOVE
        if self._spent:
            self._start_afresh("load_maze", "load_controller")
        self._spent = True
        answer = super().ask(request, seconds)
        if self._confirm:
            played = msgspec.json.decode(answer, type=_Played)
            if played.error is None and not self._confirms(played, seed, max_moves, seconds):
                raise MazeError(diagnostic("original_unconfirmed", "maze", {}))
        return answer

    def _confirms(self, played: _Played, seed: int, max_moves: int, seconds: float) -> bool:
        self._start_afresh("load_maze")
        request = msgspec.json.encode(["confirm", seed, max_moves, played.choices])
        try:
            again = msgspec.json.decode(super().ask(request, seconds), type=Progress)
        except EngineDied:
            return False
        return (again.outcome, again.counters()) == (played.outcome, played.counters())

    def _start_afresh(self, *loads: str) -> None:
        self.renew()
        for name in loads:
            super().ask(self._loads[name], CPU_SECONDS)


def is_original(given: str | Path) -> bool:
    return (_holder(Path(given)) / GAME_FOLDER / "main.pl").is_file()


def _holder(given: Path) -> Path:
    return given.parent if given.name == GAME_FOLDER else given


def _checked_folder(given: Path) -> Path:
    if not is_original(given):
        raise InputError(f"{given} is not a PLMan folder: it has no {GAME_FOLDER}/main.pl.")
    return _holder(given).resolve()
