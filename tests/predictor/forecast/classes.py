"""Made-up classes, in which ability decides the marks, who drops out, and the outcome."""

import random

from predictor.forecast.cohort import HIGH, LOW, MIDDLE, Score


def made_up(size, seed=0, days=(10, 24, 38, 52, 66)):
    luck, outcomes, scores = random.Random(seed), {}, []
    for number in range(size):
        student, ability = f"s{number}", luck.gauss(0, 1)
        done = len(days) if luck.gauss(ability, 0.5) > -0.6 else luck.randrange(len(days))
        for task, day in enumerate(days[:done]):
            score = min(100, max(0, round(luck.gauss(65 + 12 * ability, 6))))
            scores.append(Score(student, day + luck.randint(-3, 2), f"t{task}", score))
        outcomes[student] = LOW if done < len(days) else HIGH if ability > 0.8 else MIDDLE
    return outcomes, scores
