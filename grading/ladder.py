"""From marks to progress: what is done, open and locked, and what it is worth.

Marks and points are whole thousandths. Times are aware datetimes.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from enum import StrEnum

from msgspec import Struct

from grading.course import Ladder, Stage
from grading.rules import FULL_MARK


class Attempt(Struct, frozen=True):
    """A submission that counts as one: a fault of the system or the maze makes none."""

    received: datetime
    mark: int | None
    """None while it waits to be marked."""
    clauses: int | None = None
    """The controller's size, if it got the full mark."""


class Work(Struct, frozen=True):
    """A maze that a student was dealt, and their attempts at it, oldest first."""

    stage: int
    slot: int
    difficulty: int
    attempts: list[Attempt]
    id: int = 0
    """Of the assignment that it was read from."""
    override: int | None = None
    """A mark from staff. It counts as on time, and in place of every attempt's."""

    @property
    def best(self) -> int | None:
        return _best(self.attempts)


class State(StrEnum):
    LOCKED = "locked"
    OPEN = "open"
    """A maze can be dealt."""
    PLAYING = "playing"
    PASSED = "passed"


class Rung(Struct, frozen=True):
    """One maze's place on the ladder."""

    slot: int
    state: State
    work: Work | None = None
    points: int = 0
    worth: int = 0
    choices: list[int] = []
    """The difficulties on offer, if it is open."""
    mark: int | None = None
    """The one that earns the points: the override, or else the best on time."""

    @property
    def overridden(self) -> bool:
        return self.work is not None and self.work.override is not None


class StageProgress(Struct, frozen=True):
    stage: Stage
    rungs: list[Rung]
    penalty: int
    """For a maze left without a submission when the stage closed."""
    on_offer: int
    """The most that can still be added."""

    @property
    def points(self) -> int:
        return sum(rung.points for rung in self.rungs) - self.penalty


class Progress(Struct, frozen=True):
    stages: list[StageProgress]

    @property
    def points(self) -> int:
        return sum(stage.points for stage in self.stages)

    @property
    def public_points(self) -> int:
        """What classmates may see. An exam's mark is private."""
        return sum(each.points for each in self.stages if not each.stage.exam)

    @property
    def on_offer(self) -> int:
        return sum(stage.on_offer for stage in self.stages)

    def rungs(self) -> Iterator[tuple[Stage, Rung]]:
        return ((each.stage, rung) for each in self.stages for rung in each.rungs)

    def works(self) -> list[Work]:
        return [rung.work for _, rung in self.rungs() if rung.work]

    def locks_what_was_open(self, before: "Progress") -> bool:
        was_open = {(s.number, r.slot) for s, r in before.rungs() if r.state is not State.LOCKED}
        locked = ((s.number, r.slot) for s, r in self.rungs() if r.state is State.LOCKED)
        return not was_open.isdisjoint(locked)

    def rung(self, stage: int, slot: int) -> Rung | None:
        return next((r for s, r in self.rungs() if (s.number, r.slot) == (stage, slot)), None)

    def next_step(self, now: datetime) -> tuple[Stage, Rung] | None:
        """Where the student should go. An exam comes before all else, until it ends."""
        steps = [
            (stage, rung)
            for stage, rung in self.rungs()
            if rung.state in (State.OPEN, State.PLAYING) and stage.takes_work(now)
        ]
        return min(steps, key=lambda step: not step[0].exam, default=None)


class Refusal(Struct, frozen=True):
    """Why a submission is not taken now."""

    class Reason(StrEnum):
        CLOSED = "closed"
        TOO_SOON = "too_soon"
        NONE_LEFT = "none_left"
        REPLACED = "replaced"

    reason: Reason
    until: datetime | None = None


def progress(ladder: Ladder, works: Iterable[Work], now: datetime) -> Progress:
    dealt = {(work.stage, work.slot): work for work in works}
    stages, reached = [], True
    for stage in ladder.stages:
        own = [dealt.get((stage.number, slot)) for slot in range(1, stage.mazes + 1)]
        rungs = _rungs(ladder, stage, own, now, reached or stage.exam)
        stages.append(
            StageProgress(
                stage,
                rungs,
                _penalty(ladder, stage, rungs, now),
                _on_offer(ladder, stage, rungs, now),
            )
        )
        if not stage.exam:
            reached = reached and all(rung.state is State.PASSED for rung in rungs)
    return Progress(stages)


