"""The rules of a course, as data. Marks and points are whole thousandths."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct, structs

from grading.rules import STAGES, Mark, Rules
from plman.stages import EXAM, STANDARD_STAGES

Count = Annotated[int, Meta(ge=0, le=100_000)]
Difficulty = Annotated[int, Meta(ge=0, le=5)]
Moment = Annotated[datetime, Meta(tz=True)]

YEARS = range(1970, 3000)
TUTORIALS = 0
"""The stage that has no difficulties, and the difficulty that stands for none."""


class Allowance(Struct, frozen=True, omit_defaults=True):
    """One student's own dates for a stage."""

    until: Moment | None = None
    """An extension. If the stage closes later than this, or never, it does nothing."""
    extra_minutes: Annotated[int, Meta(ge=0)] = 0
    sitting: Moment | None = None
    """When they start an exam, which lasts as long as it does for the rest."""


class Stage(Struct, frozen=True, forbid_unknown_fields=True):
    number: Count
    mazes: Annotated[int, Meta(ge=1, le=20)]
    worth: Annotated[dict[Difficulty, Count], Meta(min_length=1)]
    """The points of a maze, for each difficulty on offer."""
    rules: Rules
    opens: Moment | None = None
    closes: Moment | None = None
    exam_of: int | None = None
    """Makes it an exam on mazes of that stage: open to all between its dates, and only then."""
    maze: str | None = None
    """The name of the course's maze that an exam gives everyone, in place of one each."""

    def __post_init__(self) -> None:
        if not TUTORIALS <= self.maze_stage <= 4:
            raise ValueError("Mazes are of stages 0 to 4. Any other stage needs one as its exam_of")
        if self.maze is not None and not self.exam:
            raise ValueError("Only an exam names its maze")
        if any(date and date.year not in YEARS for date in (self.opens, self.closes)):
            raise ValueError(f"A date is from {YEARS[0]} to {YEARS[-1]}")
        if self.opens and self.closes and self.closes <= self.opens:
            raise ValueError("A stage must open before it closes")

    @property
    def exam(self) -> bool:
        return self.exam_of is not None

    @property
    def maze_stage(self) -> int:
        return self.number if self.exam_of is None else self.exam_of

    def is_early(self, moment: datetime) -> bool:
        return self.opens is not None and moment < self.opens

    def is_late(self, moment: datetime) -> bool:
        return self.closes is not None and moment > self.closes

    def takes_work(self, moment: datetime) -> bool:
        """Late work earns nothing, but opens the next maze, so that nobody is left stranded."""
        return not self.is_early(moment) and not (self.exam and self.is_late(moment))

    def allowing(self, allowance: Allowance | None) -> "Stage":
        if allowance is None or self.closes is None:
            return self
        opens, closes = self.opens, self.closes + timedelta(minutes=allowance.extra_minutes)
        if self.exam and opens and allowance.sitting:
            opens, closes = allowance.sitting, allowance.sitting + (closes - opens)
        return structs.replace(self, opens=opens, closes=max(closes, allowance.until or closes))


def _stage(number: int, mazes: int, worth: dict[int, int]) -> Stage:
    rules = structs.replace(STAGES[number], bans=STANDARD_STAGES[number].bans)
    return Stage(number, mazes, worth, rules)


class Ladder(Struct, frozen=True, forbid_unknown_fields=True):
    stages: tuple[Stage, ...] = (
        _stage(TUTORIALS, 5, {TUTORIALS: 100}),
        _stage(1, 3, {1: 350, 2: 450, 3: 500, 4: 550, 5: 650}),
        _stage(2, 3, {1: 525, 2: 675, 3: 750, 4: 825, 5: 975}),
        _stage(3, 2, {1: 1225, 2: 1575, 3: 1750, 4: 1925, 5: 2228}),
        _stage(4, 1, {2: 2025, 3: 2250, 4: 2475}),
    )
    pass_mark: Mark = 7500
    """Opens the next maze."""
    distinct_difficulties: bool = True
    minutes_between_submissions: Count = 0
    submissions_after_passing: Count | None = None
    unattempted_penalty_percent: Annotated[int, Meta(ge=0, le=100)] = 0
    """Of a stage's points, if it closes with one of its mazes never submitted."""

    def __post_init__(self) -> None:
        if len({stage.number for stage in self.stages}) < len(self.stages):
            raise ValueError("Two stages have the same number")

    def stage(self, number: int) -> Stage:
        return next(stage for stage in self.stages if stage.number == number)

    def has_place(self, number: int, slot: int, difficulty: int) -> bool:
        return any(
            stage.number == number and slot <= stage.mazes and difficulty in stage.worth
            for stage in self.stages
        )

    def sets_exam_on(self, maze: str) -> bool:
        return any(stage.maze == maze for stage in self.stages)

    def passes(self, mark: int | None) -> bool:
        return mark is not None and mark >= self.pass_mark

    def allowing(self, allowances: Mapping[int, Allowance] | None) -> "Ladder":
        """As it applies to a student who has these, by the number of the stage."""
        if not allowances:
            return self
        stages = tuple(stage.allowing(allowances.get(stage.number)) for stage in self.stages)
        return structs.replace(self, stages=stages)

    def under(self, preset: "Ladder") -> "Ladder":
        """The preset's rules, with this ladder's dates and exams."""
        dates = {s.number: {"opens": s.opens, "closes": s.closes} for s in self.stages}
        stages = (structs.replace(s, **dates.get(s.number, {})) for s in preset.stages)
        return structs.replace(preset, stages=(*stages, *(s for s in self.stages if s.exam)))


PRESETS = {
    "default": Ladder(),
    "alicante": Ladder(
        minutes_between_submissions=10, submissions_after_passing=3, unattempted_penalty_percent=25
    ),
}


def exam(opens: datetime, closes: datetime, stage: int, difficulty: int, worth: int) -> Stage:
    """One maze in a fixed time, to add to a ladder's stages."""
    return Stage(EXAM, 1, {difficulty: worth}, STAGES[EXAM], opens, closes, exam_of=stage)


def replayable_runs(rules: Rules) -> int:
    """How many of a submission's first runs its author may watch. The rest stay secret."""
    return -(-rules.runs // 3)
