"""Time the hints and the debugger, and check that a trace is the game that was played.

    .tools/venv/bin/python benchmarks/feedback.py [JOBS]

JOBS is a file for `plman play --batch`. Without it, the shipped mazes and their solutions are used.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from plman.debugger import Debugger, Trace, steer
from plman.match import Match
from plman.mazes.catalogue import MAZES, shipped_mazes
from plman.sandbox import Sandbox
from plman.session import Session
from plman.sources import read_program
from plman.stages import STANDARD_STAGES


class Job(NamedTuple):
    maze: str
    controller: str
    rule: str
    seed: int
    max_moves: int


def shipped_jobs() -> Iterator[Job]:
    for card in shipped_mazes():
        solution = MAZES.parent / "tests" / "solutions" / f"{card.name}.pl"
        if solution.exists():
            yield Job(
                card.text, solution.read_text(), "do", 1, STANDARD_STAGES[card.stage].max_moves
            )


def listed_jobs(path: str) -> Iterator[Job]:
    for job in map(json.loads, Path(path).read_text().splitlines()):
        texts = read_program(job["maze"], "maze"), read_program(job["controller"], "controller")
        yield Job(*texts, job.get("rule", "do"), job.get("seed", 1), job.get("max_moves", 1250))


def milliseconds(function: Callable[..., object], *arguments: object) -> float:
    """The best of three."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        function(*arguments)
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def is_faithful(sandbox: Sandbox, job: Job, trace: Trace) -> bool:
    """The game with markers left the same recording, event for event, as the game without."""
    session = Session(sandbox, {"maze": job.maze})
    session.load_maze()
    session.ask(object, "load_controller", job.controller, job.rule, [], "trace")
    session.ask(object, "trace", job.seed, trace.game.max_moves, None)
    played: object = json.loads(bytes(trace.game.replay))
    return session.ask(object, "replay") == played


def measure(sandbox: Sandbox, job: Job) -> dict[str, float]:
    debugger = Debugger(sandbox, job.maze, job.controller, job.rule)
    trace = debugger.trace(job.seed, job.max_moves)
    if not is_faithful(sandbox, job, trace):
        sys.exit(f"The trace is not the game that was played:\n{job.controller}")
    game = job.seed, job.max_moves
    actions = [turn.action or "move(none)" for turn in trace.turns]
    return {
        "turns": len(trace.turns),
        "trace, ms": milliseconds(debugger.trace, *game),
        "trace with replay, KiB": len(msgspec.json.encode(trace)) / 1024,
        "why not, last turn, ms": milliseconds(
            debugger.why_not, *game, len(trace.turns), trace.turns[-1].clause or 0
        ),
        "steer, all actions, ms": milliseconds(steer, sandbox, job.maze, *game, actions),
    }


def load(sandbox: Sandbox, controller: str) -> None:
    with Match(sandbox, shipped_mazes()[0].text, controller):
        pass


def main() -> None:
    jobs = listed_jobs(sys.argv[1]) if sys.argv[1:] else shipped_jobs()
    with Sandbox() as sandbox:
        rows = [measure(sandbox, job) for job in jobs]
        print(f"{len(rows)} games, each traced faithfully{'median':>16}{'largest':>10}")
        for name in rows[0]:
            values = [row[name] for row in rows]
            print(f"{name:<40}{statistics.median(values):>9.0f}{max(values):>10.0f}")
        for size in (4, 64, 256):
            clause = "do(move(up)) :- see(normal, up, a{:04}), see(normal, left, '#').\n"
            controller = "".join(map(clause.format, range(size * 16)))
            print(f"load and review {size} KiB: {milliseconds(load, sandbox, controller):.0f} ms")


if __name__ == "__main__":
    main()
