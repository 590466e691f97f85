"""`plman forecast`."""

import csv
import io
import re
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import TypeVar

import click

from plman.errors import InputError
from plman.tables import TableError, read_file
from plman.terminal.printable import printable
from predictor.forecast import files
from predictor.forecast.cohort import DAYS_IN_A_WEEK, OUTCOMES, Cohort, Score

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
    read_scores = partial(files.read_scores, before_day=DAYS_IN_A_WEEK * week)
    names, work = _read(files.read_students, students), _read(read_scores, scores)
    outcomes = _read(files.read_outcomes, past_outcomes)
    past_work = _read(read_scores, past_scores)
    files.check_match(work, set(names), "no_student_listed")
    files.check_match(past_work, outcomes, "no_student_in_both")
    if not past_work:
        _note(f"{past_scores}: no score by week {week}, so everyone gets the past shares.")
    _note_strangers(past_work, past_scores, outcomes, past_outcomes)

    from predictor.forecast.forecasting import forecast  # slow, so only once the files are good

    # Students are compared with their whole class, whoever is asked about.
    present = Cohort.of([*names, *(score.student for score in work)], work)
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
        _note(f"{path}: left out {len(strangers)} not in {roll}, such as student {strangers[0]}.")


def _note(text: str) -> None:
    click.echo(printable(text), err=True)


def _as_text(name: str) -> str:
    """So that neither a terminal nor a spreadsheet acts on it."""
    return printable(f"'{name}" if re.match(r"[=+@]|-(?!\d+$)", name) else name)
