"""Running the learners on mazes, in a sandbox on each core."""

import hashlib
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from queue import LifoQueue
from typing import Any, Self, TypeVar

import msgspec

from plman import __version__
from plman.cli.jobs import cores
from plman.diagnosis import Finding
from plman.errors import MazeError
from plman.runner import EngineDied, staff_behaviours
from plman.sandbox import Sandbox
from plman.session import Session, cause_of
from predictor.measurements import LEARNER_NAMES, Attempt, Budget, Learner, Measurements, Survey

T = TypeVar("T")
OnProgress = Callable[[float], None]
"""Called from any thread with a share of the work that has just been done."""


class _LaboratorySandbox(Sandbox):
    def _zygote_arguments(self) -> list[str]:
        return ["predictor.learning.laboratory", *staff_behaviours()]


class Measurer:
    """Keeps its sandboxes warm, so use one for many mazes. Results do not depend on `workers`."""

    def __init__(self, workers: int | None = None, cache: Path | None = None) -> None:
        """Each run's result is kept in the folder `cache`, if there is one."""
        self._cache = cache
        self._closing = False
        count = min(workers or cores(), Budget().runs * len(LEARNER_NAMES))
        self._threads = ThreadPoolExecutor(count)
        self._sandboxes = [_LaboratorySandbox() for _ in range(count)]
        self._idle: LifoQueue[Sandbox] = LifoQueue()
        for sandbox in self._sandboxes:
            self._idle.put(sandbox)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closing = True
        self._threads.shutdown(cancel_futures=True)
        for sandbox in self._sandboxes:
            sandbox.close()

    def survey(self, maze: str, seed: int = 1) -> Survey:
        """The part of the measurements that needs no learner, and takes milliseconds."""
        return self._job(maze, f"survey-{seed}", Survey, lambda session: _survey(session, seed))

    def measure(
        self, maze: str, budget: Budget, seed: int = 1, on_progress: OnProgress = lambda _: None
    ) -> Measurements:
        """`maze` is the program's text. Raises `MazeError` if it does not load or start."""
        survey = self.survey(maze, seed)

        def report(share: float) -> None:
            on_progress(share / (budget.runs * len(LEARNER_NAMES)))

        runs = {
            learner: [
                self._submit(maze, learner, seed + run, budget.of(learner), report)
                for run in range(budget.runs)
            ]
            for learner in LEARNER_NAMES
        }
        attempts = {learner: [run.result() for run in runs[learner]] for learner in runs}
        return Measurements(survey, attempts)

    def _submit(
        self, maze: str, learner: Learner, seed: int, budget: int, on_progress: OnProgress
    ) -> Future[Attempt]:
        reported = 0

        def report(effort: int) -> None:
            nonlocal reported
            on_progress((effort - reported) / budget)
            reported = effort

        def attempt(session: Session) -> Attempt:
            answer: int | Attempt = session.ask(int, "begin", learner, seed, budget)
            while isinstance(answer, int):
                if self._closing:
                    raise InterruptedError
                report(answer)
                answer = session.ask(_EFFORT_OR_ATTEMPT, "resume")
            if not answer.fault:
                return answer
            fault = session.located(answer.fault, "repeat", seed, answer.actions_to_fault)
            return msgspec.structs.replace(answer, fault=fault)

        def run() -> Attempt:
            result = self._job(maze, f"{learner}-{seed}-{budget}", Attempt, attempt)
            report(budget)
            return result

        return self._threads.submit(run)

    def _job(self, maze: str, name: str, result: type[T], work: Callable[[Session], T]) -> T:
        digest = hashlib.sha256(f"{__version__}\n{maze}".encode()).hexdigest()[:20]
        kept = self._cache / f"{digest}-{name}.json" if self._cache else None
        if kept and kept.exists():
            return msgspec.json.decode(kept.read_bytes(), type=result)
        sandbox = self._idle.get()
        try:
            session = Session(sandbox, {"maze": maze})
            session.load_maze()
            found = work(session)
        except EngineDied as death:
            raise MazeError(cause_of(death, "maze")) from None
        finally:
            self._idle.put(sandbox)
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            draft = kept.with_suffix(f".{os.getpid()}")
            draft.write_bytes(msgspec.json.encode(found))
            draft.replace(kept)
        return found


_EFFORT_OR_ATTEMPT: Any = int | Attempt
_FINDING_OR_NONE: Any = Finding | None


def _survey(session: Session, seed: int) -> Survey:
    if fault := session.ask(_FINDING_OR_NONE, "set_up_fault", seed):
        raise MazeError(session.explain(session.located(fault, "repeat", seed, [])))
    return session.ask(Survey, "survey", seed)
