"""From past cohorts and a present one to a forecast. The site and the command both call this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from threadpoolctl import threadpool_limits

from predictor.forecast import models
from predictor.forecast.cohort import DAYS_IN_A_WEEK, HIGH, LOW, Cohort, Floats, Indices
from predictor.forecast.features import BRANCHES, Features, features_of, first_days
from predictor.forecast.models import Examples, Predict, losses
from predictor.forecast.results import Reason, Topic, Validation

MOST_EXAMPLES = 5000
_FOLDS = 4
_FEWEST_IN_A_FOLD_OF_ITS_OWN = 50
_MOST_HELD_OUT = 2 / 3
"""Trained on a small cohort alone, a model says little about one that is trained on all."""
_CLEAR = 2.5
"""In standard errors."""
_SMALLEST_REASON = 0.04
_MOST_REASONS = 3
_GOOD_SIGN = {Topic.MISSING: -1, Topic.LATE: -1, Topic.IDLE: -1, Topic.AHEAD: 1, Topic.MARKS: 1}
"""An effect the other way only offsets an overlapping topic's, and is no reason to give."""


@dataclass(frozen=True)
class Forecast:
    by_model: dict[str, Floats]
    """A row for each of the cohort's students, and a column for each of `OUTCOMES`."""
    validation: Validation
    reasons: list[list[Reason]]

    @property
    def chances(self) -> Floats:
        return _blend([self.by_model[name] for name in self.validation.picked])


def forecast(
    present: Cohort, past: Sequence[Cohort], week: int, *, explain: bool = False
) -> Forecast:
    """As of the end of `week`, counted from 1. No later day of any cohort is read."""
    present = present.before(DAYS_IN_A_WEEK * week)
    past = [_in_step(each.before(DAYS_IN_A_WEEK * week), present) for each in past]
    known = [features_of(each) for each in past]
    scale = _Scale({topic: np.vstack([each[topic] for each in known]) for topic in Topic})
    outcomes = np.concatenate([each.outcomes for each in past if each.outcomes is not None])
    sample = np.random.default_rng(0).permutation(len(outcomes))[:MOST_EXAMPLES]
    examples = Examples(np.vstack([scale(each) for each in known]), outcomes)[sample]
    origin = np.repeat(range(len(past)), [len(each.students) for each in past])[sample]
    x = scale(features_of(present))

    with threadpool_limits(1):  # quicker on arrays so small, and the same on any number of cores
        folds, by_cohort = _folds(origin, examples.y)
        candidates = _candidates(scale, examples, folds)
        validation = _validate(candidates, examples, folds, by_cohort)
        fitted = {name: train(examples) for name, train in candidates.items()}
        picked = [fitted[name] for name in validation.picked]
        reasons = _reasons(picked, x, scale) if explain else []
        return Forecast({name: each(x) for name, each in fitted.items()}, validation, reasons)


def _in_step(past: Cohort, present: Cohort) -> Cohort:
    """A class that has hardly begun is compared with the past one when that had done as little."""
    tasks_each = len(first_days(present)) / len(present.students)
    days, as_many = first_days(past), int(tasks_each * len(past.students))
    return past.before(days[as_many]) if tasks_each < 1 and len(days) > 1.5 * as_many else past


class _Scale:
    """Standardises features as the past students', and keeps them within what those had."""

    def __init__(self, past: Features) -> None:
        x = np.hstack([past[topic] for topic in Topic])
        self._mean, self._spread = x.mean(axis=0), np.maximum(x.std(axis=0), 0.25)
        self._range = x.min(axis=0), x.max(axis=0)
        self._topics = np.array([topic for topic in Topic for _ in past[topic].T])
        self._varies = np.ptp(x, axis=0) > 1e-9

    def __call__(self, features: Features) -> Floats:
        x = np.clip(np.hstack([features[topic] for topic in Topic]), *self._range)
        return np.asarray((x - self._mean) / self._spread)

    def columns(self, *topics: Topic) -> tuple[int, ...]:
        """Those in which the past students differ."""
        return tuple(np.flatnonzero(np.isin(self._topics, topics) & self._varies).tolist())


