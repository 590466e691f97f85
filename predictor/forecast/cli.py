"""`plman forecast`."""

import csv
import io
import re
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

import click

from plman.errors import InputError
from plman.tables import TableError, read_file
from plman.terminal.printable import printable
from predictor.forecast import files
from predictor.forecast.cohort import OUTCOMES, Cohort, Score

Table = TypeVar("Table")

_DIGITS = 6


@click.command("forecast")
@click.option("--week", type=click.IntRange(0, 999), required=True, help="Use days before 7 × it.")
@click.option("--students", metavar="CSV", required=True, help="The present class: student.")
@click.option("--scores", metavar="CSV", required=True, help="Its student, day, task, score.")
@click.option("--past-scores", metavar="CSV", required=True, help="The same, of a finished class.")
@click.option("--past-outcomes", metavar="CSV", required=True, help="Its student, outcome.")
@click.option("-v", "--verbose", is_flag=True, help="Say how each model did in validation.")
def forecast_command(
    week: int, students: str, scores: str, past_scores: str, past_outcomes: str, verbose: bool
) -> None:
    """Print each student's chances of ending with high, middle or low marks, as CSV."""
    names, work = _read(files.read_students, students), _read(files.read_scores, scores)
    outcomes = _read(files.read_outcomes, past_outcomes)
    past_work = _read(files.read_scores, past_scores)
    files.check_match(past_work, outcomes)
    _note_strangers(work, scores, names, students)
    _note_strangers(past_work, past_scores, outcomes, past_outcomes)

    from predictor.forecast.forecasting import forecast  # slow, so only once the files are good

    present = Cohort.of(names, work)
    result = forecast(present, [Cohort.finished(outcomes, past_work)], week)
    chances = dict(zip(present.students, result.chances.round(_DIGITS), strict=True))
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(("student", *OUTCOMES))
    for name in names:
        high, middle, _ = chances[name]
        table.writerow(
            (_as_text(name), *(f"{p:.{_DIGITS}f}" for p in (high, middle, 1 - high - middle)))
        )
    click.echo(text.getvalue().encode(), nl=False)
    if verbose:
        checked = result.validation
        picked = {f"picked: {' + '.join(checked.picked)}": checked.figures}
        for model, (loss, right) in (checked.by_model | picked).items():
            click.echo(f"log loss {loss:.3f}  right {right:4.0%}  {model}", err=True)


def _read(reader: Callable[[bytes], Table], path: str) -> Table:
    try:
        return reader(read_file(path))
    except TableError as error:
        raise InputError(f"{path}: {error}") from None


def _note_strangers(work: Sequence[Score], path: str, known: Collection[str], roll: str) -> None:
    if strangers := sorted({score.student for score in work}.difference(known)):
        note = f"{path}: left out {len(strangers)} not in {roll}, such as student {strangers[0]}."
        click.echo(printable(note), err=True)


def _as_text(name: str) -> str:
    """So that neither a terminal nor a spreadsheet acts on it."""
    return printable(f"'{name}" if re.match(r"[=+@]|-(?!\d+$)", name) else name)
