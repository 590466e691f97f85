"""What playing and inspecting a maze gives, as plain data."""

from typing import Literal

from msgspec import Struct

from plman.diagnosis import Finding

Learner = Literal["neat", "hyperneat", "rules", "planner"]
LEARNER_NAMES: dict[Learner, str] = {
    "neat": "NEAT",
    "hyperneat": "HyperNEAT",
    "rules": "Rule search",
    "planner": "Planner",
}


class Budget(Struct, frozen=True):
    """Generations for NEAT and HyperNEAT and games for the others, in each of several runs."""

    runs: int = 3
    neat: int = 60
    hyperneat: int = 30
    rules: int = 5000
    planner: int = 500

    def of(self, learner: Learner) -> int:
        effort: int = getattr(self, learner)
        return effort

    def times(self, factor: float) -> "Budget":
        efforts = {learner: max(round(self.of(learner) * factor), 1) for learner in LEARNER_NAMES}
        return Budget(self.runs, **efforts)


class Attempt(Struct, frozen=True):
    """One seeded run of one learner."""

    seed: int
    budget: int
    """In the learner's own unit of effort: generations or games."""
    steps: list[tuple[int, float]]
    """Each improvement: the effort spent before it, and the share of the dots."""
    size: int
    """Of the smallest player with the best share: its links, rules or object actions."""
    actions: list[str]
    """That player's game."""
    cut_short: bool
    """The maze's code was so slow that the budget was not spent."""
    fault: Finding | None
    """The first exception in the maze's code."""
    actions_to_fault: list[str] = []

    @property
    def share(self) -> float:
        return self.steps[-1][1] if self.steps else 0.0


class Survey(Struct, frozen=True):
    dots: int
    floor: int
    entities: int
    tools: int
    appearances: int
    behaviours: int
    own_rules: int
    """Clauses of the maze's own that have a body, other than its set-up."""
    random: bool
    """The maze draws random numbers, whether or not they matter."""
    start_varies: bool
    shut_in: float
    """The share of the dots that walls, doors or still threats keep from the player at first."""
    strandings: int
    """How often a player who takes the nearest dot has none beside it, at best."""
    moving_threats: int
    erratic_threats: int
    random_share: float


class Measurements(Struct, frozen=True):
    survey: Survey
    attempts: dict[Learner, list[Attempt]]