def _folds(origin: Indices, outcomes: Indices) -> tuple[list[Indices], bool]:
    """Whole cohorts if there are enough, since a forecast has to hold in another year."""
    every = np.arange(len(origin))
    folds = [every[origin % _FOLDS == n] for n in np.unique(origin % _FOLDS)]
    shortest, longest = min(map(len, folds)), max(map(len, folds))
    if shortest >= _FEWEST_IN_A_FOLD_OF_ITS_OWN and longest <= _MOST_HELD_OUT * len(origin):
        return folds, True
    by_outcome = np.argsort(outcomes, kind="stable")
    return [np.sort(by_outcome[n::_FOLDS]) for n in every[:_FOLDS]], False


def _others(examples: Examples, fold: Indices) -> Examples:
    return examples[np.delete(np.arange(len(examples.y)), fold)]


def _candidates(
    scale: _Scale, examples: Examples, folds: list[Indices]
) -> dict[str, Callable[[Examples], Predict]]:
    work = scale.columns(*BRANCHES["activity"], *BRANCHES["results"])
    if not work:
        return {"shares": models.shares}

    def on_work_alone(train: Callable[[Examples], Predict]) -> Callable[[Examples], Predict]:
        def trained(on: Examples) -> Predict:
            predict = train(Examples(on.x[:, work], on.y))
            return lambda x: predict(x[:, work])

        return trained

    branches = [columns for topics in BRANCHES.values() if (columns := scale.columns(*topics))]
    return {
        "shares": models.shares,
        "logistic": on_work_alone(models.logistic),
        "svm": on_work_alone(models.svm),
        "mlp": models.tuned_mlp(branches, _others(examples, folds[0]), examples[folds[0]]),
    }


def _validate(
    candidates: dict[str, Callable[[Examples], Predict]],
    examples: Examples,
    folds: list[Indices],
    by_cohort: bool,
) -> Validation:
    """Tries each model, and each even blend of them, on past students that it has not seen."""
    unseen = {name: np.zeros((len(examples.y), 3)) for name in candidates}
    for fold in folds:
        for name, train in candidates.items():
            unseen[name][fold] = train(_others(examples, fold))(examples.x[fold])
    learners = [name for name in candidates if name != "shares"]
    choices = [("shares",), *(c for n in (1, 2, 3) for c in combinations(learners, n))]
    chances = {choice: _blend([unseen[name] for name in choice]) for choice in choices}
    loss = {choice: losses(each, examples.y) for choice, each in chances.items()}
    best, widest = min(choices, key=lambda choice: loss[choice].mean()), choices[-1]
    # The blend of all stands a change of year best, so it takes clear evidence to leave it.
    gain = loss[widest] - loss[best]
    picked = best if gain.mean() > _CLEAR * gain.std() / np.sqrt(len(gain)) else widest

    def figures(choice: tuple[str, ...]) -> tuple[float, float]:
        right = chances[choice].argmax(axis=1) == examples.y
        return float(loss[choice].mean()), float(right.mean())

    each_model = {name: figures((name,)) for name in candidates}
    return Validation(picked, figures(picked), each_model, len(examples.y), by_cohort)


def _blend(chances: list[Floats]) -> Floats:
    return np.asarray(np.mean(chances, axis=0))


def _reasons(picked: list[Predict], x: Floats, scale: _Scale) -> list[list[Reason]]:
    """How much better or worse each student's outlook is than if they were typical in a topic."""

    def outlook(students: Floats) -> Floats:
        chances = _blend([predict(students) for predict in picked])
        return chances[:, HIGH] - chances[:, LOW]

    actual, typical = outlook(x), np.median(x, axis=0)
    reasons: list[list[Reason]] = [[] for _ in x]
    for topic in Topic:
        if not (columns := list(scale.columns(topic))):
            continue
        changed = x.copy()
        changed[:, columns] = typical[columns]
        effects, excess = actual - outlook(changed), x[:, columns[0]] - typical[columns[0]]
        for n in np.flatnonzero(abs(effects) >= _SMALLEST_REASON):
            offsets = _GOOD_SIGN.get(topic, 0) * excess[n] * effects[n] < 0
            if (excess[n] or topic is Topic.ANSWERS) and not offsets:
                reasons[n].append(Reason(topic, bool(excess[n] > 0), round(float(effects[n]), 3)))
    return [sorted(own, key=lambda each: -abs(each.effect))[:_MOST_REASONS] for own in reasons]
