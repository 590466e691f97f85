"""Parallel multilayer perceptrons tuned by a genetic algorithm, after Jayasimman and Raj (2013).

Each branch is a perceptron that sees one group of features, and a softmax layer joins their
outputs. The genetic algorithm has the paper's settings. Its genes have few values, so that a branch
is trained once however many genomes share it.
"""

import random
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from predictor.forecast.cohort import Floats, Indices

SIZES, STEPS, MOMENTA = (2, 4, 8, 16), (0.1, 0.3, 0.5), (0.5, 0.7, 0.9)
_POPULATION = _GENERATIONS = 20
_CROSSOVER, _MUTATION = 0.75, 0.01
_EPOCHS = 60

Columns = tuple[int, ...]
Genome = tuple[float, ...]


class Design(NamedTuple):
    step: float
    momentum: float
    sizes: tuple[int, ...]
    """Of each branch's hidden layer."""

    @classmethod
    def of(cls, genome: Genome) -> Self:
        return cls(genome[0], genome[1], tuple(map(int, genome[2:])))


class Trainer:
    """Trains networks of any design on the same students."""

    def __init__(self, branches: Sequence[Columns], x: Floats, y: Indices) -> None:
        self._branches, self._x, self._y = branches, x, y
        self._branch = cache(self._train_branch)

    def train(self, design: Design) -> Callable[[Floats], Floats]:
        branches = [
            (columns, self._branch(columns, size, design.step, design.momentum))
            for columns, size in zip(self._branches, design.sizes, strict=True)
        ]

        def outputs(x: Floats) -> Floats:
            chances = np.hstack([net.predict_proba(x[:, columns]) for columns, net in branches])
            return np.asarray(np.log(chances + 0.002))

        joint = LogisticRegression(C=0.3, solver="newton-cholesky").fit(outputs(self._x), self._y)
        return lambda x: np.asarray(joint.predict_proba(outputs(x)))

    def _train_branch(
        self, columns: Columns, size: int, step: float, momentum: float
    ) -> MLPClassifier:
        network = MLPClassifier(
            (size,),
            "tanh",
            solver="sgd",
            alpha=4,
            batch_size=len(self._y),
            learning_rate_init=step,
            momentum=momentum,
            max_iter=_EPOCHS,
            shuffle=False,
            random_state=0,
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return network.fit(self._x[:, columns], self._y)


def evolve(branches: int, loss_of: Callable[[Design], float]) -> Design:
    """The design with the least loss of all that were bred."""
    genes: list[Sequence[float]] = [STEPS, MOMENTA, *[SIZES] * branches]
    luck = random.Random(0)
    losses: dict[Genome, float] = {}

    def child(mother: Genome, father: Genome) -> Genome:
        cut = luck.randrange(1, len(genes)) if luck.random() < _CROSSOVER else len(genes)
        crossed = zip(mother[:cut] + father[cut:], genes, strict=True)
        return tuple(luck.choice(any_) if luck.random() < _MUTATION else g for g, any_ in crossed)

    population = [tuple(map(luck.choice, genes)) for _ in range(_POPULATION)]
    for _ in range(_GENERATIONS):
        for genome in population:
            if genome not in losses:
                losses[genome] = loss_of(Design.of(genome))
        worst = max(losses[genome] for genome in population)
        roulette = [worst - losses[genome] + 1e-4 for genome in population]
        population = [child(*luck.choices(population, roulette, k=2)) for _ in population]
    return Design.of(min(losses, key=losses.__getitem__))
