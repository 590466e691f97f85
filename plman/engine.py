"""The Prolog engine, in this process. Importing this module starts SWI-Prolog.

The engine holds one maze and one controller at a time, and belongs to the thread that started it.
Its answers are described in prolog/session.pl.
"""

import ctypes
import hashlib
import os
import signal
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import janus_swi as janus
import msgspec

from plman import __version__
from plman.errors import InputError

PROLOG = Path(__file__).resolve().parent.parent / "prolog"

Answer = dict[str, Any]
Glimpse = tuple[int, int, int, int, int]
PrologError: type[Exception] = janus.PrologError

_REHEARSAL_MAZE = """
map([[' ', '.', #]]). num_dots(1). pacman_start(0, 0).
initMap :- addSolidObject(#), createGameEntity(k, object, 1, 0, inactive, norule, 0).
"""
_REHEARSAL_CONTROLLER = """
do(get(D)) :- not(havingObject), see(normal, D, k), writeln(Unused).
do(move(right)) :- see(list, right, _), X is 1, X > 0.
"""


class Engine:
    """Raises the first wall only. `plman.sandbox` runs one of these behind the second."""

    main_file = "plman"
    """What to load, in the folder of Prolog sources."""

    def __init__(self, behaviours: Sequence[str] = ()) -> None:
        digest = digest_of(sorted(PROLOG.rglob("*.pl")))
        prolog_version = _prolog_version()
        _load_engine(self.main_file, f"{digest}-{prolog_version}")
        for behaviour in behaviours:
            _add_behaviour(behaviour)
        janus.cmd("session", "prepare")
        if behaviours:
            digest += "." + digest_of([Path(behaviour) for behaviour in behaviours])
        self.versions = f"{__version__}+{digest}", prolog_version

    def answer(self, request: bytes) -> bytes:
        """Call the method that a JSON request, [name, *arguments], names."""
        name, *arguments = msgspec.json.decode(request)
        answer = getattr(self, name)(*arguments)
        try:
            return msgspec.json.encode(answer)
        except ValueError as error:
            # A number of thousands of digits. As a limit, it is blamed on the program that made it.
            raise MemoryError from error

    def prepare_to_fork(self) -> None:
        self._rehearse()
        janus.cmd("system", "set_prolog_gc_thread", "false")
        janus.cmd("limits", "watch_cpu")
        _defer_to_prolog(signal.SIGPROF)

    def _rehearse(self) -> None:
        """Do once what each child would repeat: first calls build indexes and fill caches."""
        self.load_maze(_REHEARSAL_MAZE, marked=False)
        self.load_controller(_REHEARSAL_CONTROLLER, "do", [], marked=False)
        self.play(seed=0, max_moves=5, record=True)
        self.load_maze("", marked=False)

    def load_maze(self, text: str, marked: bool) -> list[Answer]:
        findings: list[Answer] = janus.apply_once("session", "load_maze", text, marked)
        return findings

    def load_controller(
        self, text: str, rule: str, bans: list[str], marked: bool | str
    ) -> list[Answer]:
        findings: list[Answer] = janus.apply_once(
            "session", "load_controller", text, rule, bans, marked
        )
        return findings

    def play(self, seed: int, max_moves: int, record: bool) -> Answer:
        result = _ask("play", seed, max_moves, record)
        return {**result, "replay": self.replay()} if record else result

    def reset(self, seed: int, max_moves: int, record: bool) -> Answer:
        return {**_ask("reset", seed, max_moves, record), "observation": _ask("observe")}

    def step(self, action: str | None) -> Answer:
        return {**_ask("step", action), "observation": _ask("observe")}

    def replay(self) -> Answer:
        return _ask("replay")

    def trace(self, seed: int, max_moves: int, stop: int | None) -> Answer:
        return _ask("trace_game", seed, max_moves, stop, module="tracer")

    def watch(self, seed: int, max_moves: int, turn: int, clause: int, skip: int | None) -> Answer:
        return _ask("watch_game", seed, max_moves, turn, clause, skip, module="watcher")

    def steer(self, seed: int, max_moves: int, actions: list[str]) -> Answer:
        result = _ask("steer", seed, max_moves, actions, module="steering")
        return {**result, "replay": self.replay()}

    def prepare_trials(self, actions: Sequence[str]) -> None:
        """Trials are the lean games of prolog/trial.pl, whose actions index this list."""
        janus.cmd("trial", "prepare_trials", list(actions))

    def start_trial(self, seed: int, actions: list[int]) -> Glimpse:
        glimpse: Glimpse = janus.apply_once("trial", "start_trial", seed, actions)
        return glimpse

    def trial_turn(self, action: int) -> Glimpse:
        glimpse: Glimpse = janus.apply_once("trial", "trial_turn", action)
        return glimpse

    def reseed_trial(self, seed: int) -> None:
        janus.cmd("trial", "reseed_trial", seed)

    def about_trial(self, topic: Literal["scene", "maze_program", "trial_fault"]) -> Answer:
        answer: Answer = janus.apply_once("trial", topic)
        return answer

    def inferences(self) -> int:
        count: int = janus.apply_once("system", "statistics", "inferences")
        return count

    def survey_opening(self) -> Answer:
        return _ask("survey", module="survey")

    def read_trees(self, texts: list[str]) -> list[Any]:
        return [janus.apply_once("trees", "program_trees", text) for text in texts]

    def last_marker(self) -> int | None:
        offset: int | None = janus.apply_once("markers", "last_marker")
        return offset


