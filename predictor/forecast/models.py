"""The models that validation chooses among. Each gives a chance for all three outcomes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVC

from predictor.forecast.cohort import OUTCOMES, Floats, Indices
from predictor.forecast.parallel_mlp import Columns, Design, Trainer, evolve

Predict = Callable[[Floats], Floats]
Fit = Callable[[Floats, Indices], Predict]

_FEWEST_EXAMPLES = 3
_MOST_FOR_THE_SVM = 1500
_MOST_FOR_TUNING = 1000


@dataclass(frozen=True)
class Examples:
    """Past students, in random order, so that the first few are a fair sample."""

    x: Floats
    y: Indices

    def __getitem__(self, rows: Indices | slice) -> "Examples":
        return Examples(self.x[rows], self.y[rows])

    @property
    def counts(self) -> Indices:
        return np.bincount(self.y, minlength=len(OUTCOMES))

    def learnable(self) -> "Examples | None":
        """Without the outcomes that are too rare to learn, if that leaves two."""
        common = self.counts >= _FEWEST_EXAMPLES
        return self[np.flatnonzero(common[self.y])] if common.sum() > 1 else None

    def widened(self, predict: Predict | None) -> Predict:
        """An outcome that was not learnt keeps its share, and none is ever impossible."""
        shares = (self.counts + 0.5) / (self.counts + 0.5).sum()
        common, doubt = self.counts >= _FEWEST_EXAMPLES, 3 / (len(self.y) + 3)

        def chances(x: Floats) -> Floats:
            every = np.tile(shares, (len(x), 1))
            if predict:
                every[:, common] = predict(x) * shares[common].sum()
            return np.asarray((1 - doubt) * every + doubt * shares)

        return chances

    def fitted(self, fit: Fit) -> Predict:
        known = self.learnable()
        return self.widened(fit(known.x, known.y) if known else None)


def losses(chances: Floats, outcomes: Indices) -> Floats:
    """Each student's log loss."""
    return -np.log(chances[np.arange(len(outcomes)), outcomes])


def shares(examples: Examples) -> Predict:
    """The same for everyone: what any model has to beat."""
    return examples.widened(None)


def logistic(examples: Examples) -> Predict:
    return examples.fitted(lambda x, y: _softmax(0.2).fit(x, y).predict_proba)


def svm(examples: Examples) -> Predict:
    def fit(x: Floats, y: Indices) -> Predict:
        machine = SVC(C=2, gamma=0.02, class_weight="balanced", decision_function_shape="ovo")
        unseen = cross_val_predict(machine, x, y, cv=_FEWEST_EXAMPLES, method="decision_function")
        calibration = _softmax(1).fit(unseen.reshape(len(x), -1), y)
        machine.fit(x, y)
        return lambda new: np.asarray(
            calibration.predict_proba(machine.decision_function(new).reshape(len(new), -1))
        )

    return examples[:_MOST_FOR_THE_SVM].fitted(fit)


def mlp(branches: Sequence[Columns], design: Design, examples: Examples) -> Predict:
    return examples.fitted(lambda x, y: Trainer(branches, x, y).train(design))


def tuned_mlp(
    branches: Sequence[Columns], training: Examples, validation: Examples
) -> Callable[[Examples], Predict]:
    training, validation = training[:_MOST_FOR_TUNING], validation[:_MOST_FOR_TUNING]
    known = training.learnable()
    trainer = known and Trainer(branches, known.x, known.y)

    def loss_of(design: Design) -> float:
        predict = training.widened(trainer.train(design) if trainer else None)
        return float(losses(predict(validation.x), validation.y).mean())

    return partial(mlp, branches, evolve(len(branches), loss_of))


def _softmax(freedom: float) -> LogisticRegression:
    return LogisticRegression(C=freedom, solver="newton-cholesky")
