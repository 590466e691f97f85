"""From a maze's measurements to where it belongs, and why."""

import numpy as np

from plman.diagnosis import explain
from plman.results import Diagnostic
from plman.wording import message
from predictor.curves import Curve, constant_similarity, similarity
from predictor.features import Features, features_of, in_words
from predictor.measurements import LEARNER_NAMES, Attempt, Measurements
from predictor.measuring import Measurer, OnProgress
from predictor.model import CONFIDENCE, STAGES, Model, on_scale
from predictor.results import Intervals, LearnerCurves, Prediction
from predictor.wording import Say

_EFFORTS = np.linspace(0, 1, 21)
_MILESTONES = (25, 50, 75, 100)
_FEW_MAZES = 10
_FIRST_RANDOM_STAGE = 3
_SMALLEST_REASON = 0.05


def predict_maze(
    maze: str,
    model: Model,
    measurer: Measurer,
    seed: int = 1,
    on_progress: OnProgress = lambda _: None,
) -> Prediction:
    """`maze` is the program's text. Raises `MazeError` if it does not load."""
    return placed(maze, measurer.measure(maze, model.budget, seed, on_progress), model)


def placed(maze: str, found: Measurements, model: Model, language: str = "en") -> Prediction:
    say = Say(language)
    features, formulas = features_of(found), model.formulas
    stage, minutes = formulas.stage(features), formulas.minutes(features)
    probabilities = formulas.stage_probabilities(features)
    levels = {other: formulas.difficulty_at(other, features) for other in STAGES[1:]}
    margin, factor = model.difficulty_margin, model.minutes_factor
    ranges = {
        other: (round(on_scale(level - margin), 2), round(on_scale(level + margin), 2))
        for other, level in levels.items()
    }
    attempts = [attempt for runs in found.attempts.values() for attempt in runs]
    errors = {str(e): e for e in (explain(a.fault, maze) for a in attempts if a.fault)}
    neat, hyperneat = (Curve.from_attempts(found.attempts[name]) for name in ("neat", "hyperneat"))
    return Prediction(
        stage=stage,
        difficulty=round(levels[stage]) if stage else None,
        difficulty_by_stage={other: round(level, 3) for other, level in levels.items()},
        student_minutes=round(minutes) if minutes else None,
        intervals=Intervals(
            confidence=CONFIDENCE,
            stage=_likely_stages(probabilities, stage),
            difficulty=ranges.get(stage),
            difficulty_by_stage=ranges,
            student_minutes=(round(minutes / factor), round(minutes * factor)) if minutes else None,
        ),
        stage_probabilities=[round(chance, 3) for chance in probabilities],
        reasons=_reasons(found, features, model, stage, say),
        cautions=[
            *_cautions_from_play(attempts, list(errors.values()), say),
            *_cautions_from_model(found, features, model, stage, say),
        ],
        won=any(attempt.share == 1 for attempt in attempts),
        familiar=not model.unfamiliar(features),
        maze_errors=list(errors.values()),
        curves={learner: _curves(found.attempts[learner]) for learner in LEARNER_NAMES},
        similarity={
            "neat_to_hyperneat": round(similarity(neat, hyperneat), 3),
            "neat_to_constant": round(constant_similarity(neat), 3),
        },
        seed=attempts[0].seed,
    )


def _likely_stages(probabilities: list[float], stage: int) -> tuple[int, int]:
    """The shortest run of stages around this one that is likely enough."""

    def chance(run: tuple[int, int]) -> float:
        return sum(probabilities[run[0] : run[1] + 1])

    runs = [(low, high) for low in STAGES[: stage + 1] for high in STAGES[stage:]]
    likely = [run for run in runs if chance(run) >= CONFIDENCE]
    return min(likely, key=lambda run: (run[1] - run[0], -chance(run)))


def _reasons(
    found: Measurements, features: Features, model: Model, stage: int, say: Say
) -> list[str]:
    def because(verdict: str, terms: dict[str, float], sign: int, most: int) -> list[str]:
        names = sorted(terms, key=lambda name: -sign * terms[name])[:most]
        facts = [in_words(n, found, say) for n in names if sign * terms[n] > _SMALLEST_REASON]
        return [f"{verdict}: {'; '.join(facts)}."] if facts else []

    boundaries, reasons = model.formulas.splits, []
    if stage:
        terms = boundaries[stage - 1].terms(features)
        reasons += because(say("Beyond stage {}", stage - 1), terms, 1, 2)
    if stage < len(boundaries):
        terms = boundaries[stage].terms(features)
        reasons += because(say("Not yet stage {}", stage + 1), terms, -1, 2)
    if stage:
        terms = model.formulas.difficulty[stage].terms(features)
        reasons += because(say("Harder than most of stage {}", stage), terms, 1, 3)
        reasons += because(say("Easier than most of stage {}", stage), terms, -1, 3)
    return reasons


def _cautions_from_play(attempts: list[Attempt], errors: list[Diagnostic], say: Say) -> list[str]:
    cautions = []
    for error in errors:
        place = say("Line {}: ", error.line) if error.line else ""
        what = place + message(error, say.language)
        cautions.append(say("The maze's own code ended some games. {}", what))
    best = max(attempt.share for attempt in attempts)
    if best < 1:
        unwon = (
            "No player could win it: the best ate {}% of the dots. "
            "Check that it can be won before you set it."
        )
        cautions.append(say(unwon, int(100 * best)))
    if any(attempt.cut_short for attempt in attempts):
        cautions.append(say("Its games are so slow that some learners stopped early."))
    return cautions


def _cautions_from_model(
    found: Measurements, features: Features, model: Model, stage: int, say: Say
) -> list[str]:
    cautions = []
    if strange := model.unfamiliar(features):
        facts = "; ".join(in_words(name, found, say) for name in strange)
        cautions.append(say("It is unlike the mazes that the model was calibrated on: {}.", facts))
    if found.survey.random and stage < _FIRST_RANDOM_STAGE:
        lucky = (
            "It draws random numbers. If they change what a controller has to do, "
            "it belongs in stage {} or later."
        )
        cautions.append(say(lucky, _FIRST_RANDOM_STAGE))
    if unseen := ", ".join(str(other) for other in STAGES if not model.mazes_by_stage[other]):
        cautions.append(
            say("The model has seen no maze of stage {}, and cannot place one there.", unseen)
        )
    if stage and (seen := model.mazes_by_stage[stage]) < _FEW_MAZES:
        cautions.append(say("The model has seen only {} mazes of stage {}.", seen, stage))
    return cautions


def _curves(attempts: list[Attempt]) -> LearnerCurves:
    curve = Curve.from_attempts(attempts)
    return LearnerCurves(
        budget=attempts[0].budget,
        effort=_EFFORTS.round(2).tolist(),
        easiness=curve.easiness(_EFFORTS).round(3).tolist(),
        difficulty=curve.difficulty(_EFFORTS).round(3).tolist(),
        effort_to_reach={goal: curve.effort_to_reach(goal / 100) for goal in _MILESTONES},
        best_by_run=[round(attempt.share, 3) for attempt in attempts],
        smallest_winner=min((a.size for a in attempts if a.share == 1), default=None),
    )
