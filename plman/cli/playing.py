"""Playing the jobs of `plman play`."""

import sys

import click
from msgspec import structs

from plman.cli import EXIT_ERROR
from plman.cli.jobs import Batch, Job, Result, failure, print_json
from plman.errors import PlmanError
from plman.match import Match
from plman.results import NO_REPLAY, Game, Report, Versions
from plman.runner import Runner
from plman.sources import read_program
from plman.unconfined import SafestAvailable


class PlayJob(Job, kw_only=True):
    max_moves: int = 0


def play_job(runner: Runner, job: PlayJob, record: bool) -> tuple[Game, Report]:
    maze = read_program(job.maze, "maze")
    controller = read_program(job.controller, "controller")
    with Match(runner, maze, controller, job.chosen_rule()) as match:
        return match.play(job.chosen_seed(), job.max_moves, record=record), match.report


def game_result(game: Game) -> Result:
    result = structs.asdict(game)
    if game.replay == NO_REPLAY:
        del result["replay"]
    return result


def play_result(runner: Runner, job: PlayJob, record: bool) -> Result:
    game, report = play_job(runner, job, record)
    return {
        **game_result(game),
        "warnings": report.warnings,
        "hints": report.hints + game.hints,
        "versions": Versions(*runner.versions()),
    }


def play_batch(data: bytes, workers: int | None, *, record: bool) -> None:
    Batch(PlayJob, SafestAvailable, lambda runner, job: play_result(runner, job, record)).run(
        data, workers
    )


def play_once(runner: Runner, job: PlayJob, *, as_json: bool, record: bool) -> None:
    if as_json:
        try:
            print_json(play_result(runner, job, record))
        except PlmanError as error:
            print_json(failure(error))
            sys.exit(EXIT_ERROR)
        return
    game, report = play_job(runner, job, record)
    for diagnostic in (*report.warnings, *report.hints, *game.hints, game.error):
        if diagnostic:
            click.echo(str(diagnostic), err=True)
    for name, value in {"outcome": game.outcome, **game.counters(), "seed": game.seed}.items():
        click.echo(f"{name}: {value}")
