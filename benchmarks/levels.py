"""The figures of docs/levels.md. Every student and every maze here is simulated."""

from collections import Counter
from dataclasses import replace
from random import Random
from statistics import correlation, fmean

import click

from predictor.levels.ability import level_of
from predictor.levels.fitting import fit_yardstick
from predictor.levels.kohonen import adapted, first_map, generated_histories
from predictor.levels.scores import history
from predictor.levels.trials import Trial, check_map, odd_score_shift, rerating_tally, results_at
from predictor.simulation import Settings

FIRST_SEED = 1000
"""The models' constants were chosen on seeds below 1000, with the standard settings."""

_TERM = Trial().settings
TRIALS = {
    "Standard": Trial(),
    "120 students, 2 mazes a difficulty": Trial(students=120, each=2),
    "60 students, 1 maze a difficulty": Trial(students=60, each=1),
    "Picks ignore ability": Trial(replace(_TERM, self_selection=0)),
    "Picks follow ability twice as much": Trial(replace(_TERM, self_selection=1.6)),
    "Twice the spread of ability": Trial(replace(_TERM, ability_spread=1.0)),
    "Twice the spread of form": Trial(replace(_TERM, form_spread=0.6)),
    "Twice the error in working time": Trial(replace(_TERM, clock_spread=0.5)),
    "Four times the drop-outs": Trial(replace(_TERM, leaving=0.032)),
    "Difficulty 5 takes 2.5 times difficulty 1": Trial(replace(_TERM, steepness=2.5)),
    "Difficulty 5 takes 8 times difficulty 1": Trial(replace(_TERM, steepness=8)),
    "A third of the mazes are wrong": Trial(wrong=1 / 3),
    "Predictions are a level off the ratings": Trial(start_error=1.0),
}


def papers_checks(seeds: range) -> None:
    for seed in seeds:
        units = first_map(seed)
        narrow = adapted(units, generated_histories(40, 70, 100, seed + 100), seed)
        shift = odd_score_shift(units, generated_histories(0, 100, 1000, seed + 200), 50)
        print(f"0-100: {check_map(units, 0, 100, seed + 300)}; an odd score moves {shift:.2f}")
        print(f"  40-70, before: {check_map(units, 40, 70, seed + 300)}")
        print(f"  40-70, after 100 epochs: {check_map(narrow, 40, 70, seed + 300)}")


def against_ability(seeds: range) -> None:
    by_level, by_marks, shifts = [], [], []
    for seed in seeds:
        students = Trial(Settings()).play(Random(seed))[1]
        results = [list(results_at(student, float("inf"))) for student in students]
        yardstick = fit_yardstick(results)
        assert yardstick
        known = [
            (student.ability, last, fmean(each.mark for each in own[-5:]))
            for student, own in zip(students, results, strict=True)
            if (last := history(yardstick.scores(own)))
        ]
        abilities, histories, marks = (list(column) for column in zip(*known, strict=True))
        units = adapted(first_map(), histories)
        by_level.append(correlation(abilities, [level_of(units, last) for last in histories]))
        by_marks.append(correlation(abilities, marks))
        shifts.append(odd_score_shift(units, histories, 25))
    print(f"\nCorrelation with true ability: level {fmean(by_level):.2f}", end="; ")
    print(f"mean of the last five marks {fmean(by_marks):.2f}")
    print(f"One score off by 25 moves a student of such a class {fmean(shifts):.2f} levels")


def rerating(seeds: int) -> None:
    print(
        "\n| Class | Wrong mazes | Flagged | With the exact level | Right mazes | Flagged", end=""
    )
    print(" | Flagged at the end of term |\n|---|---|---|---|---|---|---|")
    for name, trial in TRIALS.items():
        count = seeds * (4 if trial == Trial() else Trial().students // trial.students)
        runs = (rerating_tally(trial, FIRST_SEED + number) for number in range(count))
        tally: Counter[str] = sum(runs, Counter())
        cells = []
        for whole, *parts in (("wrong", "caught", "exact"), ("right", "accused", "accused_at_end")):
            cells += [str(tally[whole]), *(f"{tally[part] / tally[whole]:.1%}" for part in parts)]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


@click.command()
@click.option("--seeds", default=10, help="Classes for each setting; the standard has four times.")
def main(seeds: int) -> None:
    papers_checks(range(FIRST_SEED, FIRST_SEED + 3))
    against_ability(range(FIRST_SEED, FIRST_SEED + seeds))
    rerating(seeds)


if __name__ == "__main__":
    main()
