"""Scores the outcome forecast on real learners: trained on one year, tried on the next.

.tools/venv/bin/python benchmarks/forecast.py FOLDER

FOLDER has MODULE-YEAR-scores.csv and MODULE-YEAR-outcomes.csv, for two years of each module.
"""

import os
import time
from collections import defaultdict
from pathlib import Path

import click
import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from predictor.forecast.cohort import DAYS_IN_A_WEEK, OUTCOMES, Cohort, Floats, Indices
from predictor.forecast.files import read_outcomes, read_scores
from predictor.forecast.forecasting import forecast
from predictor.forecast.models import losses

WEEKS = 5, 10, 20
MODELS = "baseline", "shares", "svm", "mlp", "logistic", "picked"
BINS = 5


def read(outcomes: Path) -> Cohort:
    scores = outcomes.with_name(outcomes.name.replace("-outcomes", "-scores"))
    return Cohort.finished(read_outcomes(outcomes.read_bytes()), read_scores(scores.read_bytes()))


def six_features(cohort: Cohort, week: int) -> Floats:
    """Count, mean, sum, lowest and latest score, and days idle, standardised within the cohort."""
    today = DAYS_IN_A_WEEK * week
    rows = np.sort(cohort.before(today).scores, order="day")
    x = np.tile([0.0, 0, 0, 0, 0, today], (len(cohort.students), 1))
    for student in np.unique(rows["student"]):
        own = rows[rows["student"] == student]
        marks = own["score"]
        x[student] = (
            len(own),
            marks.mean(),
            marks.sum(),
            marks.min(),
            marks[-1],
            today - own["day"][-1],
        )
    return np.asarray(scale(x))


def baseline(present: Cohort, past: Cohort, week: int) -> Floats:
    model = CalibratedClassifierCV(SVC())
    model.fit(six_features(past, week), past.outcomes)
    return np.asarray(model.predict_proba(six_features(present, week)))


def print_calibration(chances: Floats, outcomes: Indices) -> None:
    print("\nCalibration: mean chance given, share that came true (forecasts)\n")
    print("| Chance given | " + " | ".join(OUTCOMES) + " |\n" + "|---" * 4 + "|")
    bins, errors = np.minimum(chances * BINS, BINS - 1).astype(int), np.zeros(len(OUTCOMES))
    for n in range(BINS):
        cells = []
        for outcome in range(len(OUTCOMES)):
            if not (here := bins[:, outcome] == n).any():
                cells.append("")
                continue
            given, true = chances[here, outcome].mean(), (outcomes[here] == outcome).mean()
            errors[outcome] += abs(given - true) * here.mean()
            cells.append(f"{given:.0%}, {true:.0%} ({here.sum()})")
        print(f"| {n / BINS:.0%} to {(n + 1) / BINS:.0%} | " + " | ".join(cells) + " |")
    print("| Mean gap | " + " | ".join(f"{error:.1%}" for error in errors) + " |")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    years = defaultdict(list)
    for path in sorted(folder.glob("*-outcomes.csv")):
        years[path.name.partition("-")[0].upper()].append(read(path))
    if not years:
        raise click.UsageError(f"{folder} has no MODULE-YEAR-outcomes.csv.")
    print("| Log loss (right) | " + " | ".join(MODELS) + " | Which | CPU |\n" + "|---" * 9 + "|")
    scored, given, true = defaultdict(list), [], []
    for module, (*_, past, present) in years.items():
        outcomes = present.outcomes
        assert outcomes is not None
        for week in WEEKS:
            started = time.process_time()
            result = forecast(Cohort(present.students, present.scores), [past], week)
            seconds = time.process_time() - started
            every = {"baseline": baseline(present, past, week), "picked": result.chances}
            every = {name: (every | result.by_model).get(name, result.chances) for name in MODELS}
            loss = [losses(chances, outcomes).mean() for chances in every.values()]
            right = [(chances.argmax(axis=1) == outcomes).mean() for chances in every.values()]
            cells = " | ".join(f"{a:.3f} ({b:.0%})" for a, b in zip(loss, right, strict=True))
            which = " + ".join(result.validation.picked)
            print(f"| {module}, week {week} | {cells} | {which} | {seconds:.1f} s |")
            for group in (module, "All"):
                scored[group].append(loss)
            given.append(result.chances)
            true.append(outcomes)
    for group in (*years, "All"):
        means = np.mean(scored[group], axis=0)
        print(f"| {group}, of the baseline's | " + " | ".join(f"{x:.3f}" for x in means / means[0]))
    print_calibration(np.vstack(given), np.concatenate(true))
    print(f"\nLoad {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
