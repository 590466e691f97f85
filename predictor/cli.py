"""`plman predict` and `plman calibrate`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from msgspec import structs
from rich.console import Console
from rich.progress import Progress

from plman.cli.jobs import failure_as_json, print_json
from plman.errors import InputError
from plman.logs import check_log_path, write_log
from plman.sources import read_program
from plman.terminal.printable import printable
from predictor.champion import champion_log
from predictor.curves import Curve
from predictor.measurements import LEARNER_NAMES, Budget, Learner, Measurements
from predictor.measuring import Measurer, OnProgress
from predictor.model import SHIPPED, model_json, read_model
from predictor.prediction import placed
from predictor.ratings import read_ratings
from predictor.summary import effort_of, headline, summary

_FILE = click.Path(dir_okay=False, path_type=Path)
_PLOT_TYPES = (".png", ".svg", ".pdf")
_workers = click.option("--workers", type=click.IntRange(1), help="All cores if not given.")
_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


@click.command()
@click.argument("maze")
@_json
@click.option("--plot", type=_FILE, help="Draw the curves in this PNG, SVG or PDF file.")
@click.option("-l", "--log", type=_FILE, help="Save the best evolved player's game, for plman -r.")
@click.option("--log-of", type=click.Choice(list(LEARNER_NAMES)), help="Log this learner instead.")
@click.option("--seed", type=click.IntRange(0, 2**53), default=1, help="Of the first run.")
@click.option("--model", "model_file", type=_FILE, default=SHIPPED, help="From plman calibrate.")
@_workers
def predict(
    maze: str,
    as_json: bool,
    plot: Path | None,
    log: Path | None,
    log_of: Learner | None,
    seed: int,
    model_file: Path,
    workers: int | None,
) -> None:
    """Say where MAZE belongs on the ladder, by letting programs learn it."""
    if log_of and not log:
        raise click.UsageError("--log-of needs --log.")
    with failure_as_json(as_json):
        text, model = read_program(maze, "maze"), read_model(model_file)
        if plot and plot.suffix.lower() not in _PLOT_TYPES:
            raise InputError(f"A plot's name ends in one of {', '.join(_PLOT_TYPES)}.")
        if plot:
            _check_folder(plot)
        if log:
            check_log_path(log, maze)
        with Measurer(workers) as measurer, _progress("Learning") as advance:
            found = measurer.measure(text, model.budget, seed, advance)
        prediction = placed(text, found, model)
        if plot:
            _plot(found, f"{printable(Path(maze).name)}: {headline(prediction)}", plot)
        if log:
            write_log(log, champion_log(text, maze, found, log_of))
    if as_json:
        print_json(structs.asdict(prediction))
    else:
        click.echo(printable(summary(prediction)))


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", type=_FILE, required=True, help="Where to write the model.")
@click.option("--ratings", "table", type=_FILE, help="FOLDER/ratings.csv if not given.")
@click.option("--credit", default="", help="Who rated the mazes. Kept in the model.")
@click.option(
    "--effort",
    type=click.FloatRange(0.01, 100),
    default=1.0,
    help="Multiplies each learner's generations or games, in predictions with this model too.",
)
@click.option(
    "--cache",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep each run in this folder, so that only new mazes are played next time.",
)
@click.option("--compare", is_flag=True, help="Also score the baselines and parts of the model.")
@_json
@_workers
def calibrate(
    folder: Path,
    out: Path,
    table: Path | None,
    credit: str,
    effort: float,
    cache: Path | None,
    compare: bool,
    as_json: bool,
    workers: int | None,
) -> None:
    """Fit the model of `plman predict` to the rated mazes in FOLDER, and show its accuracy."""
    from predictor.accuracy import FULL_MODEL, METHODS, accuracy, accuracy_by_stage, held_out
    from predictor.accuracy_table import accuracy_table
    from predictor.calibration import calibrated, measure_examples

    with failure_as_json(as_json):
        ratings = read_ratings(folder, table)
        _check_folder(out)
        if out.exists():
            read_model(out)  # Only a model is ever replaced.
        budget = Budget().times(effort)
        with Measurer(workers, cache) as measurer, _progress("Playing") as advance:
            examples = measure_examples(ratings, measurer, budget, advance)
        names = list(METHODS) if compare else [FULL_MODEL]
        guesses = {name: held_out(METHODS[name], examples) for name in names}
        with _writing(out):
            out.write_bytes(model_json(calibrated(examples, guesses[FULL_MODEL], budget, credit)))
    rows = {name: accuracy(guesses[name]) for name in names}
    rows |= accuracy_by_stage(guesses[FULL_MODEL])
    if as_json:
        print_json(dict(rows))
    else:
        click.echo(accuracy_table(rows))


def _plot(found: Measurements, title: str, path: Path) -> None:
    from predictor.plotting import plot_curves

    runs = {
        f"{LEARNER_NAMES[learner]} ({effort_of(learner, attempts[0].budget)})": [
            Curve.from_attempts([attempt]) for attempt in attempts
        ]
        for learner, attempts in found.attempts.items()
    }
    with _writing(path):
        plot_curves(runs, title, path)


def _check_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


@contextmanager
def _progress(label: str) -> Iterator[OnProgress]:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=1)
        yield lambda share: bar.advance(task, share)
