"""The numbers that the model reads. Each is higher for a harder maze."""

from collections.abc import Callable
from dataclasses import dataclass
from math import log, log1p, sqrt
from statistics import fmean, geometric_mean

from predictor.curves import Curve
from predictor.measurements import Attempt, Learner, Measurements
from predictor.wording import Say

Features = dict[str, float]

_MOST_RULES = 40


@dataclass(frozen=True)
class Feature:
    measure: Callable[[Measurements], float]
    scale: Callable[[float], float]
    wording: str
    """A template for what was measured."""


def _curve_difficulty(learner: Learner) -> Callable[[Measurements], float]:
    return lambda found: float(Curve.from_attempts(found.attempts[learner]).difficulty(1))


def _unlearned_dots(found: Measurements) -> float:
    """The curves in dots, since a small maze with one locked door is not a hard one."""
    curve = Curve.from_attempts([*found.attempts["neat"], *found.attempts["hyperneat"]])
    return float(curve.difficulty(1)) * max(found.survey.dots, 0)


def _rules_needed(found: Measurements) -> float:
    """A list that does not win is scaled up for the dots that it leaves."""
    return fmean(
        min(max(attempt.size, 1) / max(attempt.share, 0.01) ** 2, _MOST_RULES)
        for attempt in found.attempts["rules"]
    )


def _games_to_plan(found: Measurements) -> float:
    """A geometric mean. A run that never wins counts as more than its budget."""

    def games(attempt: Attempt) -> float:
        won = attempt.share == 1
        return attempt.steps[-1][0] + 1 if won else attempt.budget * (2 + 8 * (1 - attempt.share))

    return geometric_mean(map(games, found.attempts["planner"]))


def _cases(found: Measurements) -> float:
    """What a student writes rules for: each gap in the dots, a threat from either side, and the
    taking and the using of each object."""
    survey = found.survey
    return survey.strandings + 2 * survey.moving_threats + 2 * survey.tools


def _luck_matters(found: Measurements) -> float:
    return found.survey.start_varies or found.survey.erratic_threats > 0


def best_plan(found: Measurements) -> Attempt:
    return max(found.attempts["planner"], key=lambda a: (a.share, -a.size, -len(a.actions)))


def _surveyed(name: str, wording: str, scale: Callable[[float], float] = log1p) -> Feature:
    return Feature(lambda found: max(getattr(found.survey, name), 0), scale, wording)


FEATURES = {
    "neat": Feature(_curve_difficulty("neat"), sqrt, "NEAT's difficulty curve ends at {:.2f}"),
    "hyperneat": Feature(
        _curve_difficulty("hyperneat"), sqrt, "HyperNEAT's difficulty curve ends at {:.2f}"
    ),
    "unlearned": Feature(
        _unlearned_dots, log1p, "dots that evolution leaves, averaged over its training: {:.0f}"
    ),
    "rules": Feature(_rules_needed, log, "rules needed by a player with no memory: about {:.0f}"),
    "planning": Feature(_games_to_plan, log, "games needed to find a winning plan: about {:.0f}"),
    "object_actions": Feature(
        lambda found: best_plan(found).size, log1p, "object actions in the best plan: {:.0f}"
    ),
    "cases": Feature(
        _cases, log1p, "cases to write rules for (gaps in the dots, threats, objects): {:.0f}"
    ),
    "luck": Feature(_luck_matters, float, "the maze differs from game to game: {answer}"),
    "dots": _surveyed("dots", "dots: {:.0f}"),
    "floor": _surveyed("floor", "cells of floor: {:.0f}"),
    "entities": _surveyed("entities", "things on the board: {:.0f}"),
    "tools": _surveyed("tools", "objects to pick up: {:.0f}"),
    "appearances": _surveyed("appearances", "kinds of thing to tell apart: {:.0f}"),
    "behaviours": _surveyed("behaviours", "behaviours loaded: {:.0f}"),
    "mechanisms": Feature(
        lambda found: found.survey.behaviours + found.survey.own_rules,
        log1p,
        "behaviours and rules of its own to work out: {:.0f}",
    ),
    "strandings": _surveyed("strandings", "times a dot-follower has no dot beside it: {:.0f}"),
    "erratic_threats": _surveyed("erratic_threats", "threats that move at random: {:.0f}"),
    "random": _surveyed("random", "it draws random numbers: {answer}", float),
    "random_walk": Feature(
        lambda found: 1 - found.survey.random_share, float, "dots left by a random walk: {:.0%}"
    ),
}
CURVES = ("neat", "hyperneat", "unlearned")
CHEAP = ("dots", "floor", "entities", "tools", "behaviours", "random", "random_walk")


def features_of(found: Measurements) -> Features:
    return {name: feature.scale(feature.measure(found)) for name, feature in FEATURES.items()}


def in_words(name: str, found: Measurements, say: Say) -> str:
    if name == "planning" and all(attempt.share < 1 for attempt in found.attempts["planner"]):
        return say("no winning plan was found")
    if name == "rules" and all(attempt.share < 1 for attempt in found.attempts["rules"]):
        return say("no list of rules without memory was found to win")
    value = FEATURES[name].measure(found)
    return say(FEATURES[name].wording, value, answer=say("yes" if value else "no"))
