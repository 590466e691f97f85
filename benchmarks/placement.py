"""The shipped model's accuracy on rated mazes that it was not fitted to.

    .tools/venv/bin/python benchmarks/placement.py [FOLDER] [--cache DIR]

FOLDER is as for `plman calibrate`, and is the shipped mazes if not given.
"""

from pathlib import Path
from statistics import fmean

import click

from plman.mazes.catalogue import MAZES
from predictor.accuracy import accuracy, accuracy_by_stage, difficulty_errors, guesses_of
from predictor.accuracy_table import accuracy_table
from predictor.calibration import measure_examples
from predictor.measuring import Measurer
from predictor.model import read_model
from predictor.ratings import read_ratings


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path), default=MAZES)
@click.option("--cache", type=click.Path(path_type=Path))
def main(folder: Path, cache: Path | None) -> None:
    model = read_model()
    with Measurer(cache=cache) as measurer:
        examples = measure_examples(read_ratings(folder), measurer, model.budget, lambda _: None)
    guesses = guesses_of(model.formulas, examples)
    print(accuracy_table({"All": accuracy(guesses), **accuracy_by_stage(guesses)}))
    covered = fmean(error <= model.difficulty_margin for error in difficulty_errors(guesses))
    print(f"The interval for difficulty holds {covered:.0%} of the ratings.")


if __name__ == "__main__":
    main()
