"""Playing the jobs of `plman play`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import structs

from plman.cli import EXIT_CONTROLLER_STOPPED
from plman.cli.jobs import Batch, Job, Result, failure_as_json, print_json
from plman.logs import Log, check_log_path, write_log
from plman.match import Match
from plman.results import NO_REPLAY, Game, Versions
from plman.runner import Runner
from plman.sources import read_program
from plman.terminal.printable import printable
from plman.terminal.statistics import print_statistics


class PlayJob(Job, kw_only=True):
    max_moves: int = 0


@contextmanager
def loaded(
    runner: Runner, job: PlayJob, log_file: Path | None, *, record: bool
) -> Iterator[Callable[[int], Log]]:
    """Load a job's programs. Gives a function that plays its game under a move limit."""
    maze = read_program(job.maze, "maze")
    controller = read_program(job.controller, "controller")
    if log_file:
        check_log_path(log_file, job.maze, job.controller)
    seed = job.chosen_seed()
    with Match(runner, maze, controller, job.chosen_rule()) as match:
        yield lambda max_moves: Log(
            maze=printable(job.maze),
            controller=printable(job.controller),
            rule=job.chosen_rule(),
            limit_given=job.max_moves > 0,
            game=match.play(seed, max_moves, record=record),
            report=match.report,
            versions=Versions(*runner.versions()),
        )


def play_job(
    runner: Runner, job: PlayJob, log_file: Path | None = None, *, record: bool = False
) -> Log:
    with loaded(runner, job, log_file, record=record or bool(log_file)) as play:
        log = play(job.max_moves)
    if log_file:
        write_log(log_file, log)
    return log


def game_result(game: Game) -> Result:
    result = structs.asdict(game)
    if game.replay == NO_REPLAY:
        del result["replay"]
    return result


def play_result(runner: Runner, job: PlayJob, record: bool, log_file: Path | None = None) -> Result:
    log = play_job(runner, job, log_file, record=record)
    return {
        **game_result(log.game if record else structs.replace(log.game, replay=NO_REPLAY)),
        "warnings": log.report.warnings,
        "hints": log.report.hints + log.game.hints,
        "versions": log.versions,
    }


def play_batch(
    new_runner: Callable[[], Runner], data: bytes, workers: int | None, *, record: bool
) -> None:
    Batch(PlayJob, new_runner, lambda runner, job: play_result(runner, job, record)).run(
        data, workers
    )


def play_for_json(runner: Runner, job: PlayJob, log_file: Path | None, *, record: bool) -> None:
    with failure_as_json():
        print_json(play_result(runner, job, record, log_file))


def play_for_statistics(runner: Runner, job: PlayJob, log_file: Path | None) -> None:
    conclude(play_job(runner, job, log_file))


def conclude(log: Log) -> None:
    print_statistics(log)
    if log.game.error:
        sys.exit(EXIT_CONTROLLER_STOPPED)
