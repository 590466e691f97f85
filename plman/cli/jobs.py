"""What `play` and `grade` share: a job, its result as a line of JSON, and batches of them."""

import os
import queue
import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from plman.cli import EXIT_ERROR
from plman.documents import from_json
from plman.errors import ControllerError, InputError, MazeError, PlmanError, SandboxError
from plman.runner import Runner
from plman.session import checked_seed, new_seed
from plman.sources import decode

Result = dict[str, Any]
_ATTEMPTS = 3
_JOBS_AHEAD_PER_WORKER = 64


class Job(Struct, kw_only=True):
    maze: str
    controller: str
    rule: str | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        self.maze, self.controller = _program_file(self.maze), _program_file(self.controller)

    def chosen_rule(self) -> str:
        return self.rule or "do"

    def chosen_seed(self) -> int:
        return new_seed() if self.seed is None else checked_seed(self.seed)


def _program_file(name: str) -> str:
    """As in Prolog, `.pl` may be left out."""
    is_file = os.path.isfile  # Unlike Path.is_file, it never raises.
    return f"{name}.pl" if not is_file(name) and is_file(f"{name}.pl") else name


J = TypeVar("J", bound=Job)
R = TypeVar("R", bound=Runner)


def failure(error: PlmanError) -> Result:
    """The result of a job that gave no game. `fault` says whose it is to fix."""
    if isinstance(error, ControllerError):
        report = msgspec.structs.asdict(error.report)
        return {"error": str(error), "fault": "controller", "mark": 0, **report}
    if isinstance(error, MazeError):
        return {"error": str(error), "fault": "maze", "errors": [error.diagnostic]}
    return {"error": str(error), "fault": "system" if isinstance(error, SandboxError) else "job"}


def print_json(result: Result) -> None:
    line = msgspec.json.encode(result)
    if sys.stdout.isatty():
        # JSON leaves these control characters as they are, and a terminal would obey them.
        line = re.sub(rb"\xc2([\x80-\x9f])", lambda code: b"\\u%04x" % ord(code[1]), line)
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()


@contextmanager
def failure_as_json(wanted: bool = True) -> Iterator[None]:
    """With --json, a failure is printed as the result, and ends the command."""
    try:
        yield
    except PlmanError as error:
        if not wanted:
            raise
        print_json(failure(error))
        sys.exit(EXIT_ERROR)


class Batch(Generic[J, R]):
    """Runs a file of jobs on all cores, and prints their results in order."""

    def __init__(
        self, job_type: type[J], new_runner: Callable[[], R], run: Callable[[R, J], Result]
    ) -> None:
        self._job_type = job_type
        self._new_runner = new_runner
        self._run = run
        self._idle: queue.SimpleQueue[R] = queue.SimpleQueue()

    def run(self, data: bytes, workers: int | None) -> None:
        lines = [line for line in decode(data).split("\n") if line.strip()]
        runners = [self._new_runner()]
        try:
            wanted = min(workers or cores(), len(lines))
            if wanted > 1 and runners[0].is_separate():
                runners += [self._new_runner() for _ in range(wanted - 1)]
            for runner in runners:
                runner.versions()
                self._idle.put(runner)
            for result in self._results(lines, len(runners)):
                print_json(result)
        finally:
            for runner in runners:
                runner.close()

    def _results(self, lines: Iterable[str], workers: int) -> Iterator[Result]:
        if workers == 1:
            yield from map(self._result, lines)
            return
        pool = ThreadPoolExecutor(workers)
        try:
            pending: deque[Future[Result]] = deque()
            for line in lines:
                pending.append(pool.submit(self._result, line))
                if len(pending) > workers * _JOBS_AHEAD_PER_WORKER:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)

    def _result(self, line: str) -> Result:
        runner = self._idle.get()
        try:
            return self._with_retries(runner, self._parse(line))
        except PlmanError as error:
            return failure(error)
        finally:
            self._idle.put(runner)

    def _parse(self, line: str) -> J:
        try:
            given = from_json(line, dict[str, Any])
            job = msgspec.convert(given, self._job_type, strict=False)
        except msgspec.DecodeError as error:
            raise InputError(f"This line is not a job: {error}") from None
        # Other keys are the caller's own, but a misspelt one would change the result unseen.
        unused = [key for key in job.__struct_fields__ if key not in given]
        for key in given.keys() - job.__struct_fields__:
            if meant := get_close_matches(key.lower(), unused, n=1, cutoff=0.8):
                raise InputError(f"A job has no key {key!r}. Did you mean {meant[0]!r}?")
        return job

    def _with_retries(self, runner: R, job: J) -> Result:
        for _ in range(_ATTEMPTS - 1):
            try:
                return self._run(runner, job)
            except SandboxError:
                continue
        return self._run(runner, job)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