def _ask(predicate: str, *arguments: object, module: str = "session") -> Answer:
    answer: Answer = janus.apply_once(module, predicate, *arguments)
    return answer


def _defer_to_prolog(number: int) -> None:
    """Have Prolog handle a signal between two calls, which is what PL_raise() asks for.

    on_signal/3 alone handles it at once, which is fatal during a garbage collection.
    """
    ctypes.CDLL(None).signal(number, ctypes.CDLL(janus._swipl.__file__).PL_raise)


def _prolog_version() -> str:
    number = janus.apply_once("system", "current_prolog_flag", "version")
    return f"{number // 10000}.{number // 100 % 100}.{number % 100}"


def digest_of(files: Sequence[Path]) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def _load_engine(main_file: str, version: str) -> None:
    """Load the compiled engine, which takes a tenth of the time of its source."""
    compiled = PROLOG / "__pycache__" / f"{Path(main_file).name}-{version}.qlf"
    if compiled.exists():
        janus.cmd("user", "consult", str(compiled))
    elif os.access(PROLOG, os.W_OK):
        _compile_engine(main_file, compiled)
    else:
        janus.cmd("user", "consult", str(PROLOG / f"{main_file}.pl"))


def _compile_engine(main_file: str, compiled: Path) -> None:
    compiled.parent.mkdir(exist_ok=True)
    # qcompile/2 writes beside its source, and other processes may be compiling too.
    stub = compiled.with_name(f"{os.getpid()}.stub")
    stub.write_text(f":- include('../{main_file}').\n")
    try:
        _load_cleanly("The engine", "qcompile(File, [include(user)])", str(stub))
    finally:
        stub.unlink()
    for stale in compiled.parent.glob(f"{Path(main_file).name}-*.qlf"):
        if stale != compiled:
            stale.unlink(missing_ok=True)
    stub.with_suffix(".qlf").replace(compiled)


def _add_behaviour(path: str) -> None:
    from plman.sources import decode  # Slow to import, and most courses have no behaviours.

    try:
        text = decode(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read the behaviour {path}: {error.strerror}.") from None
    if problems := janus.apply_once("staff_behaviours", "add_behaviour", path, text):
        raise InputError("\n".join([f"The behaviour {path} cannot be used:", *problems]))


def _load_cleanly(what: str, goal: str, file: str) -> None:
    """Prolog prints the errors in a file, and then goes on with the rest of it."""
    errors_before = janus.apply_once("system", "statistics", "errors")
    janus.query_once(goal, {"File": file})
    if janus.apply_once("system", "statistics", "errors") > errors_before:
        raise RuntimeError(f"{what} has errors.")