def next_change(ladder: Ladder, now: datetime) -> datetime | None:
    """When progress may next change through time alone."""
    dates = (date for stage in ladder.stages for date in (stage.opens, stage.closes))
    return min((date for date in dates if date and date >= now), default=None)


def refusal(ladder: Ladder, work: Work, now: datetime) -> Refusal | None:
    stage = ladder.stage(work.stage)
    if not stage.takes_work(now):
        return Refusal(Refusal.Reason.CLOSED)
    if submissions_left(ladder, work) == 0:
        return Refusal(Refusal.Reason.NONE_LEFT)
    if work.attempts and ladder.minutes_between_submissions:
        until = work.attempts[-1].received + timedelta(minutes=ladder.minutes_between_submissions)
        if now < until:
            return Refusal(Refusal.Reason.TOO_SOON, until)
    return None


def submissions_left(ladder: Ladder, work: Work) -> int | None:
    """None while there is no limit. An attempt that is not marked yet may have passed."""
    if ladder.submissions_after_passing is None:
        return None
    for count, attempt in enumerate(work.attempts, start=1):
        if attempt.mark is None or ladder.passes(attempt.mark):
            return max(0, count + ladder.submissions_after_passing - len(work.attempts))
    return None


def _rungs(
    ladder: Ladder, stage: Stage, works: list[Work | None], now: datetime, reached: bool
) -> list[Rung]:
    rungs = []
    for slot, work in enumerate(works, start=1):
        if work:
            worth = stage.worth.get(work.difficulty, 0)
            mark = _best(_on_time(stage, work)) if work.override is None else work.override
            # A low override takes points away, but would strand its student if it took a pass.
            passed = ladder.passes(mark) or ladder.passes(work.best)
            state = State.PASSED if passed else State.PLAYING
            if stage.exam and stage.is_early(now):  # put off after it was dealt
                state = State.LOCKED
            points = worth * (mark or 0) // FULL_MARK
            rungs.append(Rung(slot, state, work, points, worth, mark=mark))
        elif reached and stage.takes_work(now):
            rungs.append(Rung(slot, State.OPEN, choices=_choices(ladder, stage, works)))
        else:
            rungs.append(Rung(slot, State.LOCKED))
        reached = rungs[-1].state is State.PASSED
    return rungs


def _choices(ladder: Ladder, stage: Stage, works: Iterable[Work | None]) -> list[int]:
    taken = {work.difficulty for work in works if work} if ladder.distinct_difficulties else set()
    # A stage with fewer difficulties than mazes, as the tutorials are, has to repeat them.
    return sorted(set(stage.worth) - taken or stage.worth)


def _on_offer(ladder: Ladder, stage: Stage, rungs: list[Rung], now: datetime) -> int:
    if stage.is_late(now):
        return 0
    choices = _choices(ladder, stage, (rung.work for rung in rungs))
    dearest = sorted((stage.worth[choice] for choice in choices), reverse=True)
    undealt = sum(rung.work is None for rung in rungs)
    picks = (dearest if ladder.distinct_difficulties else []) + dearest[:1] * undealt
    improvable = (
        r for r in rungs if r.work and not r.overridden and submissions_left(ladder, r.work) != 0
    )
    return sum(rung.worth - rung.points for rung in improvable) + sum(picks[:undealt])


def _penalty(ladder: Ladder, stage: Stage, rungs: list[Rung], now: datetime) -> int:
    if not stage.is_late(now) or all(_attempted(stage, rung) for rung in rungs):
        return 0
    return sum(rung.points for rung in rungs) * ladder.unattempted_penalty_percent // 100


def _attempted(stage: Stage, rung: Rung) -> bool:
    return rung.mark is not None or bool(rung.work and _on_time(stage, rung.work))


def _on_time(stage: Stage, work: Work) -> list[Attempt]:
    return [attempt for attempt in work.attempts if not stage.is_late(attempt.received)]


def _best(attempts: Iterable[Attempt]) -> int | None:
    return max((attempt.mark for attempt in attempts if attempt.mark is not None), default=None)
