"""A prediction, as text for the terminal."""

from predictor.measurements import LEARNER_NAMES, Learner
from predictor.results import LearnerCurves, Prediction

_UNITS: dict[Learner, tuple[str, str]] = {
    "neat": ("generations", "links"),
    "hyperneat": ("generations", "links"),
    "rules": ("games", "rules"),
    "planner": ("games", "object actions"),
}


def headline(prediction: Prediction) -> str:
    level = f", difficulty {prediction.difficulty}" if prediction.difficulty else ""
    return f"stage {prediction.stage}{level}"


def effort_of(learner: Learner, budget: int) -> str:
    return f"{budget:,} {_UNITS[learner][0]}"


def summary(prediction: Prediction) -> str:
    intervals, stage = prediction.intervals, prediction.stage
    chance = f"{prediction.stage_probabilities[stage]:.0%} likely"
    if intervals.stage[0] != intervals.stage[1]:
        chance += "; {} to {}".format(*intervals.stage)
    lines = [f"Stage       {stage}  ({chance})"]
    if intervals.difficulty:
        low, high = intervals.difficulty
        lines.append(f"Difficulty  {prediction.difficulty}  ({low:.1f} to {high:.1f})")
    if intervals.student_minutes:
        low, high = intervals.student_minutes
        lines.append(f"Minutes     {prediction.student_minutes}  ({low} to {high})")
    others = (f"{level:.1f} in stage {s}" for s, level in prediction.difficulty_by_stage.items())
    lines += [
        f"Ranges are {intervals.confidence:.0%} intervals.",
        f"Its difficulty would be {', '.join(others)}.",
        "",
        *prediction.reasons,
        "",
        *(_learner_line(learner, curves) for learner, curves in prediction.curves.items()),
    ]
    if prediction.cautions:
        lines += ["", *(f"Caution: {caution}" for caution in prediction.cautions)]
    return "\n".join(lines)


def _learner_line(learner: Learner, curves: LearnerCurves) -> str:
    shares = " ".join(f"{int(100 * share):3}%" for share in curves.best_by_run)
    line = f"{LEARNER_NAMES[learner]:<12}{shares} within {effort_of(learner, curves.budget)}"
    if curves.smallest_winner is not None:
        line += f"; fewest {_UNITS[learner][1]} to win: {curves.smallest_winner}"
    return line
