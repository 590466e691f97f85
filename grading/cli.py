"""`plman grade`."""

from pathlib import Path
from typing import BinaryIO

import click
from msgspec import structs

from grading.grader import Grade, grade, ungradable
from grading.marks import breakdown, format_mark
from grading.rules import STAGES, Rules
from plman.cli.jobs import Batch, Job, Result, failure_as_json, print_json
from plman.cli.playing import game_result
from plman.errors import ControllerError, InputError
from plman.original.options import engine_option, new_sandbox
from plman.results import Game
from plman.sandbox import Sandbox
from plman.sources import read_program


class GradeJob(Job, kw_only=True):
    stage: int


@click.command("grade")
@click.argument("maze", required=False)
@click.argument("controller", required=False)
@click.argument("named_rule", metavar="[RULE]", required=False)
@click.option("--stage", type=int, help="0 to 4, or 6 for the exam. Sets the runs and move limit.")
@click.option("--rule", help="The rule of a controller that is written with doAction/1.")
@click.option("--seed", type=int, help="Fixes each run's seed. Drawn and reported if not given.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--replays", is_flag=True, help="Include each run's replay in the JSON.")
@click.option("--batch", type=click.File("rb"), help="Mark a file of jobs, one JSON object a line.")
@click.option("--workers", type=click.IntRange(1), help="For --batch. All cores if not given.")
@engine_option
def grade_command(
    maze: str | None,
    controller: str | None,
    named_rule: str | None,
    stage: int | None,
    rule: str | None,
    seed: int | None,
    as_json: bool,
    replays: bool,
    batch: BinaryIO | None,
    workers: int | None,
    engine: Path | None,
) -> None:
    """Mark CONTROLLER on MAZE, from 0 to 10."""

    def result(sandbox: Sandbox, job: GradeJob) -> Result:
        return _as_result(_grade_job(sandbox, job, replays))

    if batch:
        Batch(GradeJob, lambda: new_sandbox(engine), result).run(batch.read(), workers)
        return
    if maze is None or controller is None or stage is None:
        raise click.UsageError("Give a maze, a controller and --stage, or --batch.")
    job = GradeJob(
        maze=maze, controller=controller, rule=rule or named_rule, seed=seed, stage=stage
    )
    with new_sandbox(engine) as sandbox:
        if not as_json:
            _print_report(_grade_job(sandbox, job, record=False))
            return
        with failure_as_json():
            print_json(result(sandbox, job))


def _grade_job(sandbox: Sandbox, job: GradeJob, record: bool) -> Grade:
    if job.stage not in STAGES:
        raise InputError(f"There is no stage {job.stage}. The stages are 0 to 4, and 6 (the exam).")
    rules, seed = STAGES[job.stage], job.chosen_seed()
    maze = read_program(job.maze, "maze")
    try:
        controller = read_program(job.controller, "controller")
    except ControllerError as error:
        return ungradable(sandbox, error.report, rules, seed)
    return grade(sandbox, maze, controller, rules, seed, rule=job.chosen_rule(), record=record)


def _as_result(marked: Grade) -> Result:
    runs = [
        {"mark": breakdown(game, marked.rules.penalties).mark / 1000, **game_result(game)}
        for game in marked.runs
    ]
    result = {"mark": marked.thousandths / 1000, **structs.asdict(marked), "runs": runs}
    if not runs:
        result |= {"error": "\n".join(map(str, marked.errors)), "fault": "controller"}
    return result


def _print_report(marked: Grade) -> None:
    if marked.runs:
        header = "Run Outcome Dots Moves Collisions Failed Erroneous No-rule Mark Seed"
        rows = [_row(n, game, marked.rules) for n, game in enumerate(marked.runs, start=1)]
        table = [header.split(), *rows]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        for row in table:
            click.echo("  ".join(map(str.rjust, row, widths)))
        click.echo()
    cost = format_mark(marked.rules.penalties.warning)
    for label, colour, diagnostics in (
        ("Error", "red", marked.errors),
        (f"Warning (-{cost})", "yellow", marked.warnings),
        ("Hint", "cyan", marked.hints),
    ):
        for diagnostic in diagnostics:
            click.echo(f"{click.style(label, fg=colour)} in the {diagnostic}")
    click.secho(f"Mark: {format_mark(marked.thousandths)} out of 10", bold=True)
    click.echo(
        f"Seed {marked.seed}, engine {marked.versions.engine}, SWI-Prolog {marked.versions.prolog}"
    )


def _row(number: int, game: Game, rules: Rules) -> list[str]:
    cells = (
        *(number, game.outcome.replace("_", " "), f"{game.dots_eaten}/{game.dots_total}"),
        *(game.moves, game.collisions, game.failed_attempts, game.erroneous_actions),
        *(game.rule_failures, format_mark(breakdown(game, rules.penalties).mark), game.seed),
    )
    return [str(cell) for cell in cells]
