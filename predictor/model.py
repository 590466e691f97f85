"""A fitted model: a few linear formulas, stored as JSON."""

import math
from pathlib import Path

import msgspec
from msgspec import Struct

from plman.documents import from_json, read_text
from plman.errors import InputError
from predictor.features import FEATURES, Features
from predictor.measurements import Budget

SHIPPED = Path(__file__).with_name("model.json")
STAGES = range(5)
EASIEST, HARDEST = 1.0, 5.0
CONFIDENCE = 0.8
SPLITS = (((0,), (1,)), ((0, 1), (2,)), ((0, 1, 2), (3, 4)), ((3,), (4,)))
"""The stage is the answer to four questions, each between earlier and later stages."""
_LARGEST_NUMBER = 1e12
_LARGEST_LOG_MINUTES = 100


class Linear(Struct, frozen=True):
    intercept: float
    weights: dict[str, float] = {}
    centres: dict[str, float] = {}
    """Each feature's mean among the mazes that this was fitted to."""

    def __post_init__(self) -> None:
        if not self.weights.keys() <= self.centres.keys():
            raise ValueError("A weight has no centre")
        numbers = self.intercept, *self.weights.values(), *self.centres.values()
        if not all(abs(number) < _LARGEST_NUMBER for number in numbers):
            raise ValueError("A number is too large")

    def terms(self, features: Features) -> dict[str, float]:
        return {
            name: weight * (features[name] - self.centres[name])
            for name, weight in self.weights.items()
        }

    def __call__(self, features: Features) -> float:
        return self.intercept + sum(self.terms(features).values())


class Formulas(Struct, frozen=True):
    splits: list[Linear]
    """For each of SPLITS, the log-odds of its later stages."""
    difficulty: dict[int, Linear]
    log_minutes: dict[int, Linear]
    """For each stage, from the one feature `difficulty`. Empty if no maze had a time."""

    def __post_init__(self) -> None:
        if len(self.splits) != len(SPLITS) or not set(STAGES[1:]) <= self.difficulty.keys():
            raise ValueError("A stage has no formula")
        if self.log_minutes and not set(STAGES) <= self.log_minutes.keys():
            raise ValueError("A stage has no formula for its minutes")
        for formula in self.log_minutes.values():
            if formula.weights.keys() - {"difficulty"} or not all(
                formula({"difficulty": end}) < _LARGEST_LOG_MINUTES for end in (EASIEST, HARDEST)
            ):
                raise ValueError("A formula for minutes is out of range")

    def stage_probabilities(self, features: Features) -> list[float]:
        probabilities = [1.0 for _ in STAGES]
        for (earlier, later), log_odds in zip(SPLITS, self.splits, strict=True):
            chance = (1 + math.tanh(log_odds(features) / 2)) / 2
            for stage in (*earlier, *later):
                probabilities[stage] *= chance if stage in later else 1 - chance
        return probabilities

    def stage(self, features: Features) -> int:
        return max(STAGES, key=self.stage_probabilities(features).__getitem__)

    def difficulty_at(self, stage: int, features: Features) -> float:
        """Tutorials have no difficulty, and count as the easiest."""
        return on_scale(self.difficulty[stage](features)) if stage else EASIEST

    def minutes(self, features: Features) -> float | None:
        if not self.log_minutes:
            return None
        return math.exp(
            sum(
                chance
                * self.log_minutes[stage]({"difficulty": self.difficulty_at(stage, features)})
                for stage, chance in enumerate(self.stage_probabilities(features))
            )
        )


class Model(Struct, frozen=True):
    credit: str
    mazes_by_stage: list[int]
    budget: Budget
    """The effort behind its features, which a prediction has to repeat."""
    formulas: Formulas
    difficulty_margin: float
    minutes_factor: float
    """These two covered CONFIDENCE of the mazes that were held out."""
    ranges: dict[str, tuple[float, float]]
    """Of each feature, among the calibration mazes."""

    def unfamiliar(self, features: Features) -> list[str]:
        """The features that are well outside what the model has seen."""
        return [
            name
            for name, (low, high) in self.ranges.items()
            if not low - (high - low) / 10 <= features[name] <= high + (high - low) / 10
        ]


def on_scale(difficulty: float) -> float:
    return min(max(difficulty, EASIEST), HARDEST)


def read_model(path: Path = SHIPPED) -> Model:
    try:
        model = from_json(read_text(path), Model)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is not a model from `plman calibrate`: {error}.") from None
    formulas = *model.formulas.splits, *model.formulas.difficulty.values()
    if not set(model.ranges).union(*(each.weights for each in formulas)) <= FEATURES.keys():
        raise InputError(f"The model {path} is from another version. Run `plman calibrate` again.")
    return model


def model_json(model: Model) -> bytes:
    return msgspec.json.format(msgspec.json.encode(model), indent=1) + b"\n"
